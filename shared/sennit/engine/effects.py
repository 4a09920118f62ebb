"""Steps that may change the world: tools, functions given to `task.step`, and calls out."""

import inspect
import threading
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal


@dataclass(frozen=True)
class Effect:
    """A step that is about to run, as the replay guard and the thread pools see it."""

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
    def blocks(self) -> bool:
        """Whether all of its work is one call in a thread."""
        function = self.function and inspect.unwrap(self.function)
        awaits = inspect.iscoroutinefunction(function) or inspect.isasyncgenfunction(function)
        return function is not None and not awaits

    @property
    def pool(self) -> Hashable:
        """The key of its thread pool. A step's name may hold data, so its code is used."""
        if self.kind != "step" or self.function is None:
            return self.name
        function = self.function.func if isinstance(self.function, partial) else self.function
        function = inspect.unwrap(function)
        return getattr(function, "__code__", None) or getattr(function, "__name__", self.name)
