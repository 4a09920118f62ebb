"""Decides where and when turns run, on either queue. A `Worker` runs them."""

import asyncio
import logging
from collections import Counter
from collections.abc import Awaitable, Callable, Coroutine, Sequence
from contextlib import suppress
from contextvars import copy_context
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

import sqlalchemy as sa

from sennit.engine.crash_points import CrashPoint, crash_point
from sennit.engine.dispatch.capacity import Capacity, Lane, Slot
from sennit.engine.dispatch.queue import Queue
from sennit.engine.lease import Claim
from sennit.engine.turn import SupersededError, Turn
from sennit.engine.turn_saver import retry_through_outage
from sennit.engine.worker import Worker
from sennit.store import transitions
from sennit.store.jobs import TURN, WAKE, Job, timer_of
from sennit.store.reader import count_queued
from sennit.store.records import StepRecord, TaskRecord
from sennit.store.task_store import TaskStore
from sennit.store.transitions import Transition
from sennit.store.writer import Change
from sennit.telemetry import metrics
from sennit.values import clock
from sennit.values.errors import BusyError, NotFoundError, SennitError, UnavailableError
from sennit.values.results import ENDED, Event, Failure, File
from sennit.values.settings import Settings

log = logging.getLogger(__name__)

WAKES_AT_ONCE = 4
# After a job's handler has raised.
JOB_RETRY_S = 60

T = TypeVar("T")
JobHandler = Callable[[str], Awaitable[None]]


@dataclass(eq=False)
class _Run:
    """One run of a turn, from just before the write that claims its task."""

    slot: Slot
    claim: Claim
    runner: str = ""
    turn: Turn | None = None
    interrupted: bool = False


class Dispatcher:
    """Runs a turn here if there is room, and queues it if not. It is the queue's `Consumer`."""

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
        self._worker = worker
        self._cancels_due = cancels_due
        self._capacity = Capacity(settings, queue.wake)
        self._draining = False
        # A run outlives the request that started it, and takes none of its context.
        self._context = copy_context()
        self._runs: dict[str, _Run] = {}
        self._spawned: set[asyncio.Task[Any]] = set()
        self._handlers: dict[str, tuple[JobHandler, int]] = {}
        self._handling: Counter[str] = Counter()
        self.handle(WAKE, self._wake, WAKES_AT_ONCE)
        metrics.running.set_function(lambda: self._capacity.running)

    def handle(self, kind: str, handler: JobHandler, at_once: int) -> None:
        """Run the jobs of this kind, which is also their queue's name. It gets each one's key."""
        self._handlers[kind] = handler, at_once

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
            self.interrupt(record.stopped_runner or "")
            self._cancels_due.set()
        return record

    async def watch(self) -> None:
        """Look after the tasks that no request brings here, until cancelled."""
        await asyncio.gather(self._queue.serve(self), _patiently(self._recover_jobless))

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
                turns = (run.turn for run in [*self._runs.values()] if run.turn)
                if ended := [turn.record.id for turn in turns if turn.stopped.done()]:
                    log.warning("Calls of these ended tasks are cut off: %s", ", ".join(ended))
                return
            await asyncio.sleep(0.05)

    # What the queue calls.

    def reserve(self, queues: Sequence[str]) -> Slot | None:
        if self._draining:
            return None
        for kind in queues:
            if kind in self._handlers and self._handling[kind] < self._handlers[kind][1]:
                self._handling[kind] += 1
                return Slot(kind, partial(self._free, kind))
        return self._capacity.for_next([*filter(None, map(Lane.named, queues))])

    def run(self, job: Job, runner: str, slot: Slot) -> asyncio.Future[None]:
        if job.kind != TURN:
            return self._spawn(self._run_job(job, slot))
        run = self._runs[runner] = _Run(slot, Claim(self._queue.lease), runner)
        return self._spawn(self._run_turn(job.key, run))

    def is_running(self, runner: str) -> bool:
        return runner in self._runs

    def interrupt(self, runner: str) -> None:
        if run := self._runs.get(runner):
            run.interrupted = True
            if run.turn:
                run.turn.supersede()

    def recheck(self) -> None:
        for run in [*self._runs.values()]:
            if run.turn:
                run.turn.saver.save_soon()

    async def take_over(self, job: Job, runner: str) -> None:
        def reclaim(connection: sa.Connection) -> bool:
            return not self.is_running(runner) and self._queue.reclaim(connection, runner)

        def requeue(connection: sa.Connection) -> None:
            if reclaim(connection) and job.kind != TURN:
                self._queue.add(connection, job)

        if job.kind == TURN:
            with suppress(NotFoundError):
                return await self._recover(job.key, runner, reclaim)
        return await self._store.database.write(requeue)

    # From a write to a turn.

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
        run = slot and _Run(slot, Claim(lease))

        def place(connection: sa.Connection, record: TaskRecord) -> list[Event]:
            if not record.needs_placing:
                return []
            if not run:
                self._queue.add(connection, job)
                return transitions.enqueue(record)
            run.runner = self._queue.take(connection, job)
            self._runs[run.runner] = run
            return transitions.claim(record, run.runner)

        async def dispatch() -> TaskRecord:
            stored = None
            try:
                stored = await write(place)
            finally:
                if run and not (stored and run.runner and stored.runner == run.runner):
                    self._forget(run)
            if stored.queued_at:
                self._capacity.now_waits(lane)
                self._queue.wake()
            if point and (stored is record or files is None):
                crash_point(point)
            if run and run.runner in self._runs:
                own_copy = TaskRecord.model_validate_json(stored.model_dump_json())
                turn = self._spawn(self._run_turn(record.id, run, own_copy, files))
                self._queue.track(job, run.runner, turn)
            return stored

        # A client that leaves must not come between the write and the run.
        return await asyncio.shield(self._spawn(dispatch()))

    async def _run_turn(
        self,
        task_id: str,
        run: _Run,
        record: TaskRecord | None = None,
        files: list[File] | None = None,
    ) -> None:
        """A task that was just accepted comes with its record and files, and needs no read."""
        try:
            record = record or await _patiently(partial(self._claim, task_id, run.runner))
            finished: dict[str, StepRecord] = {}
            if files is None:
                finished, files = await _patiently(partial(self._store.reader.load, task_id))
            run.slot.record = record
            turn = run.turn = Turn(self._store.writer, record, finished, run.claim)
            if run.interrupted:
                turn.supersede()
            await self._worker.run(turn, files)
            run.slot.free()
            await self._worker.wind_up(turn)
            if not turn.superseded:
                return
        except (SupersededError, NotFoundError):
            return
        except Exception:
            log.exception("A run of task %s broke off", task_id)
        finally:
            self._forget(run)
        # Its job is about to go, so the task must not be left to this run.
        with suppress(NotFoundError):
            await _patiently(partial(self._recover, task_id, run.runner, lambda _: True))

    async def _claim(self, task_id: str, runner: str) -> TaskRecord:
        def claim(connection: sa.Connection, record: TaskRecord) -> list[Event]:
            # An earlier try may have been stored, and only its answer lost.
            if record.runner == runner:
                return []
            if not (record.queued_at and self._queue.holds(connection, runner)):
                raise SupersededError
            return transitions.claim(record, runner)

        return await self._store.writer.change_with(task_id, claim)

    async def _recover(
        self, task_id: str, runner: str, is_lost: Callable[[sa.Connection], bool]
    ) -> None:
        """Go on with what that run left: a turn, late calls, or a task that it had yet to claim."""
        resumes = False

        def recover(connection: sa.Connection, record: TaskRecord) -> list[Event]:
            nonlocal resumes
            if not is_lost(connection):
                raise SupersededError
            if record.stopped_runner == runner:
                return transitions.run_lost(record)
            if record.queued_at:
                lane = self._capacity.lane_of(record)
                self._queue.add(connection, Job(TURN, task_id, lane.queue))
            if record.runner != runner:
                return []
            if record.attempts >= (most := self._settings.max_attempts):
                message = (
                    f"{record.hop.agent} stopped {most} times in a row while it worked on this "
                    "task, so it gave the task up. Its log may show why."
                )
                return transitions.fail(record, Failure.of(SennitError(message)))
            resumes = True
            return transitions.release(record)

        with suppress(SupersededError):
            record = await self._go_on(await self._store.reader.get(task_id), recover)
            if resumes:
                metrics.recoveries.inc()
                log.info("Resuming task %s", task_id)
            if record.owes_cancels:
                self._cancels_due.set()

    async def _recover_jobless(self) -> None:
        """At the start: the runs that have no job, and the tasks that wait for mended code.

        With SQLite that is every run, and with PostgreSQL those from before there was a queue.
        """

        def is_lost(connection: sa.Connection, runner: str) -> bool:
            return not self._queue.holds(connection, runner)

        for record in await self._store.reader.begun():
            with suppress(NotFoundError):
                if runner := record.runner or record.stopped_runner:
                    await self._recover(record.id, runner, partial(is_lost, runner=runner))
                elif record.state == "working":
                    await self._wake(timer.key if (timer := timer_of(record)) else record.id)

    async def _wake(self, key: str) -> None:
        def wake(_: sa.Connection, record: TaskRecord) -> list[Event]:
            timer = timer_of(record)
            return transitions.wake(record) if timer and timer.key == key else []

        with suppress(NotFoundError):
            await self._go_on(await self._store.reader.get(key.partition(" ")[0]), wake)

    async def _run_job(self, job: Job, slot: Slot) -> None:
        try:
            await _patiently(partial(self._handlers[job.kind][0], job.key))
        except Exception:
            log.exception("A job (%s) failed, and will be tried again", job.kind)
            again = partial(self._queue.add, job=job._replace(at=clock.now() + JOB_RETRY_S))
            await _patiently(partial(self._store.database.write, again))
        finally:
            slot.free()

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

    def _free(self, kind: str) -> None:
        self._handling[kind] -= 1
        self._queue.wake()

    def _forget(self, run: _Run) -> None:
        self._runs.pop(run.runner, None)
        run.slot.free()

    def _spawn(self, work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        task = asyncio.create_task(work, context=self._context.copy())
        self._spawned.add(task)
        task.add_done_callback(self._spawned.discard)
        return task


def _patiently(work: Callable[[], Awaitable[T]]) -> Awaitable[T]:
    return retry_through_outage(work, lambda: None)
