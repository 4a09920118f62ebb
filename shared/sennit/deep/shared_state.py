"""The state that a deep agent shares with its sub-agents."""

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
