"""Lets a test see what a service did, and hold it at a chosen point, through files."""

import asyncio
import json
import os
from pathlib import Path


def _file(name):
    return Path(os.environ["PROBES"], name)


def mark(case, what, **details):
    with _file(f"{case}.marks").open("a") as marks:
        marks.write(json.dumps({"what": what, "pid": os.getpid(), **details}) + "\n")


def count_marks(case):
    return len(_file(f"{case}.marks").read_text().splitlines())


async def gate(case, **details):
    mark(case, "gate", **details)
    try:
        while not _file(f"{case}.open").exists():
            await asyncio.sleep(0.02)
    except asyncio.CancelledError:
        mark(case, "stopped")
        raise
