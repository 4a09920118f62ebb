"""What the steps of one agent's run share."""

import re
from collections.abc import AsyncGenerator, Sequence
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import cached_property

from strands import Agent
from strands.middleware import TypedEvent

from sennit.agents.family import family
from sennit.agents.identity import Description
from sennit.agents.journal import Change, Journal, changes_in
from sennit.agents.speech import Screen
from sennit.tasks.replay_guard import is_main_line
from sennit.tasks.task import Task
from sennit.tasks.turn import Turn, passage

Events = AsyncGenerator[TypedEvent, None]


@dataclass
class Run:
    task: Task
    turn: Turn
    agent: Agent
    say: bool
    approve: Sequence[str]
    screen: Screen | None
    retry_s: float | None = None
    sole: bool = False
    in_line: bool = field(default_factory=is_main_line)
    # Its key, the agent as it is, and the agent as the stored steps last describe it.
    key: str = field(init=False)
    now: Description = field(init=False)
    stored: Description | None = field(init=False)
    _journals: dict[str, Journal] = field(default_factory=dict)

    def journal(self, agent: Agent) -> Journal:
        """That of an agent which was called in the passage under way."""
        key = passage.get().key
        name = key if agent is self.agent else f"{key}/{agent.name}"
        if name not in self._journals:
            stored_as = name if agent is self.agent else self._former_name(key, name)
            self._journals[name] = Journal(agent, stored_as, self._stored)
        return self._journals[name]

    def _former_name(self, key: str, name: str) -> str:
        """An upgrade may have renamed the inner agent that this tool call runs."""
        inner = re.compile(rf"{re.escape(key)}/(?:(?!#\d).)*")
        stored = {change.run for change in self._stored if inner.fullmatch(change.run)}
        gone = stored - {f"{key}/{agent.name}" for agent in family(self.agent)}
        return name if name in stored else min(gone, default=name)

    def is_elsewhere(self, key: str) -> bool:
        return not key.startswith(f"{self.key}/")

    @cached_property
    def has_stored_calls(self) -> bool:
        return any(key.startswith(f"{self.key}/tool:") for key in self.turn.replay.finished)

    @cached_property
    def _stored(self) -> list[Change]:
        return [change for outcome in self.turn.outcomes() for change in changes_in(outcome)]


current_run: ContextVar[Run] = ContextVar("run")
