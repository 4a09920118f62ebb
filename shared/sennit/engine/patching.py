"""Changes what a library's method does within a task, and nowhere else."""

from collections.abc import Callable
from functools import partial, wraps
from typing import Any

from sennit.engine.turn import current_turn


def wrap_in_task(cls: type, name: str, wrapper: Callable[..., Any]) -> None:
    """Within a task, call `wrapper(turn, bound original, self, *arguments)` in its place."""
    original = getattr(cls, name)

    @wraps(original)
    def method(self: Any, /, *args: Any, **kwargs: Any) -> Any:
        if (turn := current_turn.get()) is None:
            return original(self, *args, **kwargs)
        return wrapper(turn, partial(original, self), self, *args, **kwargs)

    setattr(cls, name, method)
