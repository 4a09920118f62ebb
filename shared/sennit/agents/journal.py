"""What tools did to the agents' states, in the order that they did it.

Parallel steps replay in another order than they ran. So each change has a number, and a replay
applies the changes by number, whichever step it reaches first.
"""

import math
from collections import deque
from collections.abc import Iterable
from typing import Any

from pydantic import BaseModel
from strands import Agent
from strands.agent.state import AgentState

from sennit.agents.state import CachedState, own_state

# A name that no handler's own step would give to a member of its result.
CHANGES = "sennit.state_changes"


class StateChange(BaseModel):
    """What one tool call changed in one agent's state."""

    run: str
    number: int
    # A path is a key, or a key and a member of its dict: one file, rather than all of them.
    set: list[tuple[list[str], Any]] = []
    deleted: list[list[str]] = []

    def compare(self, before: dict[str, Any], after: dict[str, Any], *within: str) -> None:
        self.deleted += [[*within, key] for key in before if key not in after]
        for key, value in after.items():
            if (old := before.get(key, ...)) == value:
                continue
            if not within and _has_members(old) and _has_members(value):
                self.compare(old, value, key)
            else:
                self.set.append(([*within, key], value))

    def apply(self, state: AgentState) -> None:
        for (key, *member), value in self.set:
            state.set(key, {**(state.get(key) or {}), member[0]: value} if member else value)
        for key, *member in self.deleted:
            if member:
                state.set(key, {k: v for k, v in (state.get(key) or {}).items() if k != member[0]})
            else:
                state.delete(key)


def changes_in(outcome: Any) -> list[StateChange]:
    """The state changes that a tool's step stored. Any other step has none."""
    stored = outcome.get(CHANGES, ()) if isinstance(outcome, dict) else ()
    return [StateChange.model_validate(each) for each in stored]


class StateJournal:
    """The changes to one agent's own state during one run of it."""

    def __init__(self, agent: Agent, run: str, stored: Iterable[StateChange]) -> None:
        ours = sorted((each for each in stored if each.run == run), key=lambda each: each.number)
        self.run = run
        self.now = CachedState(lambda: own_state(agent))
        self._agent = agent
        self._pending = deque(ours)
        self._count = ours[-1].number if ours else 0

    def since(self, before: dict[str, Any]) -> StateChange | None:
        if (after := self.now()) is before:
            return None
        change = StateChange(run=self.run, number=self._count + 1)
        change.compare(before, after)
        if not (change.set or change.deleted):
            return None
        self._count += 1
        return change

    def catch_up(self, number: float = math.inf) -> None:
        """Apply the stored changes up to this one."""
        while self._pending and self._pending[0].number <= number:
            self._pending.popleft().apply(own_state(self._agent))


def _has_members(value: object) -> bool:
    return isinstance(value, dict) and all(isinstance(key, str) for key in value)
