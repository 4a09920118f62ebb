"""Writes tasks. Every change is one transaction that also appends its events."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping, Sequence
from importlib import import_module
from typing import Any

import sqlalchemy as sa

from sennit.store import transitions
from sennit.store.database import Database
from sennit.store.decisions import decision_row
from sennit.store.feed import EventFeed
from sennit.store.reader import DOCUMENT, FILE_JSON, TASK_ID, read_task
from sennit.store.records import StepRecord, TaskRecord
from sennit.store.tables import decisions, events, files, steps, tasks
from sennit.store.transitions import Transition
from sennit.telemetry.metrics import count_stored
from sennit.values.errors import UnavailableError
from sennit.values.results import ENDED, Event, File

BATCHES_AT_ONCE = 2

# The statements of a usual request are built once; building costs more than running them.
_LOCKED = DOCUMENT.with_for_update()
_UPDATE = tasks.update().where(tasks.c.id == TASK_ID)
_UPDATE_IF_MINE = _UPDATE.where(tasks.c.runner == sa.bindparam("mine"))
_RUNNING = sa.select(sa.func.count()).where(
    tasks.c.owner == sa.bindparam("owner"), tasks.c.state == "working"
)


class TaskWriter:
    """Stores new tasks and their transitions, and tells the feed of each."""

    def __init__(self, database: Database, feed: EventFeed) -> None:
        self._database = database
        self._feed = feed
        # Under load, text waits here and grows into larger batches, so that new tasks, steps and
        # endings do not queue behind hundreds of small writes.
        self.batches = asyncio.Semaphore(BATCHES_AT_ONCE)
        insert = import_module(f"sqlalchemy.dialects.{database.engine.name}").insert
        self._add_task = insert(tasks).on_conflict_do_nothing().returning(tasks.c.id)
        self._add_steps = insert(steps).on_conflict_do_nothing()
        self._add_events = insert(events).on_conflict_do_nothing()
        self._add_decision = insert(decisions).on_conflict_do_nothing()
        self._put_file = insert(files).on_conflict_do_update(
            index_elements=files.primary_key, set_={"document": insert(files).excluded.document}
        )

    async def add(
        self, record: TaskRecord, attached: Sequence[File], admit: Callable[[int], None]
    ) -> TaskRecord:
        """Store a new task, or return the one that has its id.

        `admit` gets the number of the owner's running tasks, this one included, and may raise.
        """
        opening = [Event(type="working")]
        logged = _event_rows(record, opening)
        row = record.model_dump(include={"id", "context_id", "created_at"}) | _row(record)
        row["owner"] = record.caller.subject

        def work(connection: sa.Connection) -> TaskRecord:
            if not connection.execute(self._add_task, row).first():
                return read_task(connection, record.id)
            admit(connection.execute(_RUNNING, {"owner": record.caller.subject}).scalar_one())
            connection.execute(self._add_events, logged)
            for position, file in enumerate(attached):
                connection.execute(self._put_file, _file_row(record, position, file))
            return record

        stored = await self._database.write(work)
        if stored is record:
            self._feed.publish_first(record.id, opening)
            count_stored(opening)
        return stored

    async def change(self, task_id: str, transition: Transition) -> TaskRecord:
        """Apply a transition to the locked row. If it raises, nothing is written."""

        def work(connection: sa.Connection) -> tuple[TaskRecord, list[Event]]:
            record = read_task(connection, task_id, _LOCKED)
            before, decided = record.state, len(record.approvals)
            new = transition(record)
            # Expiry and pruning count from the moment that a task stopped working.
            logged = _event_rows(record, new, touch=before == "working" or before != record.state)
            connection.execute(_UPDATE, _row(record) | {"task": task_id})
            if logged:
                connection.execute(self._add_events, logged)
            for reply in record.approvals[decided:]:
                row = decision_row(record.decision_record(reply.decision))
                connection.execute(self._add_decision, row)
            return record, new

        try:
            record, new = await self._database.write(work)
        finally:
            self._feed.publish(task_id)
        count_stored(new)
        return record

    def prepare(
        self,
        record: TaskRecord,
        runner: str | None,
        new: list[Event],
        finished: Mapping[str, StepRecord],
        attached: Sequence[File] = (),
        sync: bool = True,
    ) -> Callable[[], Awaitable[bool]]:
        """Capture a running turn's record as it is now, and return the write of it.

        The write is safe to repeat. It gives False if the task is no longer this runner's.
        """
        logged = _event_rows(record, new)
        row = _row(record) | {"task": record.id, "mine": runner}
        done = [
            {"task_id": record.id, "key": key, "document": s.model_dump_json(exclude_defaults=True)}
            for key, s in finished.items()
        ]
        placed = [(record.kept[file.name].position, file) for file in attached]

        def work(connection: sa.Connection) -> bool:
            if not connection.execute(_UPDATE_IF_MINE, row).rowcount:
                return False
            if logged:
                connection.execute(self._add_events, logged)
            if done:
                connection.execute(self._add_steps, done)
            for position, file in placed:
                connection.execute(self._put_file, _file_row(record, position, file))
            return True

        async def write() -> bool:
            watch = self._feed.watch(record.id)
            try:
                written = await self._database.write(work, sync=sync)
            except UnavailableError as error:
                watch.stall(str(error))
                raise
            watch.stalled = ""
            if written and new:
                self._feed.publish(record.id, new)
                count_stored(new)
            return written

        return write

    async def delete(self, task_ids: Sequence[str]) -> None:
        for task_id in await self._database.delete(tasks, task_ids):
            self._feed.publish(task_id)

    async def prune(self, before: float, most: int) -> list[str]:
        old = sa.select(tasks.c.id).where(tasks.c.state.in_(ENDED), tasks.c.updated_at < before)
        return await self._database.delete(tasks, old.where(~tasks.c.owes_cancels).limit(most))


def _row(record: TaskRecord) -> dict[str, Any]:
    """The columns that change."""
    names = ("state", "updated_at", "runner", "awaits_approver", "owes_cancels")
    return {name: getattr(record, name) for name in names} | {"document": record.model_dump_json()}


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
