"""Digests of code and its inputs, by which a replay tells steps apart and notices a change."""

import hashlib
import inspect
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import is_dataclass
from datetime import date, time, timedelta
from decimal import Decimal
from enum import Enum
from functools import partial
from itertools import islice
from numbers import Number
from pathlib import PurePath
from types import BuiltinMethodType, CodeType, FunctionType, MethodType, SimpleNamespace
from typing import Any, NamedTuple
from uuid import UUID

from pydantic import BaseModel

from sennit.values.results import digest

_DEEPEST = 6
# The limit for each input, so that a loop over a long list does not read all of it at every step.
_MOST_VALUES = 1000
_PRINTABLE = (Decimal, Enum, PurePath, UUID, date, time, timedelta)


class Signature(NamedTuple):
    """What a step does."""

    digest: str
    # Nothing else bears on its work, so any step with this digest does the very same.
    is_whole: bool
    # A step may change what it was given, such as a count of tries. A replay skips that change.
    is_mutable: bool = False


def signature_of(function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Signature:
    reader = _InputReader()
    plain = list(reader.inputs(function, [*args, *kwargs.items()]))
    return Signature(digest(plain), reader.is_whole, reader.is_mutable)


class _InputReader:
    """Turns inputs into data that is the same in every process: for a lock, only its type."""

    def __init__(self) -> None:
        self.is_whole, self.is_mutable = True, False
        self._left = 0

    def inputs(self, function: Callable[..., Any], arguments: Iterable[Any]) -> Iterator[Any]:
        """A function's inputs are its arguments and the values that it has captured."""
        own = self._parts(function) or [getattr(function, "__qualname__", ""), function]
        for value in (*own, *arguments):
            self._left = _MOST_VALUES
            yield self._read(value, _DEEPEST)

    def _read(self, value: Any, depth: int) -> Any:
        self._left -= 1
        if value is None or isinstance(value, float):
            return value
        if isinstance(value, str):
            # A captured document is read at each step, and hashing it is quicker than JSON.
            return ["text", hashlib.sha256(value.encode(errors="surrogatepass")).hexdigest()]
        if isinstance(value, int):
            return hex(value)
        if isinstance(value, bytes):
            return hashlib.sha256(value).hexdigest()
        if isinstance(value, _PRINTABLE):
            return str(value)
        parts = self._parts(value) if depth else None
        if parts is None:
            self.is_whole = False
            return type(value).__name__
        read = [self._read(part, depth - 1) for part in parts if self._left > 0]
        self.is_whole &= len(read) == len(parts)
        return read

    def _parts(self, value: Any) -> Collection[Any] | None:
        if isinstance(value, FunctionType):
            code = value.__code__
            parts = [value.__module__, code.co_code, code.co_names, code.co_consts]
            for cell in value.__closure__ or ():
                self.is_mutable = True
                # A variable that is assigned later has no value yet.
                with suppress(ValueError):
                    parts.append(cell.cell_contents)
            return [*parts, *(value.__defaults__ or ()), *(value.__kwdefaults__ or {}).items()]
        if isinstance(value, partial):
            return [value.func, *value.args, *value.keywords.items()]
        if isinstance(value, MethodType | BuiltinMethodType):
            return [getattr(value, "__qualname__", ""), value.__self__]
        members = _members(value)
        self.is_mutable |= members is not None and not isinstance(value, tuple)
        return members


def _members(value: Any) -> Collection[Any] | None:
    """A copy of its members, since another step's thread may be changing the value."""
    if isinstance(value, list | tuple):
        return value[:_MOST_VALUES]
    if isinstance(value, dict):
        return list(islice(value.items(), _MOST_VALUES))
    if not (isinstance(value, BaseModel | SimpleNamespace) or is_dataclass(type(value))):
        return None
    # Not `getattr`, which may run a query. With slots, the state is a pair.
    state: Any = object.__getstate__(value)
    groups = state if isinstance(state, tuple) else [state]
    fields = [field for group in groups for field in list((group or {}).items())]
    return [(name, each) for name, each in fields if not name.startswith("_")]


def logic_of(function: Callable[..., Any] | None) -> str:
    """Changes with what a function calls and the numbers that it compares, not with its wording."""
    function = function and inspect.unwrap(function)
    function = getattr(function, "__func__", function)
    return digest(list(_logic(function, set()))) if isinstance(function, FunctionType) else ""


def _logic(function: FunctionType, seen: set[FunctionType]) -> Iterator[Any]:
    """Includes the constants, and the functions of its own module, that it names."""
    seen.add(function)
    for part in _names_and_numbers(function.__code__):
        yield part
        named = function.__globals__.get(part) if isinstance(part, str) else None
        if isinstance(named, FunctionType):
            if named.__module__ == function.__module__ and named not in seen:
                yield from _logic(named, seen)
        elif isinstance(named, Number) and part.isupper():
            yield str(named)


def _names_and_numbers(code: CodeType) -> Iterator[Any]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names_and_numbers(constant)
        elif isinstance(constant, int | float):
            yield constant
