"""An agent's state: the part that is its own, and a cheap way to read it often."""

from collections.abc import Callable
from typing import Any

from strands import Agent
from strands.agent.state import AgentState


class SharedState(AgentState):
    """A sub-agent's state: its plan and Strands' notes are its own, and the rest is its lead's."""

    def __init__(self, own: AgentState, lead: Agent) -> None:
        super().__init__()
        self.own = own
        self._lead = lead

    def get(self, key: str | None = None) -> Any:
        if key is not None:
            return self._holder(key).get(key)
        return {
            name: value
            for state in (self._lead.state, self.own)
            for name, value in state.get().items()
            if self._holder(name) is state
        }

    def set(self, key: str, value: Any) -> None:
        self._holder(key).set(key, value)

    def delete(self, key: str) -> None:
        self._holder(key).delete(key)

    def _holder(self, key: str) -> AgentState:
        return self.own if key == "todos" or key.startswith("strands.") else self._lead.state


def own_state(agent: Agent) -> AgentState:
    return agent.state.own if isinstance(agent.state, SharedState) else agent.state


class CachedState:
    """Strands copies a state at every read. This gives one copy, to read only, until it changes."""

    def __init__(self, state: Callable[[], AgentState]) -> None:
        # Looked up each time, since restoring a session replaces the state object.
        self._state = state
        self._last: tuple[object, dict[str, Any]] = None, {}

    def __call__(self) -> dict[str, Any]:
        state, last = self._state(), self._last
        # Private, but Strands has no public sign of a change. Without it, a search of 1,000
        # virtual files would copy them all for each one, at 1 ms a copy.
        if (version := (state, state._get_version())) != last[0]:
            last = self._last = version, state.get()
        return last[1]
