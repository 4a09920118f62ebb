"""Logs every model request and tool call to a file, which a kill cannot roll back."""

import asyncio
import os
import random
import re
import time
from pathlib import Path

from pydantic import BaseModel, Field
from strands import Agent
from strands.models import Model
from strands.types.tools import AgentTool

from sennit.drill import scenario
from sennit.task import current_task
from sennit.testing.script import ModelRequest, Reply, ToolCall

LEDGER_VARIABLE = "SENNIT_DRILL_LEDGER"
PROCESS_VARIABLE = "SENNIT_DRILL_PROCESS"
VERSION_VARIABLE = "SENNIT_DRILL_VERSION"
# Every step takes a while, so that faults land within steps as well as between them.
TOOL_S = 0.1
WORD_S = 0.02
_WORDINGS = ("Deal with each order promptly.", "Handle the order.")


class LedgerEntry(BaseModel):
    """Records that a step began."""

    order: str
    step: str
    # The process that ran it. Each start of any service has a number of its own.
    process: int
    # That process's code: 1 until its service is first upgraded, then 2, and so on.
    version: int = 1
    at: float = Field(default_factory=time.time)
    # The idempotency key that a tool was given.
    key: str = ""
    # The text of earlier nodes that a model call was given.
    heard: str = ""


def append(ledger: Path, entry: LedgerEntry) -> None:
    # One unbuffered write, so that lines from several processes stay whole and in order.
    with ledger.open("ab", buffering=0) as file:
        file.write(f"{entry.model_dump_json()}\n".encode())


def read(ledger: Path) -> list[LedgerEntry]:
    return [LedgerEntry.model_validate_json(line) for line in ledger.read_text().splitlines()]


def logged_agent(model: Model, name: str, *tools: AgentTool) -> Agent:
    """A stock agent, whose system prompt tells the model which agent and process is calling."""
    process, version = os.environ[PROCESS_VARIABLE], int(os.environ[VERSION_VARIABLE])
    prompt = f"{name} {process} {version} {_WORDINGS[version % 2]}"
    return Agent(model=model, name=name, system_prompt=prompt, tools=[*tools])


def model_reply(ledger: Path, request: ModelRequest) -> Reply:
    agent, process, version, *_ = request.system.split()
    prompt = "\n".join(message.text for message in request.messages if message.role == "user")
    # Raises if the prompt holds anything of another order.
    [order] = set(re.findall(r"order-\d+", prompt))
    step = scenario.next_model_call(agent, order, request.tool_results)
    heard = scenario.model_texts_in(prompt)
    entry = LedgerEntry(
        order=order, step=step.name, process=int(process), version=int(version), heard=heard
    )
    append(ledger, entry)
    text = scenario.model_text(order, step, entry.process)
    handoff = {"agent_name": "cashier", "message": text}
    tools = [
        ToolCall(name, handoff if name == scenario.HANDOFF else {"order": order})
        for name in step.calls
    ]
    return Reply(text, tools, word_s=WORD_S * _pace(order))


async def record_tool_call(order: str, tool: str, seconds: float = TOOL_S) -> str:
    """Stands in for a tool's side effect: log the call, take some time, and return a marker."""
    process, version = int(os.environ[PROCESS_VARIABLE]), int(os.environ[VERSION_VARIABLE])
    key = current_task().key
    entry = LedgerEntry(order=order, step=tool, process=process, version=version, key=key)
    append(Path(os.environ[LEDGER_VARIABLE]), entry)
    await asyncio.sleep(seconds * _pace(order))
    return scenario.marker(order, tool)


def _pace(order: str) -> float:
    """A speed for each order, so that orders resumed together reach different steps."""
    return random.Random(order).uniform(0.2, 2)
