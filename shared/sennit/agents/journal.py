"""What steps did to the agents' states and the like, in the order that they did it.

Parallel steps replay in another order than they ran. So each change has a number, and a replay
applies the changes by number, whichever step it reaches first.
"""

import math
import re
from collections import defaultdict, deque
from collections.abc import Collection, Iterable
from typing import Any

from pydantic import BaseModel
from strands import Agent

from sennit.agents.state import AgentLoop, AgentsState, State
from sennit.agents.variables import NodeAttributes, TaskOutput, Variables
from sennit.engine.scopes import current_scope
from sennit.engine.turn import Turn

# A name that no handler's own step would give to a member of its result.
CHANGES = "sennit.state_changes"


class StateChange(BaseModel):
    """What one step changed in one state."""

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

    def apply(self, state: State) -> None:
        for (key, *member), value in self.set:
            state.set(key, {**(state.get(key) or {}), member[0]: value} if member else value)
        for key, *member in self.deleted:
            if member:
                state.set(key, {k: v for k, v in (state.get(key) or {}).items() if k != member[0]})
            else:
                state.delete(key)


def changes_in(outcome: Any) -> list[StateChange]:
    """The state changes that a step stored. Only those of tools and nodes have any."""
    stored = outcome.get(CHANGES, ()) if isinstance(outcome, dict) else ()
    return [StateChange.model_validate(each) for each in stored]


class StateJournal:
    """The changes to one state during one run."""

    def __init__(self, state: State, run: str, stored: Iterable[StateChange]) -> None:
        ours = sorted((each for each in stored if each.run == run), key=lambda each: each.number)
        self.run = run
        self.state = state
        self.count = ours[-1].number if ours else 0
        self._pending = deque(ours)

    def since(self, before: dict[str, Any]) -> StateChange | None:
        if (after := self.state.now()) is before:
            return None
        change = StateChange(run=self.run, number=self.count + 1)
        change.compare(before, after)
        if not (change.set or change.deleted):
            return None
        self.count += 1
        return change

    def catch_up(self, number: float = math.inf) -> None:
        """Apply the stored changes up to this one."""
        while self._pending and self._pending[0].number <= number:
            self._pending.popleft().apply(self.state)


class Journals:
    """A turn's journals, each named after the scope in which its state is used."""

    def __init__(self, turn: Turn) -> None:
        self._stored: dict[str, list[StateChange]] = defaultdict(list)
        for step in turn.replay.finished.values():
            for change in changes_in(step.value):
                self._stored[change.run].append(change)
        self._by_name: dict[str, StateJournal] = {}
        self._by_holder: dict[int, StateJournal] = {}
        self.of_output = self._named("#0 output", TaskOutput, turn.task)

    def of_state(self, agent: Agent, name: str) -> StateJournal:
        return self._named(name, AgentsState, agent)

    def of_loop(self, agent: Agent, name: str) -> StateJournal:
        return self._named(f"{name}#0 loop", AgentLoop, agent)

    def of_variables(self, holder: object) -> StateJournal:
        """An `invocation_state` or a node has one journal, through all the scopes that use it."""
        journal = self._by_holder.get(id(holder))
        if journal is None or journal.state.holder is not holder:
            kind = Variables if isinstance(holder, dict) else NodeAttributes
            name = f"{current_scope.get().key}#0 {kind.__name__.lower()}"
            journal = self._by_holder[id(holder)] = self._named(name, kind, holder)
        return journal

    def inner_name(self, agent: Agent, known: Collection[str]) -> str:
        """For the agent that a tool is. An upgrade may have renamed it, to none of `known`."""
        key = current_scope.get().key
        if (name := f"{key}/{agent.name}") in self._stored or name in self._by_name:
            return name
        inner = re.compile(rf"{re.escape(key)}/(?:(?!#\d).)*")
        gone = set(filter(inner.fullmatch, self._stored)) - {f"{key}/{each}" for each in known}
        return min(gone, default=name)

    def _named(self, name: str, kind: type[State], holder: Any) -> StateJournal:
        if (journal := self._by_name.get(name)) is None:
            journal = self._by_name[name] = StateJournal(
                kind(holder), name, self._stored.get(name, ())
            )
        elif journal.state.holder is not holder:
            journal.state = kind(holder)
        return journal


def _has_members(value: object) -> bool:
    return isinstance(value, dict) and all(isinstance(key, str) for key in value)
