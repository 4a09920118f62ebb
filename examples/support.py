"""An agent that calls another, whose requests for approval rise through it.

sennit up hr-gateway examples/support.py examples/refunds.py
"""

from strands import Agent, tool

from sennit import Service, current_task


@tool
async def ask_refunds(request: str) -> str:
    """Have the refunds desk look up or refund an order. Name the order and the amount."""
    return (await current_task().call("refunds", request)).text


service = Service.from_agent(
    lambda model: Agent(
        model=model,
        system_prompt="You help customers. Pass anything about an order to the refunds desk.",
        tools=[ask_refunds],
    ),
    name="support",
    description="Helps customers with complaints and damaged goods",
    needs=["refunds"],
)
