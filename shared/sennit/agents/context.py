"""What the steps of one agent's run share."""

import re
from collections.abc import AsyncGenerator, Sequence
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import cached_property

from strands import Agent
from strands.middleware import TypedEvent

from sennit.agents.agent_tree import agent_tree
from sennit.agents.answer_stream import Screen
from sennit.agents.identity import AgentDescription
from sennit.agents.journal import StateChange, StateJournal, changes_in
from sennit.engine.replay_guard import in_handler_task
from sennit.engine.scopes import current_scope
from sennit.engine.turn import Turn

Events = AsyncGenerator[TypedEvent, None]


@dataclass
class AgentRun:
    """One call of `task.run`: its options, and what its model and tool steps share."""

    turn: Turn
    agent: Agent
    say: bool
    approve: Sequence[str]
    screen: Screen | None
    retry_s: float | None = None
    # The service has this one agent, so any stored run is its own, whatever has changed.
    sole: bool = False
    sequential: bool = field(default_factory=in_handler_task)
    # Its key, the agent as it is, and the agent as the stored steps last describe it.
    key: str = field(init=False)
    now: AgentDescription = field(init=False)
    stored: AgentDescription | None = field(init=False)
    _journals: dict[str, StateJournal] = field(default_factory=dict)

    def journal(self, agent: Agent) -> StateJournal:
        """The journal of state changes for `agent` in the current step."""
        key = current_scope.get().key
        name = key if agent is self.agent else f"{key}/{agent.name}"
        if name not in self._journals:
            stored_as = name if agent is self.agent else self._former_name(key, name)
            self._journals[name] = StateJournal(agent, stored_as, self._stored)
        return self._journals[name]

    def _former_name(self, key: str, name: str) -> str:
        """An upgrade may have renamed the inner agent that this tool call runs."""
        inner = re.compile(rf"{re.escape(key)}/(?:(?!#\d).)*")
        stored = {change.run for change in self._stored if inner.fullmatch(change.run)}
        gone = stored - {f"{key}/{agent.name}" for agent in agent_tree(self.agent)}
        return name if name in stored else min(gone, default=name)

    def is_elsewhere(self, key: str) -> bool:
        return not key.startswith(f"{self.key}/")

    @cached_property
    def has_stored_calls(self) -> bool:
        return any(key.startswith(f"{self.key}/tool:") for key in self.turn.replay.finished)

    @cached_property
    def _stored(self) -> list[StateChange]:
        return [change for outcome in self.turn.outcomes() for change in changes_in(outcome)]


current_run: ContextVar[AgentRun] = ContextVar("run")
