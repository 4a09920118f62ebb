"""Goes on with the tasks that have no run: those whose run was lost, and those that are due."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

import sqlalchemy as sa

from sennit.engine.dispatch.capacity import Capacity
from sennit.engine.dispatch.queue import Queue
from sennit.engine.dispatch.runs import Runs
from sennit.engine.turn import SupersededError
from sennit.store import transitions
from sennit.store.jobs import TURN, Job, timer_of
from sennit.store.records import TaskRecord
from sennit.store.task_store import TaskStore
from sennit.store.writer import Change
from sennit.telemetry import metrics
from sennit.values.errors import NotFoundError
from sennit.values.results import Event

log = logging.getLogger(__name__)


class Recovery:
    """`go_on` makes a change, and then sees to the task's next turn if it needs one."""

    def __init__(
        self,
        store: TaskStore,
        queue: Queue,
        runs: Runs,
        capacity: Capacity,
        go_on: Callable[[TaskRecord, Change], Awaitable[TaskRecord]],
        max_attempts: int,
        cancels_due: asyncio.Event,
    ) -> None:
        self._store = store
        self._queue = queue
        self._runs = runs
        self._capacity = capacity
        self._go_on = go_on
        self._max_attempts = max_attempts
        self._cancels_due = cancels_due

    async def at_start(self) -> None:
        """The runs that have no job, and the tasks that wait for mended code.

        With SQLite that is every run, and with PostgreSQL those from before there was a queue.
        """

        def has_no_job(connection: sa.Connection, runner: str) -> bool:
            return not self._queue.has_job(connection, runner)

        # The likeliest cause of the crashes first, so that it need not wait for the others.
        for record in sorted(await self._store.reader.begun(), key=lambda each: -each.attempts):
            with suppress(NotFoundError):
                if runner := record.runner or record.stopped_runner:
                    await self._recover(record, runner, partial(has_no_job, runner=runner))
                elif record.state == "working":
                    await self.wake(timer.key if (timer := timer_of(record)) else record.id)

    async def take_over(self, job: Job, runner: str) -> None:
        def reclaim(connection: sa.Connection) -> bool:
            return not self._runs.has(runner) and self._queue.reclaim(connection, runner)

        def requeue(connection: sa.Connection) -> None:
            if reclaim(connection) and job.kind != TURN:
                self._queue.add(connection, job)

        if job.kind == TURN:
            with suppress(NotFoundError):
                return await self._recover(await self._store.reader.get(job.key), runner, reclaim)
        return await self._store.database.write(requeue)

    async def wake(self, key: str) -> None:
        def wake(_: sa.Connection, record: TaskRecord) -> list[Event]:
            timer = timer_of(record)
            return transitions.wake(record) if timer and timer.key == key else []

        with suppress(NotFoundError):
            await self._go_on(await self._store.reader.get(key.partition(" ")[0]), wake)

    async def _recover(
        self, seen: TaskRecord, runner: str, is_lost: Callable[[sa.Connection], bool]
    ) -> None:
        """Go on with what that run left: a turn, late calls, or a task that it had yet to claim."""

        def recover(connection: sa.Connection, record: TaskRecord) -> list[Event]:
            if not is_lost(connection):
                raise SupersededError
            if runner in (record.runner, record.stopped_runner):
                return transitions.release(record, self._max_attempts)
            if record.queued_at:
                lane = self._capacity.lane_of(record)
                self._queue.add(connection, Job(TURN, record.id, lane.queue))
            return []

        with suppress(SupersededError):
            record = await self._go_on(seen, recover)
            if record.hop.recoveries > seen.hop.recoveries:
                metrics.recoveries.inc()
                log.info("Resuming task %s", record.id)
            if record.owes_cancels:
                self._cancels_due.set()
