"""What cannot be made safe within a task. It is refused before it has any effect."""

from typing import Any

from strands import Agent
from strands.multiagent import Swarm
from strands.multiagent.graph import Graph

from sennit.agents.isolation import TaskCopies
from sennit.agents.sessions import is_set_aside
from sennit.engine.turn import Turn
from sennit.values.errors import BrokenError

_UNSAFE_TOOLS = ("strands_tools.workflow", "strands_tools.agent_graph")


def refusal_of(turn: Turn, member: object) -> BrokenError | None:
    if isinstance(member, Graph | Swarm):
        if member.session_manager and not is_set_aside(member.session_manager):
            return BrokenError(
                f"The {type(member).__name__} {member.id!r} was made outside the task with a "
                "session manager, which would resume one caller's run for another. Leave it out: "
                "a task resumes by itself."
            )
    elif isinstance(member, Agent):
        if member._background_tasks:
            return BrokenError(
                f"The agent {member.name!r} has background_tasks=, whose results come at moments "
                "that a replay cannot repeat. Leave it out: one reply's tools still run together."
            )
        for tool in member.tool_registry.registry.values():
            if getattr(tool, "__module__", "") in _UNSAFE_TOOLS:
                return BrokenError(
                    f"The tool {tool.tool_name} of strands_tools keeps all callers' runs in one "
                    "place, and cannot resume one. Use `graph` from strands.vended_tools."
                )
        stores = {
            "session manager": member._session_manager,
            "context manager": member.context_manager,
        }
        kept = [name for name, store in stores.items() if store]
        if kept and turn.local(TaskCopies).is_shared(member):
            return BrokenError(
                f"The agent {member.name!r} was made outside the task, so its {kept[0]} would "
                "hold every caller's messages. Make the agent within `build`, a handler or a tool."
            )
    return None


async def refuse_if_unsafe(turn: Turn, member: object) -> None:
    if refusal := refusal_of(turn, member):
        await turn.abort(refusal)


async def refuse_bidi(turn: Turn, *_: Any, **__: Any) -> None:
    await turn.abort(BrokenError("A BidiAgent's live stream cannot be replayed. Use an Agent."))
