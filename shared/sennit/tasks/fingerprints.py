"""A digest of a function's logic, by which a replay can tell that it has changed."""

import inspect
from collections.abc import Callable, Iterator
from numbers import Number
from types import CodeType, FunctionType
from typing import Any

from sennit.results import digest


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
