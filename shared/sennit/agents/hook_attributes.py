"""Keeps a shared hook from resetting one task's count as another task's invocation begins.

Stock Strands runs one invocation of an agent at a time, so a hook may count on that. A task that
reset an attribute keeps its value once another task resets it too. Until then it is shared, since
it may serve every caller, as a daily quota does.
"""

import inspect
from collections.abc import Callable, Iterator
from contextlib import suppress
from contextvars import ContextVar
from functools import partial
from typing import Any
from weakref import WeakSet, WeakValueDictionary

from strands import Agent
from strands.hooks import BeforeInvocationEvent, BeforeMultiAgentInvocationEvent

from sennit.agents.context import setting
from sennit.engine.patching import wrap_in_task
from sennit.engine.turn import Turn

_wrapped: WeakSet[type] = WeakSet()
# The object whose hook is beginning an invocation, and the attributes that it has read in that.
_beginning: ContextVar[tuple[object, set[str]]] = ContextVar("beginning", default=(None, set()))


class _OwnValues(dict[tuple[int, str], Any]):
    """One turn's values, by an object's id and an attribute."""

    def __init__(self, _: Turn) -> None:
        super().__init__()
        # Held so that no other object gets their ids.
        self.owners: list[object] = []


_last_reset_by: WeakValueDictionary[tuple[int, str], _OwnValues] = WeakValueDictionary()


def callbacks_for(_: Turn, get: Callable[..., Iterator[Any]], __: object, event: Any) -> Any:
    if not isinstance(event, BeforeInvocationEvent | BeforeMultiAgentInvocationEvent):
        return get(event)
    return (partial(_begin, each) if _is_users_method(each) else each for each in get(event))


def _is_users_method(callback: Any) -> bool:
    if not inspect.ismethod(callback) or isinstance(callback.__self__, Agent | type):
        return False
    return not callback.__module__.startswith("strands.")


async def _begin(callback: Any, event: Any) -> None:
    if (cls := type(callback.__self__)) not in _wrapped:
        _wrapped.add(cls)
        wrap_in_task(cls, "__getattribute__", _get)
        wrap_in_task(cls, "__setattr__", _set)
    with setting(_beginning, (callback.__self__, set())):
        if inspect.isawaitable(result := callback(event)):
            await result


def _get(turn: Turn, get: Callable[[str], Any], owner: object, name: str) -> Any:
    beginner, read = _beginning.get()
    if beginner is owner:
        read.add(name)
    own, key = turn.local(_OwnValues), (id(owner), name)
    return own[key] if key in own else get(name)


def _set(turn: Turn, set_: Callable[..., None], owner: object, name: str, value: Any) -> None:
    beginner, read = _beginning.get()
    own, key = turn.local(_OwnValues), (id(owner), name)
    # A property's setter resets the attribute behind it.
    is_plain = not isinstance(getattr(type(owner), name, None), property)
    if beginner is owner and name not in read and is_plain:
        own.pop(key, None)
        if (other := _last_reset_by.get(key, own)) is not own:
            with suppress(AttributeError):
                other[key] = object.__getattribute__(owner, name)
        _last_reset_by[key] = own
        own.owners.append(owner)
    if key in own:
        own[key] = value
    else:
        set_(name, value)
