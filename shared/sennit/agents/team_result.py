"""What a graph or a swarm answers: the results of its final nodes."""

from collections.abc import Iterator
from typing import Any

from strands.agent import AgentResult
from strands.multiagent import Swarm
from strands.multiagent.base import MultiAgentResult, Status
from strands.multiagent.graph import Graph

from sennit.values.errors import SennitError


def final_results(team: object, result: Any, name: str = "") -> Iterator[tuple[str, Any]]:
    """Each with its node's name, in the order in which the nodes were added."""
    if not isinstance(result, MultiAgentResult):
        yield name, result
        return
    for node in _final_nodes(team, result):
        inner = team.nodes[node].executor if isinstance(team, Graph | Swarm) else None
        finals = [*final_results(inner, result.results[node].result, node)]
        yield from [(node, finals[0][1])] if len(finals) == 1 else finals


def _final_nodes(team: object, result: Any) -> list[str]:
    if isinstance(team, Swarm):
        return [node.node_id for node in result.node_history[-1:]]
    if not isinstance(team, Graph):
        return [*result.results]
    last_ran = {node.node_id: place for place, node in enumerate(result.execution_order)}
    followed = {
        edge.from_node.node_id
        for edge in team.edges
        if last_ran.get(edge.to_node.node_id, -1) > last_ran.get(edge.from_node.node_id, -1)
    }
    return [node for node in team.nodes if node in last_ran and node not in followed]


def failure_of(team: object, result: MultiAgentResult) -> Exception | None:
    if result.status is not Status.FAILED:
        return None
    for name, node in result.results.items():
        if isinstance(node.result, Exception):
            return node.result
        if isinstance(node.result, MultiAgentResult):
            inner = team.nodes[name].executor if isinstance(team, Graph | Swarm) else None
            if failure := failure_of(inner, node.result):
                return failure
        elif isinstance(node.result, AgentResult) and node.status is Status.FAILED:
            return SennitError(f"The node {name} failed: {str(node.result).strip()}")
    why = ""
    if isinstance(team, Graph):
        why = team.state.should_continue(team.max_node_executions, team.execution_timeout)[1]
    elif isinstance(team, Swarm):
        limits = (
            *("max_handoffs", "max_iterations", "execution_timeout"),
            *("repetitive_handoff_detection_window", "repetitive_handoff_min_unique_agents"),
        )
        why = team.state.should_continue(**{name: getattr(team, name) for name in limits})[1]
        if why == "Continuing":
            why = f"a hook cancelled a node, or one passed node_timeout={team.node_timeout:g}"
    cause = "" if why in ("", "Continuing") else f" ({why}). Raise that limit, or ask for less"
    return SennitError(f"The {type(team).__name__} stopped before it had finished{cause}.")
