"""The drill's first agent: a stock Strands agent, one of whose tools calls the second."""

from strands import Agent, tool
from strands.models import Model

from sennit.drill.ledger import record_tool_call, system_prompt
from sennit.drill.scenario import DESK, WAREHOUSE
from sennit.service import Service
from sennit.task import current_task


@tool
async def check_credit(order: str) -> str:
    """Check the customer's credit."""
    return await record_tool_call(order, "check_credit")


@tool
async def ask_warehouse(order: str) -> str:
    """Have the warehouse ship the order."""
    receipt = await record_tool_call(order, "ask_warehouse")
    await current_task().call(WAREHOUSE, order, say=True)
    return receipt


def build(model: Model) -> Agent:
    return Agent(
        model=model, system_prompt=system_prompt(DESK), tools=[check_credit, ask_warehouse]
    )


service = Service.from_agent(build, name=DESK, description="Takes orders", needs=[WAREHOUSE])
