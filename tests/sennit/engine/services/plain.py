"""A handler with no model. A question is a verb and the name of the test's case."""

import asyncio
import os
import signal
import threading
from hashlib import sha256

from probe import gate, mark

from sennit import Service


async def steps(task, case):
    await task.step("first", lambda: mark(case, "first", key=task.key))
    await task.say("one two ")
    await task.progress("Half way")
    await task.step("second", lambda: gate(case, key=task.key))
    return "three four"


async def dawdle(task, case):
    async def nap():
        mark(case, "nap")
        await asyncio.sleep(200)

    await task.step("first", nap)
    await task.step("second", nap)
    return "In time"


async def flood(task, case):
    for _ in range(40):
        await task.say("x" * 100_000)
        await asyncio.sleep(0.01)


async def poison(task, case):
    mark(case, "poison")
    await asyncio.sleep(0.3)
    os.kill(os.getpid(), signal.SIGKILL)


async def recall(task, case):
    return f"{case} after [{', '.join(earlier.question for earlier in task.history)}]"


async def ask(task, case):
    await task.step("first", mark, case, "first")
    return f"You said {await task.ask('Which one?')}"


async def loop(task, case):
    mark(case, "hop")
    return (await task.call("middle", f"plain loop {case}")).text


async def nothing(task, case):
    return " "


async def crash(task, case):
    await task.say("So far")
    raise KeyError(case)


async def garble(task, case):
    return b"caf\xe9".decode(errors="surrogateescape")


async def numbers(task, case):
    task.data = {"z": 12, "big": 2**60 + 1, "ratio": 0.5, "whole": 2.0}


async def weigh(task, case):
    await gate(case)
    return " ".join(f"{file.name} {sha256(file.content).hexdigest()}" for file in task.files)


async def crowd(task, case):
    everyone = threading.Barrier(40, timeout=60)
    places = await asyncio.gather(*(task.step(str(n), everyone.wait) for n in range(40)))
    return f"{len(set(places))} met"


VERBS = {
    verb.__name__: verb
    for verb in (
        steps,
        dawdle,
        flood,
        poison,
        recall,
        ask,
        loop,
        nothing,
        crash,
        garble,
        numbers,
        weigh,
        crowd,
    )
}


async def handle(task):
    verb, case = task.text.split()
    return await VERBS[verb](task, case)


service = Service("plain", description="Does as told", handler=handle, needs=["middle"])
