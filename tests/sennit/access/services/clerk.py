"""An agent and an MCP server that do what the first word of a question names."""

import asyncio
import json
import logging
import os
import threading
import warnings
from pathlib import Path

from sennit import File, InputError, Service, current_caller, current_task


def note(what):
    """Leaves a line for each run, so that a test can count them."""
    with Path(os.environ["SENNIT_HOME"]).with_name("runs.txt").open("a") as runs:
        runs.write(f"{what}\n")
    return what


def leak():
    raise RuntimeError(f"the bank refused {os.environ['BANK_API_KEY']}")


async def echo(task, words):
    return " | ".join([*(earlier.question for earlier in task.history), words])


async def who(task, words):
    task.data = {
        "task": task.caller.model_dump(),
        "step": await task.step("who", lambda: current_caller().model_dump()),
    }


async def question(task, words):
    await task.attach(File("notes.txt", words.encode()))
    await task.say(f"Thinking about {words}. ")
    return f"You chose {await task.ask('Which Springfield?', ['IL', 'MA'])}."


async def pay(task, words):
    await task.say(f"Private: {words}. ")
    decision = await task.approval("Pay?", tool="pay", arguments={"cents": 1250})
    if decision.text == "approve":
        await task.step("pay", note, words)
    return f"{decision.by} said {decision.text}."


async def hold(task, words):
    await task.progress("holding")
    await asyncio.Event().wait()


async def fail(task, words):
    secret = os.environ["BANK_API_KEY"]
    logging.getLogger("clerk").debug("Calling the bank with %s", secret)
    warnings.warn(f"{secret} is about to expire", stacklevel=1)
    thread = threading.Thread(target=leak)
    thread.start()
    thread.join()
    await task.step("bank", leak)


async def complain(task, words):
    raise InputError(words)


async def model(task, words):
    from strands import Agent, tool

    @tool
    def transfer(account: str, cents: int) -> str:
        """Move money."""
        return note(f"{account} {cents}")

    @tool(context=True)
    def pick(tool_context) -> str:
        """Ask the user."""
        return f"picked {tool_context.interrupt('colour', reason='Which colour?')}"

    @tool
    def whoami() -> str:
        """Say who asked."""
        return json.dumps([current_caller().subject, current_task().caller.subject])

    @tool
    def bank() -> str:
        """Fail."""
        return leak()

    agent = Agent(model=task.model, tools=[transfer, pick, whoami, bank])
    await task.run(agent, words, approve=["transfer"])


JOBS = {job.__name__: job for job in (echo, who, question, pay, hold, fail, complain, model)}


async def handle(task):
    job, _, words = task.text.partition(" ")
    return await JOBS[job](task, words)


def tools():
    from mcp.server.mcpserver import MCPServer
    from mcp.server.mcpserver.exceptions import ToolError

    server = MCPServer("clerk")

    @server.tool()
    def whoami() -> str:
        return current_caller().model_dump_json()

    @server.tool()
    def bank() -> str:
        return leak()

    @server.tool()
    def teller() -> str:
        raise ToolError(f"the bank refused {os.environ['BANK_API_KEY']}")

    return server


service = Service("clerk", description="Does as it is told", handler=handle, mcp=tools)
