"""Shares one worker thread fairly among callers, for work whose cost the caller chooses."""

import asyncio
from collections.abc import Callable
from weakref import WeakValueDictionary

from sennit.values.errors import BusyError

# After a job, its caller's next one waits this many times as long as the job took.
COOLDOWN_FACTOR = 4
MAX_BACKLOG = 50


class _CallerLock(asyncio.Lock):
    """Held while one of a caller's jobs is queued, running or cooling down."""

    backlog = 0


class FairQueue:
    """Runs blocking jobs one at a time, taking callers in turn.

    Each caller has at most one job in the shared queue, so one caller's backlog never delays
    another caller by more than one job.
    """

    def __init__(self) -> None:
        self._thread = asyncio.Lock()
        self._callers: WeakValueDictionary[str, _CallerLock] = WeakValueDictionary()

    async def run(self, caller: str, work: Callable[[], str]) -> str:
        loop = asyncio.get_running_loop()
        lock = self._callers.setdefault(caller, _CallerLock())
        if lock.backlog >= MAX_BACKLOG:
            raise BusyError(f"{MAX_BACKLOG} of your requests wait already. Send this one later.")
        lock.backlog += 1
        try:
            await lock.acquire()
        finally:
            lock.backlog -= 1
        began = None
        try:
            async with self._thread:
                began = loop.time()
                return await asyncio.to_thread(work)
        finally:
            # A busy thread also slows the event loop, through the GIL, so the thread must not
            # be kept busy by one caller.
            worked_s = 0 if began is None else loop.time() - began
            loop.call_later(worked_s * COOLDOWN_FACTOR, lock.release)
