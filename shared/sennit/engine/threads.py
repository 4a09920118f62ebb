"""The threads of tools and steps that block. None can be killed, so each is accounted for."""

import asyncio
import logging
import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, TypeVar

from sennit.engine.effects import Effect
from sennit.values.results import LateCall

T = TypeVar("T")

log = logging.getLogger(__name__)


@dataclass(eq=False)
class CallUnderWay:
    """A tool or step that has begun, and whose outcome is not yet stored."""

    effect: Effect
    key: str
    note: Callable[[str], None]
    # How many calls lie around it.
    depth: int = 0
    threads: list[Future[Any]] = field(default_factory=list)
    # Set when its work ends: whether that was without an error.
    succeeded: bool | None = None

    @property
    def has_threads(self) -> bool:
        return not all(thread.done() for thread in self.threads)

    def forget_ended_threads(self) -> None:
        self.threads = [thread for thread in self.threads if not thread.done()]

    def as_late_call(self) -> LateCall | None:
        """What is known of it now. None if it was stopped, as a coroutine can be."""
        call = LateCall(name=str(self.effect), key=self.key, state="unknown")
        begun = [thread for thread in self.threads if not thread.cancelled()]
        if self.has_threads:
            call.state = "running"
        elif self.succeeded is not None:
            call.state = "completed" if self.succeeded else "failed"
        elif not begun:
            # An MCP server may go on with a call although we have hung up.
            return call if self.effect.kind == "mcp" else None
        elif error := begun[-1].exception():
            call.state, call.error = "failed", type(error).__name__
        elif self.effect.blocks:
            # A coroutine's thread would be only a part of its work, of which the rest was cut off.
            call.state = "completed"
        return call


call_under_way: ContextVar[CallUnderWay | None] = ContextVar("call_under_way", default=None)


class ToolThreads(ThreadPoolExecutor):
    """The event loop's executor. Each tool has a pool, so one that hangs holds up no other."""

    def __init__(self, most: int) -> None:
        super().__init__(sys.maxsize)
        self._most = most
        self._pools: dict[Hashable, ThreadPoolExecutor] = defaultdict(
            lambda: ThreadPoolExecutor(most)
        )
        self._unfinished: Counter[Hashable] = Counter()

    def submit(self, fn: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        if (call := call_under_way.get()) is None:
            return super().submit(fn, *args, **kwargs)
        # By depth too, or a tool's calls could hold all the threads that those within them need.
        pool, loop = (call.effect.pool, call.depth), asyncio.get_running_loop()
        if self._unfinished[pool] == self._most:
            log.warning(
                "All %d threads of %s are busy (SENNIT_MAX_THREADS)", self._most, call.effect
            )
        if self._unfinished[pool] >= self._most:
            call.note(f"Waiting for a thread: {call.effect} has {self._most} that have not ended")
        thread = self._pools[pool].submit(fn, *args, **kwargs)
        self._unfinished[pool] += 1
        call.forget_ended_threads()
        call.threads.append(thread)

        def ended() -> None:
            self._unfinished[pool] -= 1

        thread.add_done_callback(lambda _: loop.call_soon_threadsafe(ended))
        return thread
