"""Strands' session managers within a task: read once, written once, and one caller's alone."""

import asyncio
from collections.abc import Callable
from typing import Any
from weakref import WeakSet

from strands import Agent
from strands.hooks import AgentInitializedEvent, HookRegistry, MultiAgentInitializedEvent
from strands.session import SessionManager
from strands.types._snapshot import Snapshot
from strands.types.session import decode_bytes_values, encode_bytes_values

from sennit.agents.hook_step import hook_step
from sennit.engine.turn import Turn
from sennit.values.errors import BrokenError
from sennit.values.results import digest

# In the agent's state, which every session manager stores.
OWNER = "sennit.owner"

_set_aside: WeakSet[SessionManager] = WeakSet()


def add_hook(_: Turn, add: Callable[[Any], None], registry: HookRegistry, hook: Any) -> None:
    if isinstance(hook, SessionManager):
        _set_aside.add(hook)
        hook.register_hooks(_SessionHooks(registry))
    else:
        add(hook)


def is_set_aside(manager: SessionManager) -> bool:
    return manager in _set_aside


class _SessionHooks(HookRegistry):
    """Makes an agent's writes steps. A graph's or swarm's session is left out: the task is that."""

    def __init__(self, registry: HookRegistry) -> None:
        super().__init__()
        self._registry = registry

    def add_callback(self, event_type: Any, callback: Any, **options: Any) -> None:
        async def write(event: Any) -> None:
            if hasattr(event, "agent"):
                await hook_step("session", callback, event)

        if event_type is AgentInitializedEvent:
            self._registry.add_callback(event_type, callback, **options)
        elif event_type is not MultiAgentInitializedEvent:
            self._registry.add_callback(event_type, write, **options)


async def open_session(turn: Turn, agent: Agent) -> None:
    """Start from the session as the task first found it, without what the task has added since."""
    if (manager := agent._session_manager) is None:
        return
    caller = digest(turn.record.caller.subject)

    async def read() -> Any:
        if (owner := agent.state.get(OWNER)) not in (None, caller):
            await turn.abort(
                BrokenError(
                    f"The session of the agent {agent.name!r} holds another caller's messages. "
                    "Make its id from current_caller().subject, or leave the session manager out: "
                    "Sennit keeps each conversation."
                )
            )
        if owner is None:
            agent.state.set(OWNER, caller)
            await asyncio.to_thread(manager.sync_agent, agent)
        return encode_bytes_values(agent.take_snapshot(preset="session").to_dict())

    agent.load_snapshot(Snapshot.from_dict(decode_bytes_values(await turn.step("session", read))))
