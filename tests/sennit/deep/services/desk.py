"""A peer that answers, spends, asks back or fails, as its question says."""

from strands import Agent

from sennit import File, InputError, Service, Task
from sennit.testing import ScriptedModel


async def handle(task: Task) -> str:
    if task.text == "spend":
        await task.run(Agent(model=ScriptedModel(["word " * 500]), callback_handler=None))
    if task.text == "ask":
        return await task.ask("Which city?")
    if task.text == "fail":
        raise InputError("No such thing.")
    if task.text == "files":
        await task.attach(File("staff.csv", b"name\nAnn\n"))
        await task.attach(File("photo.png", b"\xff"))
    return f"{task.caller.subject} asked: {task.text}"


service = Service("desk", description="Answers anything", handler=handle)
