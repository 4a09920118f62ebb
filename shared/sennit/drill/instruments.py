"""How the example agents and their scripted model write to the ledger."""

import asyncio
import os
import random
from pathlib import Path

from sennit.drill import plot
from sennit.drill.ledger import LEDGER_VARIABLE, LIFE_VARIABLE, LedgerEntry, append
from sennit.task import current_task
from sennit.testing.script import ModelRequest, Reply, ToolCall

# Every step takes a while, so that kills land within steps as well as between them.
TOOL_S = 0.1
WORD_S = 0.02


def _pace(order: str) -> float:
    """Orders that a restart released together must drift apart, to be at different steps."""
    return random.Random(order).uniform(0.2, 2)


def system_prompt(service: str) -> str:
    """Tells the model which process is calling."""
    return f"{service} {os.environ[LIFE_VARIABLE]}"


def model_reply(ledger: Path, request: ModelRequest) -> Reply:
    service, life = request.system.split()
    order = request.question
    step = plot.next_model_call(service, order, request.tool_results)
    append(ledger, LedgerEntry(order=order, step=step.name, life=int(life)))
    tools = [ToolCall(name, {"order": order}) for name in step.calls]
    return Reply(plot.passage(order, step, int(life)), tools, word_s=WORD_S * _pace(order))


async def effect(order: str, tool: str, seconds: float = TOOL_S) -> str:
    """What a tool does to the world, and its receipt."""
    life = int(os.environ[LIFE_VARIABLE])
    entry = LedgerEntry(order=order, step=tool, life=life, key=current_task().key)
    append(Path(os.environ[LEDGER_VARIABLE]), entry)
    await asyncio.sleep(seconds * _pace(order))
    return plot.mark(order, tool)
