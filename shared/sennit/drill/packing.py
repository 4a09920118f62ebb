"""The drill's graph: two branches run side by side, and the last node joins them."""

from strands import tool
from strands.models import Model
from strands.multiagent import GraphBuilder
from strands.multiagent.graph import Graph

from sennit.drill.ledger import TOOL_S, logged_agent, record_tool_call
from sennit.drill.scenario import PACKING
from sennit.drill.versions import current_version
from sennit.service import Service


@tool
async def wrap(order: str) -> str:
    """Wrap the goods."""
    # Slow, so that a kill can find one branch finished and the other under way.
    return await record_tool_call(order, "wrap", 3 * TOOL_S)


@tool
async def print_label(order: str) -> str:
    """Print the address label."""
    return await record_tool_call(order, "print_label")


@tool
async def seal(order: str) -> str:
    """Close the box."""
    return await record_tool_call(order, "seal")


def build(model: Model) -> Graph:
    graph = GraphBuilder()
    graph.add_node(logged_agent(model, "picker"))
    graph.add_node(logged_agent(model, "wrapper", wrap))
    graph.add_node(logged_agent(model, "labeller", print_label))
    graph.add_node(logged_agent(model, "sealer", seal))
    for branch in ("wrapper", "labeller"):
        graph.add_edge("picker", branch)
        graph.add_edge(branch, "sealer")
    return graph.set_max_node_executions(4).build()


service = current_version(
    Service.from_agent(build, name=PACKING, description="Packs orders", internal=True)
)
