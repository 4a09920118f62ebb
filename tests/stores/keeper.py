"""The service whose stores are kept here. It stands for a user's program, so it never changes."""

import asyncio
import os
from hashlib import sha256
from pathlib import Path

from strands import Agent, tool

from sennit import InputError, Service, current_caller


def record(what):
    with Path(os.environ["KEEPER_LEDGER"]).open("a") as ledger:
        ledger.write(f"{what}\n")
    return what


@tool
def find_order(order: str) -> str:
    """Look an order up."""
    return record(f"found {order}")


@tool
def refund(order: str) -> str:
    """Refund an order."""
    return record(f"refunded {order} for {current_caller().subject}")


async def hang():
    if "KEEPER_HANGS" in os.environ:
        record("hanging")
        await asyncio.Future()


async def handle(task):
    if task.text == "fail":
        raise InputError("That cannot be done.")
    if task.text == "weigh":
        await task.step("open", record, "opened")
        unit = await task.ask("In which unit?", ["g", "kg"])
        task.data = {"sha256": sha256(task.files[0].content).hexdigest(), "unit": unit}
        return f"{task.files[0].name} in {unit}"
    if task.text == "work":
        await task.step("first", record, "first")
        await task.say("one two ")
        await task.step("second", hang)
        return "three four"
    await task.run(Agent(model=task.model, tools=[find_order, refund]), approve=["refund"])
    return None


service = Service("keeper", description="Keeps orders", handler=handle)
