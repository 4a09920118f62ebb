"""A specialist that repeats its question, after doing what the words in capitals say."""

import asyncio
from pathlib import Path

from sennit import SennitError


async def answer(task, name):
    said = task.text.split()
    await task.progress(f"{name} is thinking")
    if "MEET" in said:
        # Ends only if the other specialist works at the same time.
        await task.say(f"{name} waits. ")
        Path(f"{name}.here").touch()
        while len(list(Path().glob("*.here"))) < 2:
            await asyncio.sleep(0.02)
    if "HANG" in said:
        await asyncio.Future()
    if "FAIL" in said:
        raise SennitError(f"{name} is out of order.")
    if "ASK" in said:
        await task.say(f"[{await task.ask('Which one?', ['old', 'new'])}] ")
    if "APPROVE" in said:
        await task.say(f"[{(await task.approval('May I?')).text}] ")
    return f"{name} heard {task.text!r} after {len(task.history)}"
