"""Steps that may change the world: tools, functions given to `task.step`, and calls out."""

import inspect
import threading
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal

from sennit.results import digest

_DEEPEST = 4


@dataclass(frozen=True)
class Effect:
    kind: Literal["tool", "mcp", "step", "call"]
    name: str
    function: Callable[..., Any] | None = None
    # Strands' own, which is what a tool written for stock Strands watches.
    cancel_signal: threading.Event | None = None
    # Names a stored step that a replay must reach before this may run, while there is one.
    behind: Callable[[], str | None] = lambda: None

    def __str__(self) -> str:
        if self.kind == "step":
            return f"the step {self.name!r}"
        return f"the call to {self.name}" if self.kind == "call" else f"the tool {self.name}"

    @property
    def code(self) -> str:
        """Changes when the function comes to call other things, but not with its wording."""
        code = self.function and getattr(inspect.unwrap(self.function), "__code__", None)
        return digest(code.co_names) if code else ""

    @property
    def pool(self) -> str:
        """Names its threads. A step's name may hold data, so its function's is used."""
        function = self.function.func if isinstance(self.function, partial) else self.function
        return getattr(function, "__qualname__", "") if self.kind == "step" else self.name

    def signature(self, *arguments: Any) -> str:
        return digest(self.pool, self.code, _plain(arguments, _DEEPEST))


def _plain(value: Any, depth: int) -> Any:
    """What can be read of a value without running its code, and is the same in every process."""
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, bytes):
        return len(value)
    if depth and isinstance(value, list | tuple):
        return [_plain(item, depth - 1) for item in value]
    if depth and type(value) is dict:
        return _plain(list(value.items()), depth)
    return type(value).__name__
