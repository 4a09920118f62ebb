"""Logs every model request and tool call to a file, which a kill cannot roll back."""

import asyncio
import os
import random
import re
from pathlib import Path

from pydantic import BaseModel
from strands import Agent
from strands.models import Model
from strands.types.tools import AgentTool

from sennit.drill import scenario
from sennit.task import current_task
from sennit.testing.script import ModelRequest, Reply, ToolCall

LEDGER_VARIABLE = "SENNIT_DRILL_LEDGER"
GENERATION_VARIABLE = "SENNIT_DRILL_GENERATION"
# Every step takes a while, so that kills land within steps as well as between them.
TOOL_S = 0.1
WORD_S = 0.02


class LedgerEntry(BaseModel):
    """Records that a step began."""

    order: str
    step: str
    # Which process of its service ran it: 1 until the first kill, then 2, and so on.
    generation: int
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
    prompt = f"{name} {os.environ[GENERATION_VARIABLE]}"
    return Agent(model=model, name=name, system_prompt=prompt, tools=[*tools])


def model_reply(ledger: Path, request: ModelRequest) -> Reply:
    agent, generation = request.system.split()
    prompt = "\n".join(message.text for message in request.messages if message.role == "user")
    # Raises if the prompt holds anything of another order.
    [order] = set(re.findall(r"order-\d+", prompt))
    step = scenario.next_model_call(agent, order, request.tool_results)
    heard = scenario.model_texts_in(prompt)
    entry = LedgerEntry(order=order, step=step.name, generation=int(generation), heard=heard)
    append(ledger, entry)
    text = scenario.model_text(order, step, entry.generation)
    handoff = {"agent_name": "cashier", "message": text}
    tools = [
        ToolCall(name, handoff if name == scenario.HANDOFF else {"order": order})
        for name in step.calls
    ]
    return Reply(text, tools, word_s=WORD_S * _pace(order))


async def record_tool_call(order: str, tool: str, seconds: float = TOOL_S) -> str:
    """Stands in for a tool's side effect: log the call, take some time, and return a marker."""
    generation = int(os.environ[GENERATION_VARIABLE])
    entry = LedgerEntry(order=order, step=tool, generation=generation, key=current_task().key)
    append(Path(os.environ[LEDGER_VARIABLE]), entry)
    await asyncio.sleep(seconds * _pace(order))
    return scenario.marker(order, tool)


def _pace(order: str) -> float:
    """A speed for each order, so that orders resumed together reach different steps."""
    return random.Random(order).uniform(0.2, 2)
