"""Digests of a user's functions, by which a replay can tell that one has changed."""

import hashlib
import inspect
from collections.abc import Callable, Iterator
from numbers import Number
from types import CodeType, FunctionType
from typing import Any, NamedTuple

from sennit.results import digest

_DEEPEST = 4


class Signature(NamedTuple):
    """What a step does."""

    digest: str
    # Nothing else bears on its work, so any step with this digest does the very same.
    is_whole: bool


def signature_of(function: Callable[..., Any], arguments: Any) -> Signature:
    unread: list[object] = []
    if isinstance(function, FunctionType):
        code = function.__code__
        parts = [function.__module__, code.co_code, code.co_names, code.co_consts]
        unread += [*(function.__closure__ or ()), *(function.__defaults__ or ())]
        unread += function.__kwdefaults__ or ()
    else:
        parts = [getattr(function, "__qualname__", "")]
        unread.append(function)
    plain = _plain([parts, arguments], _DEEPEST + 1, unread)
    return Signature(digest(plain), is_whole=not unread)


def logic_of(function: Callable[..., Any] | None) -> str:
    """Changes with what a function calls and the numbers that it compares, not with its wording."""
    function = function and inspect.unwrap(function)
    function = getattr(function, "__func__", function)
    return digest(list(_logic(function, set()))) if isinstance(function, FunctionType) else ""


def _logic(function: FunctionType, seen: set[FunctionType]) -> Iterator[Any]:
    """With that of the constants and the functions of its own module that it names."""
    seen.add(function)
    for part in _parts(function.__code__):
        yield part
        named = function.__globals__.get(part) if isinstance(part, str) else None
        if isinstance(named, FunctionType):
            if named.__module__ == function.__module__ and named not in seen:
                yield from _logic(named, seen)
        elif isinstance(named, Number) and part.isupper():
            yield str(named)


def _parts(code: CodeType) -> Iterator[Any]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _parts(constant)
        elif isinstance(constant, int | float):
            yield constant


def _plain(value: Any, depth: int, unread: list[object]) -> Any:
    """What can be read of a value without running its code, and is the same in every process."""
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, bytes):
        return hashlib.sha256(value).hexdigest()
    if depth and type(value) in (list, tuple, dict):
        items = value.items() if isinstance(value, dict) else value
        return [_plain(item, depth - 1, unread) for item in items]
    unread.append(value)
    return type(value).__name__
