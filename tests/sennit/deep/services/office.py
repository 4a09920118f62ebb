"""A deep agent of a user's own, as a service: a sub-agent's tool needs approval."""

import os

from strands import ToolContext, tool

from sennit import Service
from sennit.deep import create_deep_agent


@tool
def pay(amount: int) -> str:
    """Pay."""
    return f"Paid {amount}."


@tool(context=True)
def confirm(tool_context: ToolContext) -> str:
    """Ask the user."""
    return tool_context.interrupt("sure", reason="Sure?")


CASHIER = {"name": "cashier", "description": "Pays", "prompt": "Pay.", "tools": [pay, confirm]}

service = Service.from_agent(
    lambda model: create_deep_agent(model=model, subagents=[CASHIER, os.environ["DESK_URL"]]),
    name="office",
    description="Pays bills",
    approve=["pay"],
)
