"""Tools that block, and an MCP server. A question is a verb and the name of the test's case."""

import asyncio
import os
import threading
import time
from pathlib import Path

from probe import mark
from strands import Agent, tool
from strands.hooks import BeforeInvocationEvent

from sennit import File, Service, current_task


def block(case, fails=False):
    mark(case, "begun", key=current_task().key)
    while not Path(os.environ["PROBES"], f"{case}.open").exists():
        time.sleep(0.02)
    if fails:
        raise RuntimeError("the bank is shut")
    return "receipt 7"


@tool
def transfer(case: str, fails: bool = False) -> str:
    """Blocks until the test lets it go on."""
    return block(case, fails)


@tool(context=True)
def watchful(case: str, tool_context) -> str:
    """Looks now and then, as a tool for stock Strands would."""
    mark(case, "begun")
    while not tool_context.cancel_signal.is_set():
        time.sleep(0.2)
    return mark(case, "told")


@tool
def ping() -> str:
    """Answers at once."""
    return "pong"


def wait_for_the_end(case):
    mark(case, "begun")
    if current_task().cancel_signal.wait(60):
        mark(case, "told")


async def prepare_then_pay(case):
    await asyncio.to_thread(block, case)
    mark(case, "paid")


def attach_from_a_thread(task):
    asyncio.run(task.attach(File("made.txt", b"in a thread")))


WORK = {"step": block, "listen": wait_for_the_end, "prepare": prepare_then_pay}


async def handle(task):
    verb, case = task.text.split()
    if verb == "agent":
        return await task.run(Agent(model=task.model, tools=[transfer, watchful])) and None
    if verb == "mcp":
        return await task.run(Agent(model=task.model, tools=await task.mcp_tools("bank"))) and None
    if verb in ("book", "approved"):
        if verb == "approved":
            await task.approval("Book?")
        return str(await task.use_tool("bank", "book", {"case": case}))
    if verb in ("rebook", "reread"):
        arguments = {"case": case, "cents": 2 if "UPGRADED" in os.environ else 1}
        await task.use_tool("bank", "book" if verb == "rebook" else "read", arguments)
        return await task.ask("Go on?")
    if verb == "relay":
        await task.approval("Ask?")
        return (await task.call("plain", f"recall {case}")).text
    if verb == "threads":
        return str(await task.step("count", threading.active_count))
    if verb == "hook":
        agent = Agent(model=task.model, tools=[ping], record_direct_tool_call=False)
        agent.add_hook(lambda event: event.agent.tool.ping(), BeforeInvocationEvent)
        await task.run(agent)
        return await task.ask("Go on?")
    if verb == "attach":
        return await task.step("attach", attach_from_a_thread, task)
    return await task.step("transfer", WORK[verb], case)


service = Service("blocking", description="Blocks", handler=handle, needs=["bank", "plain"])
