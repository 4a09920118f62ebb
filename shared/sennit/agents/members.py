"""The agents that work for an agent, a graph or a swarm, as far as they exist before it runs."""

from collections.abc import Iterator

from strands import Agent
from strands.multiagent import Swarm
from strands.multiagent.graph import Graph


def members(root: object) -> Iterator[object]:
    """It, its nodes, and the agents that are tools of any of them."""
    yield root
    if isinstance(root, Graph | Swarm):
        for node in root.nodes.values():
            yield from members(node.executor)
    elif isinstance(root, Agent):
        for tool in root.tool_registry.registry.values():
            # Strands' class for an agent as a tool is private.
            if isinstance(inner := getattr(tool, "agent", None), Agent):
                yield from members(inner)


def agents_in(root: object) -> list[Agent]:
    return [member for member in members(root) if isinstance(member, Agent)]


def tool_names(root: object) -> set[str]:
    return {name for agent in agents_in(root) for name in agent.tool_registry.registry}
