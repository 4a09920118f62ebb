"""Passes the rest of a question to the agent that its first word names."""

import asyncio

from probe import count_marks, mark

from sennit import Service


async def handle(task):
    peer, rest = task.text.split(maxsplit=1)
    if peer == "fan":
        await asyncio.gather(
            *(task.step(f"branch {n}", task.call, "clerk", rest) for n in range(3))
        )
        await task.say("Fanned out")
        return
    if peer == "unsteady":
        # Each run sends a text of another length.
        mark(case := rest.split()[1], "run")
        peer, rest = "plain", rest + " " * count_marks(case)
    await task.call(peer, rest, say=True)


service = Service("middle", description="Delegates", handler=handle, needs=["plain", "clerk"])
