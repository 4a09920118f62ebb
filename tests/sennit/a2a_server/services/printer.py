"""An agent that returns files, as its question says."""

import os

from sennit import File, SennitError, Service

MB = 1024 * 1024


async def handle(task):
    match task.text.split(" ", 1):
        case ["drafts"]:
            # Different on each run of the handler, so that a second store would show.
            await task.attach(File("stamp.bin", os.urandom(16)))
            await task.attach(File("out/résumé 1.html", b"<p>draft", "text/html"))
            await task.attach(File("out/résumé 1.html", b"<p>proof", "text/html"))
            await task.approval("Print it?")
            await task.attach(File("out/résumé 1.html", b"<p>final", "text/html"))
        case ["copy"]:
            for file in task.files:
                await task.attach(File(f"copy-{file.name}", file.content, file.media_type))
            await task.ask("More?")
            return f"Sent {[file.name for file in task.files]}"
        case ["named", name]:
            await task.attach(File(name, b"x"))
        case ["silently"]:
            return await task.attach(File("alone.txt", b"x"))
        case ["typed", media_type]:
            await task.attach(File("x", b"x", media_type))
        case ["sizes", sizes]:
            for number, size in enumerate(sizes.split()):
                try:
                    await task.attach(File(str(number), b"\xff" * int(float(size) * MB)))
                except SennitError as error:
                    return str(error)
    return "Printed."


service = Service("printer", description="Prints", handler=handle)
