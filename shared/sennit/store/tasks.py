"""Reads and writes tasks. Every change is one transaction that also appends its events."""

import asyncio
import time
from collections import deque
from collections.abc import AsyncGenerator, Awaitable, Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from importlib import import_module
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

import sqlalchemy as sa
from pydantic import TypeAdapter

from sennit.errors import NotFoundError, UnavailableError
from sennit.results import ENDED, Event, File
from sennit.store.database import Database
from sennit.store.decisions import decision_row
from sennit.store.query import Query
from sennit.store.records import Step, TaskRecord
from sennit.store.tables import decisions, events, files, steps, tasks
from sennit.store.watch import Watch
from sennit.telemetry.metrics import count_stored

Change = Callable[[TaskRecord], list[Event]]

# How often a reader looks for what another replica wrote. Local writers wake it at once.
POLL_S = 0.2
WAITING_POLL_S = 1
EVENTS_AT_ONCE = 200
BATCHES_AT_ONCE = 2

# The statements of a usual request are built once; building costs more than running them.
_ID = sa.bindparam("task", type_=sa.Text)
_DOCUMENT = sa.select(tasks.c.document).where(tasks.c.id == _ID)
_LOCKED = _DOCUMENT.with_for_update()
_UPDATE = tasks.update().where(tasks.c.id == _ID)
_UPDATE_IF_MINE = _UPDATE.where(tasks.c.runner == sa.bindparam("mine"))
_EVENTS = (
    sa.select(tasks.c.state, events.c.document)
    .outerjoin(events, (events.c.task_id == tasks.c.id) & (events.c.id > sa.bindparam("after")))
    .where(tasks.c.id == _ID)
    .order_by(events.c.id)
    .limit(EVENTS_AT_ONCE)
)
_RUNNING = sa.select(sa.func.count()).where(
    tasks.c.owner == sa.bindparam("owner"), tasks.c.state == "working"
)
_WORKING = sa.select(tasks.c.id, tasks.c.runner, tasks.c.updated_at).where(
    tasks.c.state == "working"
)
_EARLIER = (
    sa.select(tasks.c.document)
    .where(tasks.c.owner == sa.bindparam("owner"), tasks.c.context_id == sa.bindparam("context"))
    .where(tasks.c.created_at < sa.bindparam("before"))
    .order_by(tasks.c.created_at.desc())
    .limit(sa.bindparam("most"))
)
_STEPS = sa.select(steps.c.key, steps.c.document).where(steps.c.task_id == _ID)
_FILES = sa.select(files.c.document).where(files.c.task_id == _ID)
_SENT_FILES = _FILES.where(files.c.position >= 0).order_by(files.c.position)
_FILE = TypeAdapter(File)


class Working(NamedTuple):
    id: str
    runner: str | None
    updated_at: float


class TaskStore:
    def __init__(self, database: Database) -> None:
        self.database = database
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
        self._watches: WeakValueDictionary[str, Watch] = WeakValueDictionary()
        # Keeps a new task's first events at hand for the readers that are about to come.
        self._newest: deque[Watch] = deque(maxlen=64)

    async def add(
        self, record: TaskRecord, attached: Sequence[File], admit: Callable[[int], None]
    ) -> TaskRecord:
        """Store a new task, or return the one that has its id.

        `admit` gets the number of the owner's running tasks, this one included, and may raise.
        """
        opening = [Event(type="working")]
        logged = _numbered(record, opening)

        def work(connection: sa.Connection) -> TaskRecord:
            if not connection.execute(self._add_task, _row(record)).first():
                return _one(connection, _DOCUMENT, record.id)
            admit(connection.execute(_RUNNING, {"owner": record.caller.subject}).scalar_one())
            connection.execute(self._add_events, logged)
            for position, file in enumerate(attached):
                connection.execute(self._put_file, _file_row(record, position, file))
            return record

        stored = await self.database.write(work)
        if stored is record:
            self._newest.append(self._watches.setdefault(record.id, Watch()))
            self._ring(record.id, opening)
            count_stored(opening)
        return stored

    async def change(self, task_id: str, change: Change) -> TaskRecord:
        """Apply `change` to the locked row. If it raises, nothing is written."""

        def work(connection: sa.Connection) -> tuple[TaskRecord, list[Event]]:
            record = _one(connection, _LOCKED, task_id)
            before, decided = record.state, len(record.approvals)
            logged = _numbered(record, new := change(record))
            # Expiry and pruning count from the moment that a task stopped working.
            if before == "working" or before != record.state:
                record.updated_at = time.time()
            connection.execute(_UPDATE, _changed(record))
            if logged:
                connection.execute(self._add_events, logged)
            for reply in record.approvals[decided:]:
                row = decision_row(record.on_record(reply.decision))
                connection.execute(self._add_decision, row)
            return record, new

        try:
            record, new = await self.database.write(work)
        finally:
            self._ring(task_id)
        count_stored(new)
        return record

    def prepare(
        self,
        record: TaskRecord,
        runner: str | None,
        new: list[Event],
        finished: Mapping[str, Step],
        attached: Sequence[File] = (),
        sync: bool = True,
    ) -> Callable[[], Awaitable[bool]]:
        """A running turn's write of the record as it is now, which needs no read.

        The write is safe to repeat. It gives False if the task is no longer this runner's.
        """
        logged = _numbered(record, new)
        record.updated_at = time.time()
        row = _changed(record) | {"mine": runner}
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
            watch = self._watches.setdefault(record.id, Watch())
            try:
                written = await self.database.write(work, sync=sync)
            except UnavailableError as error:
                watch.stall(str(error))
                raise
            watch.stalled = ""
            if written and new:
                self._ring(record.id, new)
                count_stored(new)
            return written

        return write

    async def get(self, task_id: str) -> TaskRecord:
        return await self.database.read(lambda connection: _one(connection, _DOCUMENT, task_id))

    async def load(self, task_id: str) -> tuple[dict[str, Step], list[File]]:
        """What a turn needs beside the record: the finished steps and the files."""

        def work(connection: sa.Connection) -> tuple[dict[str, Step], list[File]]:
            task = {"task": task_id}
            finished = connection.execute(_STEPS, task).all()
            return (
                {key: Step.model_validate_json(document) for key, document in finished},
                [_FILE.validate_json(each) for each in connection.scalars(_SENT_FILES, task)],
            )

        return await self.database.read(work)

    async def attached(self, record: TaskRecord, name: str | None = None) -> list[File]:
        """The files that the task returned, or the one with this name, as they are now."""
        wanted = [kept.position for key, kept in record.kept.items() if name in (None, key)]
        if not wanted:
            return []
        statement = _FILES.where(files.c.position.in_(wanted)).order_by(files.c.position.desc())

        def work(connection: sa.Connection) -> list[File]:
            return list(
                map(_FILE.validate_json, connection.scalars(statement, {"task": record.id}))
            )

        return await self.database.read(work)

    async def find(self, query: Query, limit: int | None = None) -> list[TaskRecord]:
        newest_first = (tasks.c.updated_at.desc(), tasks.c.id.desc())
        statement = sa.select(tasks.c.document).where(*query.conditions()).order_by(*newest_first)
        return await self._records(statement.limit(limit), {})

    async def ids(self, query: Query) -> Sequence[str]:
        statement = sa.select(tasks.c.id).where(*query.conditions())
        return await self.database.read(lambda connection: connection.scalars(statement).all())

    async def working(self) -> list[Working]:
        return await self.database.read(lambda link: [*map(Working._make, link.execute(_WORKING))])

    async def runners(self, task_ids: Sequence[str]) -> dict[str, str | None]:
        """The run that may write to each of these tasks."""
        statement = sa.select(tasks.c.id, tasks.c.runner).where(tasks.c.id.in_(task_ids))
        rows = await self.database.read(lambda connection: connection.execute(statement).all())
        return {row.id: row.runner for row in rows}

    async def count(self, query: Query) -> int:
        statement = sa.select(sa.func.count()).select_from(tasks).where(*query.conditions())
        return await self.database.read(lambda link: link.execute(statement).scalar_one())

    async def earlier(self, record: TaskRecord, most: int) -> list[TaskRecord]:
        """The tasks that came before this one in its conversation, oldest first."""
        where = {"owner": record.caller.subject, "context": record.context_id}
        found = await self._records(_EARLIER, where | {"before": record.created_at, "most": most})
        return found[::-1]

    async def delete(self, task_ids: Sequence[str]) -> None:
        for task_id in await self.database.delete(tasks, task_ids):
            self._ring(task_id)

    async def prune(self, before: float, most: int) -> list[str]:
        old = sa.select(tasks.c.id).where(tasks.c.state.in_(ENDED), tasks.c.updated_at < before)
        return await self.database.delete(tasks, old.where(~tasks.c.owes_cancels).limit(most))

    def check_moving(self, task_id: str) -> None:
        """Raises while a turn of the task, in this process, waits for the database."""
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

        watch = self._watches.setdefault(task_id, Watch())
        # Another replica may have written since this one did.
        look = self.database.shared
        while True:
            bell = watch.bell
            if not through_outages:
                self.check_moving(task_id)
            if not look and (known := watch.since(after)):
                new, working = known
            elif rows := await self.database.read(read):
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
            elsewhere = self.database.shared and not watch.writers
            with suppress(TimeoutError):
                async with asyncio.timeout(POLL_S if elsewhere else None):
                    await bell.wait()
            look = not bell.is_set()

    async def until(
        self, task_id: str, is_so: Callable[[TaskRecord], bool], poll_s: float = WAITING_POLL_S
    ) -> TaskRecord:
        """The record, once a change that no turn makes has made that true of it."""
        watch = self._watches.setdefault(task_id, Watch())
        while True:
            bell = watch.bell
            if is_so(record := await self.get(task_id)):
                return record
            with suppress(TimeoutError):
                async with asyncio.timeout(poll_s if self.database.shared else None):
                    await bell.wait()

    @contextmanager
    def written_here(self, task_id: str) -> Iterator[None]:
        """While a turn runs in this process, its readers here need not poll."""
        watch = self._watches.setdefault(task_id, Watch())
        watch.writers += 1
        try:
            yield
        finally:
            watch.writers -= 1
            if not watch.is_settled:
                watch.ring(())

    async def _records(self, statement: sa.Select[Any], values: dict[str, Any]) -> list[TaskRecord]:
        documents = await self.database.read(lambda link: link.scalars(statement, values).all())
        return [TaskRecord.model_validate_json(document) for document in documents]

    def _ring(self, task_id: str, new: Sequence[Event] = ()) -> None:
        if watch := self._watches.get(task_id):
            watch.ring(new)


def no_such_task(task_id: str) -> NotFoundError:
    return NotFoundError(f"There is no task {task_id[:80]!r}. `sennit tasks` lists yours.")


def _one(connection: sa.Connection, statement: sa.Select[Any], task_id: str) -> TaskRecord:
    # PostgreSQL refuses even to look for text with a NUL in it.
    document = connection.scalar(statement, {"task": task_id}) if task_id.isprintable() else None
    if document is None:
        raise no_such_task(task_id)
    return TaskRecord.model_validate_json(document)


def _changed(record: TaskRecord) -> dict[str, Any]:
    row = _row(record)
    changing = ("state", "updated_at", "runner", "awaits_approver", "owes_cancels", "document")
    return {"task": record.id} | {name: row[name] for name in changing}


def _row(record: TaskRecord) -> dict[str, Any]:
    return {
        "id": record.id,
        "owner": record.caller.subject,
        "context_id": record.context_id,
        "state": record.state,
        "created_at": record.created_at,
        "updated_at": record.updated_at,
        "runner": record.runner,
        "awaits_approver": record.awaits_approver,
        "owes_cancels": record.owes_cancels,
        "document": record.model_dump_json(),
    }


def _file_row(record: TaskRecord, position: int, file: File) -> dict[str, Any]:
    return {"task_id": record.id, "position": position, "document": _FILE.dump_json(file).decode()}


def _numbered(record: TaskRecord, new: list[Event]) -> list[dict[str, Any]]:
    for event in new:
        event.id = record.last_event = record.last_event + 1
        event.at = time.time()
    return [{"task_id": record.id, "id": event.id, "document": event.to_json()} for event in new]
