"""The drill's first agent: a stock Strands agent, one of whose tools calls the other three."""

import asyncio

from strands import Agent, tool
from strands.models import Model

from sennit.drill.ledger import logged_agent, record_tool_call
from sennit.drill.scenario import BILLING, DESK, PACKING, WAREHOUSE
from sennit.drill.versions import current_version
from sennit.service import Service
from sennit.task import current_task


@tool
async def check_credit(order: str) -> str:
    """Check the customer's credit."""
    return await record_tool_call(order, "check_credit")


@tool
async def fulfil(order: str) -> str:
    """Have the order shipped, packed and billed."""
    receipt, task = await record_tool_call(order, "fulfil"), current_task()
    # Side by side, so that each of them is at work for most of an order's time.
    answers = await asyncio.gather(
        task.call(WAREHOUSE, order, say=True), task.call(PACKING, order), task.call(BILLING, order)
    )
    await task.say("".join(answer.text for answer in answers[1:]))
    return receipt


def build(model: Model) -> Agent:
    return logged_agent(model, DESK, check_credit, fulfil)


service = current_version(
    Service.from_agent(
        build, name=DESK, description="Takes orders", needs=[WAREHOUSE, PACKING, BILLING]
    )
)
