"""The time as tasks see it: the system's, unless a test's harness has moved it ahead."""

import time
from collections.abc import Callable
from contextvars import ContextVar
from datetime import UTC, datetime

# Gives the seconds that the clock is ahead by.
ahead: ContextVar[Callable[[], float]] = ContextVar("ahead", default=float)


def now() -> float:
    return time.time() + ahead.get()()


def utc_now() -> datetime:
    return datetime.fromtimestamp(now(), UTC)


def monotonic() -> float:
    return time.monotonic() + ahead.get()()
