"""An agent that reads a peer's files."""

from sennit import File, Service


async def handle(task):
    printed = await task.call("printer", "copy", files=[File("a.bin", b"\x00\xfe\xff")])
    await task.ask("Bind them?")
    await task.attach(printed.files[0])
    return " ".join(f"{file.name}={file.content.hex()}" for file in printed.files)


service = Service("binder", description="Binds", handler=handle, needs=["printer"])
