"""JSON data that code keeps for a task: in `invocation_state`, a node's attributes, `task.data`."""

import json
import sys
from contextlib import suppress
from copy import deepcopy
from inspect import getattr_static
from typing import Any

from strands.multiagent._agent_tool_streamer import _PARENT_LOOP_KEYS

from sennit.agents.isolation import PerTask, TaskCopies
from sennit.agents.per_task import same
from sennit.agents.state import State
from sennit.engine.turn import current_turn


class Variables(State):
    """The JSON data in a dict, less Strands' own members.

    A list or dict that other code also holds may serve every caller, as a stock of goods does. To
    restore it would undo their changes, so it is left out, unless a step put it there.
    """

    def __init__(self, holder: Any) -> None:
        super().__init__(holder)
        # For each key, the id of the value that it was last seen with, and whether that is shared.
        self._seen: dict[str, tuple[int, bool]] = {}
        self.before_step()

    def before_step(self) -> dict[str, Any]:
        values = self._values()
        for key in [*values]:
            if self._seen.get(key, (0,))[0] != id(values[key]):
                self._seen[key] = id(values[key]), self._is_shared(values, key)
        return self.now()

    def now(self) -> dict[str, Any]:
        copied = {}
        for key, value in [*self._values().items()]:
            if self._seen.get(key) != (id(value), True) and self._keeps(key):
                self._seen[key] = id(value), False
                with suppress(TypeError, ValueError):
                    if (copy := json.loads(json.dumps(value))) == value:
                        copied[key] = copy
        return copied

    def get(self, key: str) -> Any:
        return self._values().get(key)

    def set(self, key: str, value: Any) -> None:
        held = self.get(key)
        is_own = self._seen.get(key) != (id(held), True)
        # In place, since Strands copies `invocation_state` for an agent that is a tool.
        if is_own and type(held) is type(value) and type(held) in (list, dict):
            held.clear()
            held.extend(value) if isinstance(held, list) else held.update(value)
        else:
            self._assign(key, value)
            self._seen[key] = id(value), False

    def delete(self, key: str) -> None:
        self._values().pop(key, None)

    def _values(self) -> dict[Any, Any]:
        values: dict[Any, Any] = self.holder
        return values

    def _assign(self, key: str, value: Any) -> None:
        self._values()[key] = value

    def _keeps(self, key: object) -> bool:
        return isinstance(key, str) and (key not in _PARENT_LOOP_KEYS or key == "request_state")

    def _is_shared(self, values: dict[Any, Any], key: str) -> bool:
        return key != "request_state" and self._keeps(key) and not _is_only_in(values, key)


class TaskOutput(Variables):
    """`task.data` and `task.memory`, which are always the task's own."""

    def _values(self) -> dict[Any, Any]:
        values: dict[Any, Any] = vars(self.holder)
        return values

    def _keeps(self, key: object) -> bool:
        return key in ("data", "memory")

    def _is_shared(self, values: dict[Any, Any], key: str) -> bool:
        return False


class NodeAttributes(Variables):
    """The attributes of a node of your own, such as a count. Each task has its own values."""

    def _values(self) -> dict[Any, Any]:
        node, turn = self.holder, current_turn.get()
        assert turn
        own, start, cls = turn.local(TaskCopies).of(node), vars(node), type(node)
        # With those that start in the class, as `count = 0` does.
        for name in {*start, *vars(cls)} - own.keys():
            default = getattr(cls, name, None)
            if name.startswith("__") or not isinstance(default, PerTask | str | int | float | None):
                continue
            if not isinstance(getattr_static(cls, name, None), PerTask):
                setattr(cls, name, PerTask(name, same, *[default] * hasattr(cls, name)))
            if name in start:
                is_own = _is_only_in(start, name) and _is_data(start[name])
                own[name] = deepcopy(start[name]) if is_own else start[name]
            elif not isinstance(default, PerTask):
                own[name] = default
        return own

    def _assign(self, key: str, value: Any) -> None:
        setattr(self.holder, key, value)

    def _keeps(self, key: object) -> bool:
        return True

    def delete(self, key: str) -> None:
        """It has become some other object, which only the node's own code can make."""


def _references(holder: Any, key: Any) -> int:
    return sys.getrefcount(holder[key])


_ONE_REFERENCE = _references([[]], 0)


def _is_only_in(holder: Any, key: Any) -> bool:
    """Whether nothing but `holder` refers to this value, or to any list or dict within it."""
    if not isinstance(holder[key], list | dict):
        return True
    if _references(holder, key) > _ONE_REFERENCE:
        return False
    value = holder[key]
    keys = [*value] if isinstance(value, dict) else range(len(value))
    return all(_is_only_in(value, each) for each in keys)


def _is_data(value: Any) -> bool:
    if isinstance(value, list | dict):
        return all(map(_is_data, value.values() if isinstance(value, dict) else value))
    return isinstance(value, str | int | float | None)
