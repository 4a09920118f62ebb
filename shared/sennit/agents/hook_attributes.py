"""An attribute that a hook sets afresh as an invocation begins, such as a count, is that task's.

Stock Strands runs one invocation of an agent at a time, so such a hook may count on that. Its
other attributes stay shared, since they may serve every caller, as a rate limit does.
"""

import inspect
from collections.abc import Callable, Iterator
from contextvars import ContextVar
from functools import partial
from typing import Any
from weakref import WeakSet

from strands import Agent
from strands.hooks import BeforeInvocationEvent, BeforeMultiAgentInvocationEvent

from sennit.engine.patching import wrap_in_task
from sennit.engine.turn import Turn

_wrapped: WeakSet[type] = WeakSet()
# The object whose hook is beginning an invocation, and the attributes that it has read in that.
_beginning: ContextVar[tuple[object, set[str]]] = ContextVar("beginning", default=(None, set()))


class _OwnValues(dict[tuple[int, str], tuple[object, Any]]):
    """By an object's id and an attribute. Each holds its object, so that the id stays its own."""

    def __init__(self, _: Turn) -> None:
        super().__init__()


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
    token = _beginning.set((callback.__self__, set()))
    try:
        if inspect.isawaitable(result := callback(event)):
            await result
    finally:
        _beginning.reset(token)


def _get(turn: Turn, get: Callable[[str], Any], owner: object, name: str) -> Any:
    beginner, read = _beginning.get()
    if beginner is owner:
        read.add(name)
    own = turn.local(_OwnValues).get((id(owner), name))
    return own[1] if own else get(name)


def _set(turn: Turn, set_: Callable[..., None], owner: object, name: str, value: Any) -> None:
    beginner, read = _beginning.get()
    own, key = turn.local(_OwnValues), (id(owner), name)
    # Code outside a task sees the latest value, as it would in stock Strands.
    set_(name, value)
    if key in own or (beginner is owner and name not in read):
        own[key] = owner, value
