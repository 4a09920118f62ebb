"""Wakes a task's readers at the other replicas, where notifications get through."""

import asyncio
import uuid
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from sennit.engine.dispatch.link import Link
from sennit.store.feed import EventFeed
from sennit.values.errors import UnavailableError

GATHER_S = 0.02
# A notification holds 8,000 bytes.
IDS_AT_ONCE = 200


class Notices:
    """They are sent apart from the writes, since PostgreSQL commits those with one in turn.

    A notice names tasks and says only to look, so a lost or a false one does no harm.
    """

    def __init__(self, feed: EventFeed, in_thread: Callable[[Callable[[], None]], None]) -> None:
        self._feed = feed
        self._sender = uuid.uuid4().hex
        self._changed: set[str] = set()
        self._due = asyncio.Event()
        feed.tell_others = lambda task_id: in_thread(partial(self._note, task_id))

    def hear(self, payload: str) -> None:
        sender, *task_ids = payload.split(" ")
        for task_id in task_ids if sender != self._sender else ():
            self._service_loop.call_soon_threadsafe(self._feed.publish, task_id)

    async def send(self, link: Link, service_loop: asyncio.AbstractEventLoop) -> None:
        self._service_loop = service_loop
        self._feed.hears_others = lambda: bool(link.listens)
        while await self._due.wait():
            self._due.clear()
            changed, self._changed = [*self._changed], set()
            for first in range(0, len(changed) if link.listens else 0, IDS_AT_ONCE):
                with suppress(UnavailableError):
                    await link.notify(" ".join([self._sender, *changed[first:][:IDS_AT_ONCE]]))
            await asyncio.sleep(GATHER_S)

    def _note(self, task_id: str) -> None:
        self._changed.add(task_id)
        self._due.set()
