"""A turn's steps all run on its service's event loop, whichever thread asks for them."""

import asyncio
import logging
import os
import sys
import threading
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar
from weakref import WeakSet

from sennit.values.errors import BrokenError

log = logging.getLogger(__name__)

T = TypeVar("T")

# How long the turn's own code may keep the loop from a thread that it waits for.
BLOCKED_S = 10
_WAITING = threading.Condition.wait.__code__


class TurnLoop:
    """Carries work from other threads' event loops to the turn's, and cancels it with the turn."""

    def __init__(self, on_deadlock: Callable[[], None]) -> None:
        self.thread = threading.get_ident()
        # The asyncio tasks that the turn's code has begun.
        self.tasks: WeakSet[asyncio.Task[Any]] = WeakSet()
        self.has_guests = False
        self._loop = asyncio.get_running_loop()
        self._process = os.getpid()
        self._on_deadlock = on_deadlock
        self._guests: set[asyncio.Task[Any]] = set()
        self._at_work: list[asyncio.Task[Any]] = []
        self._closed = False

    async def run(self, work: Callable[[], Awaitable[T]]) -> T:
        if os.getpid() != self._process:
            raise BrokenError("A task's calls cannot be made in a forked process. Use a thread.")
        if self._closed:
            if threading.get_ident() != self.thread:
                log.info("A thread's call was not made, since its task has ended or waits")
            raise asyncio.CancelledError
        if threading.get_ident() == self.thread:
            return await work()
        self.has_guests, began = True, threading.Event()

        async def guest() -> T:
            began.set()
            task = asyncio.current_task()
            assert task is not None
            self._guests.add(task)
            task.add_done_callback(self._guests.discard)
            return await self.run(work)

        outcome = asyncio.wrap_future(asyncio.run_coroutine_threadsafe(guest(), self._loop))
        try:
            while not (await asyncio.wait([outcome], timeout=BLOCKED_S))[0]:
                if not began.is_set() and self._waits_for_a_thread():
                    self.call(self._on_deadlock)
                    raise asyncio.CancelledError
            return outcome.result()
        finally:
            outcome.cancel()

    def call(self, callback: Callable[[], None]) -> None:
        """Call it now, or from another thread, as soon as the loop can."""
        if threading.get_ident() == self.thread:
            callback()
        elif not self._closed:
            self._loop.call_soon_threadsafe(callback)

    def is_guest(self, task: object) -> bool:
        return task in self._guests

    def close(self) -> None:
        self._closed = True
        for guest in self._guests:
            guest.cancel()

    @contextmanager
    def at_work(self) -> Iterator[None]:
        task = asyncio.current_task()
        assert task is not None
        self._at_work.append(task)
        try:
            yield
        finally:
            self._at_work.remove(task)

    def cancel_strays(self) -> None:
        """Stop the steps of asyncio tasks that the handler began and did not wait for."""
        for task in self._at_work:
            if not task.cancelling():
                task.cancel()

    def _waits_for_a_thread(self) -> bool:
        frame = sys._current_frames().get(self.thread)
        is_ours = asyncio.current_task(self._loop) in self.tasks
        return is_ours and frame is not None and frame.f_code is _WAITING
