"""The drill's swarm: one agent hands off to another."""

from strands import tool
from strands.models import Model
from strands.multiagent import Swarm

from sennit.drill.ledger import logged_agent, record_tool_call
from sennit.drill.scenario import BILLING
from sennit.drill.versions import current_version
from sennit.service import Service


@tool
async def write_invoice(order: str) -> str:
    """Write the invoice."""
    return await record_tool_call(order, "write_invoice")


@tool
async def charge(order: str) -> str:
    """Charge the customer's card."""
    return await record_tool_call(order, "charge")


def build(model: Model) -> Swarm:
    clerk = logged_agent(model, "clerk", write_invoice)
    return Swarm([clerk, logged_agent(model, "cashier", charge)])


service = current_version(
    Service.from_agent(build, name=BILLING, description="Bills orders", internal=True)
)
