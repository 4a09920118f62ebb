"""The moments at which a test's harness can crash a service. Without one, they do nothing."""

from collections.abc import Callable
from contextvars import ContextVar
from typing import Literal

CrashPoint = Literal[
    "accepted", "replied", "before-step", "before-save", "after-step", "before-end"
]

crash_hook: ContextVar[Callable[[CrashPoint, str], None]] = ContextVar("crash_hook")


def crash_point(point: CrashPoint, step_key: str = "") -> None:
    if hook := crash_hook.get(None):
        hook(point, step_key)
