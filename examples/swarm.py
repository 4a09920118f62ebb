"""A Strands swarm for late parcels: one agent tracks, and hands off to one that gives credit.

With a model configured, as docs/models.md describes:

sennit up hr-gateway examples/swarm.py
sennit ask "Parcel P-17 is late, and I want 80 dollars of credit"

A credit above 50 waits for a person. docs/approvals.md shows how to decide it.
"""

from decimal import Decimal

from strands import Agent, tool
from strands.models import Model
from strands.multiagent import Swarm

from sennit import Approve, Service, current_task

# Stand in for a carrier and an accounts system.
PARCELS = {"P-17": "6 days late, held at the depot", "P-18": "delivered on time"}
CREDITS: dict[str, tuple[str, Decimal]] = {}


@tool
def track_parcel(parcel_id: str) -> str:
    """Look up where a parcel is, and whether it is late."""
    return PARCELS.get(parcel_id, f"There is no parcel {parcel_id}.")


@tool
def give_credit(parcel_id: str, amount: Decimal) -> str:
    """Credit the customer's account for a late parcel, in dollars."""
    if parcel_id not in PARCELS or amount <= 0:
        raise ValueError("A credit needs a known parcel, and an amount above 0.")
    # A crash just after this line runs the tool again, with the same key.
    CREDITS[current_task().key] = (parcel_id, amount)
    return f"Credited {amount} for parcel {parcel_id}."


def build(model: Model) -> Swarm:
    tracking = Agent(
        model=model,
        name="tracking",
        description="Finds parcels",
        system_prompt="Find the customer's parcel. If it is late, hand off to accounts.",
        tools=[track_parcel],
    )
    accounts = Agent(
        model=model,
        name="accounts",
        description="Gives credit for late parcels",
        system_prompt="Give a fair credit for the delay, and tell the customer.",
        tools=[give_credit],
    )
    return Swarm([tracking, accounts], entry_point=tracking, max_handoffs=4)


service = Service.from_agent(
    build,
    name="parcels",
    description="Tracks late parcels, and gives credit for them",
    approve=[Approve("give_credit", when=lambda call: call["amount"] > 50)],
)
