"""For the tests of replicas in processes: a service that marks what it begins, and where."""

import asyncio
import os
import time
from pathlib import Path

from sennit import Service


def mark(task, step):
    with Path(os.environ["MARKS"], task.text).open("a") as marks:
        marks.write(f"{step} {os.getpid()}\n")


async def gate(task, name):
    mark(task, name)
    while not Path(os.environ["MARKS"], f"{task.text}.{name}").exists():
        await asyncio.sleep(0.02)


async def handle(task):
    if task.text.startswith("block"):
        mark(task, "block")
        time.sleep(2 * float(os.environ["SENNIT_TAKEOVER_S"]))
        return "done"
    await task.step("first", gate, task, "first")
    await gate(task, "between")
    await task.step("second", mark, task, "second")
    return "done"


service = Service("worker", description="Marks its steps", handler=handle)
