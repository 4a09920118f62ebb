"""Stands between the gateway and the clerk, so that the clerk is two hops down."""

from sennit import File, Service


async def handle(task):
    if task.text.startswith("mcp "):
        return (await task.use_tool("clerk", task.text.removeprefix("mcp ")))["result"]
    if task.text.startswith("question "):
        await task.attach(File("notes.txt", task.text.encode()))
    task.data = (await task.call("clerk", task.text, say=True)).data
    return None


service = Service("relay", description="Passes questions on", handler=handle, needs=["clerk"])
