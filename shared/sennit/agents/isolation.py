"""Gives each task its own copy of all that a run changes in a Strands object.

Code may share one agent or graph among callers. So within a task, the attributes in `per_task.py`
start as the constructor left them, or as they were set outside any task, and no other task sees
them change.
"""

import weakref
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import Context, ContextVar
from functools import wraps
from typing import Any

from strands import Agent
from strands.types._snapshot import Snapshot

from sennit.agents.per_task import Fresh
from sennit.engine.scopes import current_scope
from sennit.engine.turn import Turn, current_turn
from sennit.values.results import digest

_NONE: Any = object()
# Tells apart agents that were made outside a task with the same name, instructions and tools.
_twins: Counter[str] = Counter()
_twin_numbers: weakref.WeakKeyDictionary[Agent, int] = weakref.WeakKeyDictionary()


class PerTask:
    """An attribute with a value for each task. Outside a task it is an ordinary one."""

    def __init__(self, name: str, fresh: Fresh, default: Any = _NONE) -> None:
        self._name = name
        self._fresh = fresh
        self._default = default

    def __get__(self, instance: object, _: type | None = None) -> Any:
        if instance is None:
            return self if self._default is _NONE else self._default
        name = self._name
        if (start := vars(instance).get(name, self._default)) is _NONE:
            raise AttributeError(name)
        if (copies := _copies()) is None:
            return start
        own = copies.of(instance)
        return own[name] if name in own else own.setdefault(name, self._fresh(start))

    def __set__(self, instance: object, value: Any) -> None:
        copies, shared = _copies(), vars(instance)
        # The first value is the constructor's.
        if copies is None or shared.get(self._name, self._default) is _NONE:
            shared[self._name] = value
        else:
            copies.of(instance)[self._name] = value

    def __delete__(self, instance: object) -> None:
        del vars(instance)[self._name]


class TaskCopies:
    """One turn's values of those attributes, and a name for each agent that a replay gives too."""

    def __init__(self, _: Turn | None = None) -> None:
        self.names: weakref.WeakKeyDictionary[Agent, str] = weakref.WeakKeyDictionary()
        self._values: dict[int, tuple[weakref.ref[Any], dict[str, Any]]] = {}
        self._made: Counter[str] = Counter()
        self._agents: weakref.WeakValueDictionary[str, Agent] = weakref.WeakValueDictionary()
        # For shared agents that this turn has yet to touch.
        self._snapshots: dict[str, Snapshot] = {}

    def of(self, instance: object, start: dict[str, Any] | None = None) -> dict[str, Any]:
        # By id, since graphs' nodes are equal if their names are.
        values, address = self._values, id(instance)
        if address not in values:
            gone = weakref.ref(instance, lambda _: values.pop(address, None))
            values.setdefault(address, (gone, {} if start is None else start))
            if isinstance(instance, Agent) and instance not in self.names:
                self._meet_shared(instance)
        return values[address][1]

    def add_made(self, agent: Agent, scope: str) -> None:
        self._made[scope] += 1
        self._add(agent, f"{scope}/made#{self._made[scope]}")

    def is_shared(self, agent: Agent) -> bool:
        self.of(agent)
        return self.names[agent].startswith("shared:")

    def restore(self, name: str, snapshot: Snapshot) -> None:
        if agent := self._agents.get(name):
            agent.load_snapshot(snapshot)
        else:
            self._snapshots[name] = snapshot

    def _meet_shared(self, agent: Agent) -> None:
        self._add(agent, name := f"shared:{_description(agent)}#{_twin_numbers.get(agent, 0)}")
        if snapshot := self._snapshots.pop(name, None):
            agent.load_snapshot(snapshot)

    def _add(self, agent: Agent, name: str) -> None:
        self.names[agent], self._agents[name] = name, agent


_trial: ContextVar[TaskCopies | None] = ContextVar("trial", default=None)


def _copies() -> TaskCopies | None:
    return turn.local(TaskCopies) if (turn := current_turn.get()) else _trial.get()


@contextmanager
def trial_build() -> Iterator[None]:
    """The check of `build` at the start must leave shared agents as they were, as a task does."""
    token = _trial.set(TaskCopies())
    try:
        yield
    finally:
        _trial.reset(token)


def follow_construction() -> None:
    init = Agent.__init__

    @wraps(init)
    def construct(agent: Agent, /, *args: Any, **kwargs: Any) -> None:
        if (copies := _copies()) is None:
            init(agent, *args, **kwargs)
            _twins[description := _description(agent)] += 1
            _twin_numbers[agent] = _twins[description]
            return
        is_trial = current_turn.get() is None
        copies.add_made(agent, "" if is_trial else current_scope.get().key)
        # `build` may keep this agent for later tasks, with all that it then does to it.
        own = copies.of(agent, vars(agent) if is_trial else None)
        init(agent, *args, **kwargs)
        tools = agent.tool_registry
        vars(tools).update(registry=tools.registry, dynamic_tools={**tools.dynamic_tools})
        if not is_trial:
            vars(agent).update(own)
            own.clear()

    Agent.__init__ = construct  # type: ignore[method-assign,assignment]


def capture_start(
    _: Turn, init: Callable[..., None], __: object, /, *args: Any, **kwargs: Any
) -> None:
    """A node or a tool copies its agent as it is. Later tasks must not get this one's copy."""
    Context().run(init, *args, **kwargs)
    init(*args, **kwargs)


def _description(agent: Agent) -> str:
    fields = vars(agent)
    tools = sorted(vars(fields["tool_registry"])["registry"]) if "tool_registry" in fields else []
    return digest(agent.name, repr(fields["_system_prompt_content"]), tools)
