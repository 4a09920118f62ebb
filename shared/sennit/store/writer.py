"""Writes tasks. Every change is one transaction that also appends its events."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import Any

import sqlalchemy as sa

from sennit.store import transitions
from sennit.store.database import Database
from sennit.store.decisions import decision_row
from sennit.store.feed import EventFeed
from sennit.store.jobs import Jobs, timer_of
from sennit.store.parts import Split, Splitter
from sennit.store.reader import FILE_JSON, TASK_ID, lock_task, read_task
from sennit.store.records import StepRecord, TaskRecord
from sennit.store.tables import decisions, events, files, parts, steps, tasks
from sennit.store.transitions import Transition
from sennit.telemetry.metrics import count_stored
from sennit.values.errors import UnavailableError
from sennit.values.results import ENDED, Event, File

BATCHES_AT_ONCE = 2
DELETED_AT_ONCE = 500

# A transition that also reads or writes other tables, in its transaction.
Change = Callable[[sa.Connection, TaskRecord], list[Event]]

_COLUMNS = (
    "state",
    "updated_at",
    "runner",
    "awaits_approver",
    "owes_cancels",
    "queued_at",
    "wakes_at",
)
# The statements of a usual request are built once; building costs more than running them.
_DROP_PARTS = parts.delete().where(parts.c.task_id == TASK_ID)
_UPDATE = tasks.update().where(tasks.c.id == TASK_ID)
_UPDATE_IF_MINE = _UPDATE.where(tasks.c.runner == sa.bindparam("mine"))


class _AlreadyStored(Exception):
    pass


class TaskWriter:
    """Stores new tasks and their transitions, and tells the feed of each."""

    def __init__(self, database: Database, feed: EventFeed, jobs: Jobs) -> None:
        # Each is called in the transaction that stores a task's result, and may add jobs.
        self.on_result: list[Callable[[sa.Connection, TaskRecord, Event], None]] = []
        self._database = database
        self._jobs = jobs
        self._feed = feed
        # Under load, text waits here and grows into larger batches, so that new tasks, steps and
        # endings do not queue behind hundreds of small writes.
        self.batches = asyncio.Semaphore(BATCHES_AT_ONCE)
        insert = database.insert
        self._add_task = insert(tasks).on_conflict_do_nothing().returning(tasks.c.id)
        self._add_steps = insert(steps).on_conflict_do_nothing()
        self._add_part = insert(parts).on_conflict_do_nothing()
        self._add_events = insert(events).on_conflict_do_nothing()
        self._add_decision = insert(decisions).on_conflict_do_nothing()
        self._put_file = insert(files).on_conflict_do_update(
            index_elements=files.primary_key, set_={"document": insert(files).excluded.document}
        )

    async def add(
        self,
        record: TaskRecord,
        attached: Sequence[File],
        place: Change,
        admit: Callable[[sa.Connection, TaskRecord], None],
    ) -> TaskRecord:
        """Store a new task as `place` leaves it, or return the one that has its id.

        `admit` may raise. It sees the new task in the table.
        """

        def work(connection: sa.Connection) -> list[Event]:
            opening = [Event(type="working"), *place(connection, record)]
            logged = _event_rows(record, opening)
            row = record.model_dump(include={"id", "context_id", "created_at"}) | _row(record)
            row["owner"] = record.caller.subject
            if not connection.execute(self._add_task, row).first():
                raise _AlreadyStored
            admit(connection, record)
            connection.execute(self._add_events, logged)
            for position, file in enumerate(attached):
                connection.execute(self._put_file, _file_row(record, position, file))
            return opening

        try:
            opening = await self._database.write(work)
        except _AlreadyStored:
            return await self._database.read(lambda connection: read_task(connection, record.id))
        self._feed.publish_first(record.id, opening)
        count_stored(opening)
        return record

    async def change(self, task_id: str, transition: Transition) -> TaskRecord:
        return await self.change_with(task_id, lambda _, record: transition(record))

    async def change_with(self, task_id: str, change: Change) -> TaskRecord:
        """Apply a change to the locked row. If it raises, nothing is written."""

        def work(connection: sa.Connection) -> tuple[TaskRecord, list[Event]]:
            record, in_parts = lock_task(connection, task_id)
            before, decided, timer = record.state, len(record.approvals), record.resume_at
            runner = record.runner
            new = change(connection, record)
            # Expiry and pruning count from the moment that a task stopped working.
            logged = _event_rows(record, new, touch=before == "working" or before != record.state)
            connection.execute(_UPDATE, _row(record) | {"task": task_id})
            # A run that keeps the task goes on adding to its parts.
            if in_parts and record.runner != runner:
                connection.execute(_DROP_PARTS, {"task": task_id})
            if logged:
                connection.execute(self._add_events, logged)
            for reply in record.approvals[decided:]:
                row = decision_row(record.decision_record(reply.decision))
                connection.execute(self._add_decision, row)
            self._follow_up(connection, record, new, new_timer=record.resume_at != timer)
            return record, new

        try:
            record, new = await self._database.write(work)
        finally:
            self._feed.publish(task_id)
        self._announce(record, new)
        return record

    def prepare(
        self,
        record: TaskRecord,
        runner: str | None,
        splitter: Splitter,
        new: list[Event],
        finished: Mapping[str, StepRecord],
        attached: Sequence[File] = (),
        sync: bool = True,
    ) -> Callable[[], Awaitable[bool]]:
        """Capture a running turn's record as it is now, and return the write of it.

        The write is safe to repeat. It gives False if the task is no longer this runner's.
        """
        logged = _event_rows(record, new)
        split = splitter.split(record)
        row = _row(record, split) | {"task": record.id, "mine": runner}
        done = [
            {"task_id": record.id, "key": key, "document": s.model_dump_json(exclude_defaults=True)}
            for key, s in finished.items()
        ]
        parks = record.resume_at is not None
        placed = [(record.kept[file.name].position, file) for file in attached]

        def work(connection: sa.Connection) -> bool:
            if not connection.execute(_UPDATE_IF_MINE, row).rowcount:
                return False
            if split.drops_parts:
                connection.execute(_DROP_PARTS, {"task": record.id})
            if split.new_part:
                connection.execute(self._add_part, split.new_part)
            if logged:
                connection.execute(self._add_events, logged)
            if done:
                connection.execute(self._add_steps, done)
            for position, file in placed:
                connection.execute(self._put_file, _file_row(record, position, file))
            self._follow_up(connection, record, new, new_timer=parks)
            return True

        async def write() -> bool:
            watch = self._feed.watch(record.id)
            try:
                written = await self._database.write(work, sync=sync)
            except UnavailableError as error:
                watch.stall(str(error))
                raise
            watch.stalled = ""
            splitter.confirm()
            if written and new:
                self._feed.publish(record.id, new)
            if written:
                self._announce(record, new)
            return written

        return write

    async def delete(self, task_ids: Sequence[str]) -> None:
        # One statement takes only so many values, and with SQLite it holds the event loop.
        for start in range(0, len(task_ids), DELETED_AT_ONCE):
            batch = task_ids[start : start + DELETED_AT_ONCE]
            for task_id in await self._database.delete(tasks, batch):
                self._feed.publish(task_id)
                self._feed.tell_others(task_id)

    async def prune(self, before: float, most: int) -> list[str]:
        old = sa.select(tasks.c.id).where(tasks.c.state.in_(ENDED), tasks.c.updated_at < before)
        return await self._database.delete(tasks, old.where(~tasks.c.owes_cancels).limit(most))

    def _follow_up(
        self, connection: sa.Connection, record: TaskRecord, new: list[Event], *, new_timer: bool
    ) -> None:
        if new_timer and (timer := timer_of(record)):
            self._jobs.add(connection, timer)
        for event in (event for event in new if event.result):
            for listener in self.on_result:
                listener(connection, record, event)

    def _announce(self, record: TaskRecord, new: list[Event]) -> None:
        count_stored(new)
        if new:
            self._feed.tell_others(record.id)
        if record.resume_at or (self.on_result and any(event.result for event in new)):
            self._jobs.wake()


def forget_steps(connection: sa.Connection, task_id: str, keys: Sequence[str]) -> None:
    connection.execute(steps.delete().where(steps.c.task_id == task_id, steps.c.key.in_(keys)))


def _row(record: TaskRecord, split: Split | None = None) -> dict[str, Any]:
    """The columns that change. With no `split`, the record is stored whole."""
    split = split or Split(record.model_dump_json())
    row = {name: getattr(record, name) for name in _COLUMNS}
    return row | {"document": split.document, "in_parts": split.in_parts}


def _file_row(record: TaskRecord, position: int, file: File) -> dict[str, Any]:
    return {
        "task_id": record.id,
        "position": position,
        "document": FILE_JSON.dump_json(file).decode(),
    }


def _event_rows(
    record: TaskRecord, new: list[Event], *, touch: bool = True
) -> list[dict[str, Any]]:
    transitions.stamp(record, new, touch=touch)
    return [{"task_id": record.id, "id": event.id, "document": event.to_json()} for event in new]
