"""The drill's second agent, two of whose tools run side by side."""

from strands import Agent, tool
from strands.models import Model

from sennit.drill.ledger import TOOL_S, logged_agent, record_tool_call
from sennit.drill.scenario import WAREHOUSE
from sennit.drill.versions import current_version
from sennit.service import Service


@tool
async def reserve_stock(order: str) -> str:
    """Set the goods aside."""
    # Called first and finished last, so that a kill can find only its neighbour finished.
    return await record_tool_call(order, "reserve_stock", 3 * TOOL_S)


@tool
async def book_van(order: str) -> str:
    """Book a delivery."""
    return await record_tool_call(order, "book_van")


@tool
async def ship(order: str) -> str:
    """Send the parcel."""
    return await record_tool_call(order, "ship")


def build(model: Model) -> Agent:
    return logged_agent(model, WAREHOUSE, reserve_stock, book_van, ship)


service = current_version(
    Service.from_agent(build, name=WAREHOUSE, description="Ships orders", internal=True)
)
