"""Follows a task's events as they are stored."""

import asyncio
from collections import deque
from collections.abc import AsyncGenerator, Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any
from weakref import WeakValueDictionary

import sqlalchemy as sa

from sennit.store.database import Database
from sennit.store.reader import TASK_ID, no_such_task, read_task
from sennit.store.records import TaskRecord
from sennit.store.tables import events, tasks
from sennit.values.errors import UnavailableError
from sennit.values.results import Event
from sennit.values.waiting import wait_for_event

# A reader that falls further behind reads the table.
RECENT_EVENTS = 16
# How often a replica looks for what others wrote: where no notification tells it, and in case
# one was lost.
POLL_S, NOTIFIED_POLL_S = 0.2, 2
WAITING_POLL_S = 1
EVENTS_AT_ONCE = 200

_EVENTS = (
    sa.select(tasks.c.state, events.c.document)
    .outerjoin(events, (events.c.task_id == tasks.c.id) & (events.c.id > sa.bindparam("after")))
    .where(tasks.c.id == TASK_ID)
    .order_by(events.c.id)
    .limit(EVENTS_AT_ONCE)
)
_CHANGES = sa.select(tasks.c.id, tasks.c.updated_at).where(
    tasks.c.id == sa.any_(sa.bindparam("ids", type_=sa.ARRAY(sa.Text)))
)


class Watch:
    """Wakes one task's readers in this process, and keeps its newest events for them."""

    def __init__(self) -> None:
        self.changed = asyncio.Event()
        # Turns of the task that run in this process.
        self.writers = 0
        self.readers = 0
        # When the task had last changed, as of the last look at its row.
        self.changed_at: float | None = None
        # Why the last write of such a turn failed, until it succeeds.
        self.stalled = ""
        self._recent: deque[Event] = deque(maxlen=RECENT_EVENTS)

    def publish(self, events: Sequence[Event]) -> None:
        """With no events, what happened is unknown, and readers must read the table."""
        if not events or (self._recent and self._recent[-1].id + 1 != events[0].id):
            self._recent.clear()
        self._recent.extend(events)
        self._wake()

    def stall(self, reason: str) -> None:
        self.stalled = reason
        self._wake()

    def _wake(self) -> None:
        self.changed.set()
        self.changed = asyncio.Event()

    @property
    def is_settled(self) -> bool:
        return bool(self._recent) and self._recent[-1].type == "result"

    def since(self, after: int) -> tuple[list[Event], bool] | None:
        """The events after that id, and whether the task still works. None if that is unknown."""
        recent = self._recent
        if not recent or not recent[0].id - 1 <= after <= recent[-1].id:
            return None
        return [event for event in recent if event.id > after], not self.is_settled


class EventFeed:
    """Gives readers the events of tasks: from memory if they keep up, or else from the table."""

    def __init__(self, database: Database) -> None:
        # With replicas, the queue's connection carries the news between them, if it can.
        self.tell_others: Callable[[str], None] = lambda task_id: None
        self.hears_others: Callable[[], bool] = bool
        self._database = database
        self._watches: WeakValueDictionary[str, Watch] = WeakValueDictionary()
        # Keeps a new task's first events at hand for the readers that are about to come.
        self._newest: deque[Watch] = deque(maxlen=64)

    def watch(self, task_id: str) -> Watch:
        return self._watches.setdefault(task_id, Watch())

    def publish(self, task_id: str, new: Sequence[Event] = ()) -> None:
        if watch := self._watches.get(task_id):
            watch.publish(new)

    def publish_first(self, task_id: str, new: Sequence[Event]) -> None:
        self._newest.append(self.watch(task_id))
        self.publish(task_id, new)

    async def wait_for_turn(self, record: TaskRecord) -> None:
        """Returns once the task has ended or waits for a person."""
        async for _ in self.follow(record.id, record.last_event):
            pass

    def check_moving(self, task_id: str) -> None:
        """Raises while this process, or its turn of the task, waits for the database."""
        self._database.check_in_touch()
        if (watch := self._watches.get(task_id)) and watch.stalled and watch.writers:
            raise UnavailableError(watch.stalled)

    async def follow(
        self, task_id: str, after: int = 0, *, through_outages: bool = True
    ) -> AsyncGenerator[Event]:
        """The events after that id, until the task ends or waits for a person.

        Each reader keeps its own place in the table, so a slow one holds up nothing.
        """

        def read(connection: sa.Connection) -> Sequence[sa.Row[Any, Any]]:
            return connection.execute(_EVENTS, {"task": task_id, "after": after}).all()

        watch = self.watch(task_id)
        # Another replica may have written since this one did.
        must_read = self._database.shared
        while True:
            changed = watch.changed
            if not through_outages:
                self.check_moving(task_id)
            if not must_read and (known := watch.since(after)):
                new, working = known
            elif rows := await self._database.read(read):
                new = [Event.model_validate_json(each) for _, each in rows if each is not None]
                working = rows[0].state == "working"
            else:
                raise no_such_task(task_id)
            for event in new:
                after = event.id
                yield event
            if len(new) == EVENTS_AT_ONCE:
                continue
            if not working:
                return
            watch.readers += 1
            try:
                await changed.wait()
            finally:
                watch.readers -= 1
            must_read = False

    async def watch_others(self) -> None:
        """Wake the readers of tasks that other replicas write, with one query for all of them."""
        while self._database.shared:
            await asyncio.sleep(NOTIFIED_POLL_S if self.hears_others() else POLL_S)
            if self._database.is_cut_off():
                # Has those who can go to another replica do so.
                for watch in [*self._watches.values()]:
                    watch.stall(watch.stalled)
            read = {id: w for id, w in self._watches.items() if w.readers and not w.writers}
            try:
                changes = await self._changes([*read]) if read else {}
            except UnavailableError:
                # Each reader then meets the outage itself.
                changes = {}
            for task_id, watch in read.items():
                before, watch.changed_at = watch.changed_at, changes.get(task_id)
                if before is None or before != watch.changed_at:
                    watch.publish(())

    async def _changes(self, task_ids: list[str]) -> dict[str, float]:
        rows = await self._database.read(lambda c: c.execute(_CHANGES, {"ids": task_ids}).all())
        return {row.id: row.updated_at for row in rows}

    async def until(
        self, task_id: str, is_so: Callable[[TaskRecord], bool], poll_s: float = WAITING_POLL_S
    ) -> TaskRecord:
        """The record, once that is true of it. For changes that are made outside a turn."""
        watch = self.watch(task_id)
        while True:
            changed = watch.changed
            if is_so(record := await self._database.read(partial(read_task, task_id=task_id))):
                return record
            await wait_for_event(changed, poll_s if self._database.shared else None)

    @contextmanager
    def written_here(self, task_id: str) -> Iterator[None]:
        """While a turn runs in this process, its readers here need not poll."""
        watch = self.watch(task_id)
        watch.writers += 1
        try:
            yield
        finally:
            watch.writers -= 1
            if not watch.is_settled:
                watch.publish(())
