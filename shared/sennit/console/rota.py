"""Shares one thread among callers, for work whose cost the caller chooses."""

import asyncio
from collections.abc import Callable
from weakref import WeakValueDictionary

from sennit.values.errors import BusyError

REST_PER_WORK = 4
MAX_BACKLOG = 50


class _Place(asyncio.Lock):
    backlog = 0


class Rota:
    """A caller has one place in the queue, so no backlog of theirs stands before another's work."""

    def __init__(self) -> None:
        self._thread = asyncio.Lock()
        self._places: WeakValueDictionary[str, _Place] = WeakValueDictionary()

    async def run(self, caller: str, work: Callable[[], str]) -> str:
        loop = asyncio.get_running_loop()
        place = self._places.setdefault(caller, _Place())
        if place.backlog >= MAX_BACKLOG:
            raise BusyError(f"{MAX_BACKLOG} of your requests wait already. Send this one later.")
        place.backlog += 1
        try:
            await place.acquire()
        finally:
            place.backlog -= 1
        began = None
        try:
            async with self._thread:
                began = loop.time()
                return await asyncio.to_thread(work)
        finally:
            # A busy thread slows the event loop too, through the GIL, so a caller must rest.
            worked_s = 0 if began is None else loop.time() - began
            loop.call_later(worked_s * REST_PER_WORK, place.release)
