"""Decides where and when turns run, on either queue. A `Worker` runs them."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine, Sequence
from contextvars import copy_context
from functools import partial
from typing import Any, TypeVar

import sqlalchemy as sa

from sennit.engine.crash_points import CrashPoint, crash_point
from sennit.engine.dispatch.capacity import Capacity, Lane, Slot
from sennit.engine.dispatch.job_handlers import JobHandler, JobHandlers
from sennit.engine.dispatch.queue import Consumer, Queue
from sennit.engine.dispatch.recovery import Recovery
from sennit.engine.dispatch.runs import Run, Runs
from sennit.engine.lease import Claim
from sennit.engine.turn_saver import retry_through_outage
from sennit.engine.worker import Worker
from sennit.store import transitions
from sennit.store.jobs import TURN, WAKE, Job
from sennit.store.reader import count_queued
from sennit.store.records import TaskRecord
from sennit.store.task_store import TaskStore
from sennit.store.transitions import Transition
from sennit.store.writer import Change
from sennit.telemetry import metrics
from sennit.values import clock
from sennit.values.errors import BusyError, UnavailableError
from sennit.values.results import ENDED, Event, File
from sennit.values.settings import Settings

log = logging.getLogger(__name__)

WAKES_AT_ONCE = 4

T = TypeVar("T")


class Dispatcher:
    """Runs a turn here if there is room, and queues it if not."""

    def __init__(
        self,
        name: str,
        settings: Settings,
        store: TaskStore,
        queue: Queue,
        worker: Worker,
        cancels_due: asyncio.Event,
    ) -> None:
        self._name = name
        self._settings = settings
        self._store = store
        self._queue = queue
        self._cancels_due = cancels_due
        self._capacity = Capacity(settings, queue.wake)
        self._draining = False
        # A run outlives the request that started it, and takes none of its context.
        self._context = copy_context()
        self._spawned: set[asyncio.Task[Any]] = set()
        self._runs = runs = Runs(store, queue, worker, most := settings.max_attempts)
        self._recovery = Recovery(
            store, queue, runs, self._capacity, self._go_on, most, cancels_due
        )
        self._handlers = JobHandlers(store.database, queue)
        self.handle(WAKE, self._recovery.wake, WAKES_AT_ONCE)
        metrics.running.set_function(lambda: self._capacity.running)

    def handle(self, kind: str, handler: JobHandler, at_once: int) -> None:
        """Run the jobs of this kind, which is also their queue's name. It gets each one's key."""
        self._handlers.add(kind, handler, at_once)

    async def start(self, record: TaskRecord, files: list[File]) -> TaskRecord:
        """Store a new task and see to its first turn, or return the task that has its id."""
        self._store.feed.check_moving(record.id)
        add = partial(self._store.writer.add, record, files, admit=self._admit)
        return await self._dispatch(record, add, "accepted", files)

    async def resume(self, record: TaskRecord, change: Change) -> TaskRecord:
        """Make a change that sets the task working again, and see to its next turn."""
        self._refuse_if_draining()
        return await self._go_on(record, change, "replied")

    async def cancel(self, task_id: str, transition: Transition) -> TaskRecord:
        """Apply a transition that may end the task. If it does, stop the turn and its children."""

        def change(connection: sa.Connection, record: TaskRecord) -> list[Event]:
            events = transition(record)
            if events and record.stopped_runner:
                self._queue.abort(connection, record.stopped_runner)
            return events

        record = await self._store.writer.change_with(task_id, change)
        if record.state in ENDED:
            self._runs.interrupt(record.stopped_runner or "")
            self._cancels_due.set()
        return record

    async def watch(self) -> None:
        """Look after the tasks that no request brings here, until cancelled."""
        consumer = Consumer(
            reserve=self._reserve,
            run=self._run,
            is_running=self._runs.has,
            interrupt=self._runs.interrupt,
            recheck=self._runs.recheck,
            take_over=self._recovery.take_over,
        )
        at_start = retry_through_outage(self._recovery.at_start)
        await asyncio.gather(self._queue.serve(consumer), at_start)

    async def check_ready(self) -> None:
        if not self._queue.lease.is_held:
            raise UnavailableError(f"{self._name} has no heartbeat in its database yet.")

    async def drain(self) -> None:
        """Take no new turn, and give those under way some time to finish."""
        self._draining = True
        until = clock.monotonic() + self._settings.drain_s
        while self._spawned:
            if clock.monotonic() >= until:
                log.info("%d tasks will resume after a restart", self._capacity.running)
                if ended := [turn.record.id for turn in self._runs.turns if turn.stopped.done()]:
                    log.warning("Calls of these ended tasks are cut off: %s", ", ".join(ended))
                return
            await asyncio.sleep(0.05)

    def _reserve(self, queues: Sequence[str]) -> Slot | None:
        if self._draining:
            return None
        lanes = [*filter(None, map(Lane.named, queues))]
        return self._handlers.reserve(queues) or self._capacity.for_next(lanes)

    def _run(self, job: Job, runner: str, slot: Slot) -> asyncio.Future[None]:
        if job.kind != TURN:
            return self._spawn(self._handlers.run(job, slot))
        self._runs.add(run := Run(slot, Claim(self._queue.lease)), runner)
        return self._spawn(self._runs.run(run, job.key))

    async def _go_on(
        self, record: TaskRecord, change: Change, point: CrashPoint | None = None
    ) -> TaskRecord:
        def write(place: Change) -> Awaitable[TaskRecord]:
            return self._store.writer.change_with(
                record.id, lambda link, now: change(link, now) + place(link, now)
            )

        return await self._dispatch(record, write, point)

    async def _dispatch(
        self,
        record: TaskRecord,
        write: Callable[[Change], Awaitable[TaskRecord]],
        point: CrashPoint | None,
        files: list[File] | None = None,
    ) -> TaskRecord:
        """Make the write, and in its transaction claim the task or queue it, if it needs either."""
        lane, lease = self._capacity.lane_of(record), self._queue.lease
        job = Job(TURN, record.id, lane.queue)
        slot = self._capacity.for_arrival(lane) if lease.is_held and not self._draining else None
        run = slot and Run(slot, Claim(lease))

        def place(connection: sa.Connection, record: TaskRecord) -> list[Event]:
            if not record.needs_placing:
                return []
            if not run:
                self._queue.add(connection, job)
                return transitions.enqueue(record)
            self._runs.add(run, self._queue.take(connection, job))
            return transitions.claim(record, run.runner)

        async def dispatch() -> TaskRecord:
            stored = None
            try:
                stored = await write(place)
            finally:
                if run and not (stored and run.runner and stored.runner == run.runner):
                    self._runs.forget(run)
            if stored.queued_at:
                self._capacity.now_waits(lane)
                self._queue.wake()
            if point and (stored is record or files is None):
                crash_point(point)
            if run and self._runs.has(run.runner):
                own_copy = TaskRecord.model_validate_json(stored.model_dump_json())
                turn = self._spawn(self._runs.run(run, record.id, own_copy, files))
                self._queue.track(job, run.runner, turn)
            return stored

        # A client that leaves must not come between the write and the run.
        return await asyncio.shield(self._spawn(dispatch()))

    def _admit(self, connection: sa.Connection, record: TaskRecord) -> None:
        self._refuse_if_draining()
        most = self._settings.max_queued
        if record.queued_at and count_queued(connection, record.caller.subject) > most:
            raise BusyError(
                f"You already have {most:,} tasks in the queue of {self._name}. Try again once "
                "some have run, add a replica, or raise SENNIT_MAX_QUEUED."
            )

    def _refuse_if_draining(self) -> None:
        if self._draining:
            raise UnavailableError(f"{self._name} is stopping. Try again in a moment.")

    def _spawn(self, work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        task = asyncio.create_task(work, context=self._context.copy())
        self._spawned.add(task)
        task.add_done_callback(self._spawned.discard)
        return task
