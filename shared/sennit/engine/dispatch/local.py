"""Dispatch with no queue: a turn runs in the process that accepted its message."""

import asyncio
import logging
from collections.abc import Awaitable, Coroutine, Mapping
from contextvars import copy_context
from typing import Any

from sennit.engine.crash_points import crash_point
from sennit.engine.dispatch.replica import Replica, replica_of
from sennit.engine.periodic import repeat
from sennit.engine.turn import SupersededError, Turn
from sennit.engine.worker import Worker
from sennit.store import transitions
from sennit.store.records import TaskRecord
from sennit.store.task_store import TaskStore
from sennit.store.transitions import Transition
from sennit.telemetry import metrics
from sennit.values import clock
from sennit.values.errors import BusyError, NotFoundError, SennitError, UnavailableError
from sennit.values.results import ENDED, Event, Failure, File
from sennit.values.retry import RetryPolicy
from sennit.values.settings import Settings

log = logging.getLogger(__name__)

# Tasks that have been through this many crashes restart one at a time, for this long each, so
# that the one which kills the process does not use up its neighbours' attempts.
SUSPECT_AFTER = 2
ALONE_FOR_S = 5
# A task of this process that has had no run for this long lost its run to an outage.
STRANDED_AFTER_S = 2
# For a task that the code cannot resume, which may stay so for days.
HELD_RETRY = RetryPolicy(first_s=2, longest_s=60)


class _MustRunAlone(Exception):
    pass


class LocalDispatcher:
    """A `Dispatcher` on the task table and the event loop. It also recovers abandoned tasks."""

    def __init__(
        self,
        name: str,
        settings: Settings,
        store: TaskStore,
        worker: Worker,
        cancels_due: asyncio.Event,
    ) -> None:
        self.replica = Replica(store.database)
        self.draining = False
        self._name = name
        self._settings = settings
        self._store = store
        self._worker = worker
        self._cancels_due = cancels_due
        # A run outlives the request that started it, and takes none of its context.
        self._context = copy_context()
        # A reply may start a task's next run before its last has wound up.
        self._runs: dict[str, set[asyncio.Task[None]]] = {}
        self._timers: dict[str, asyncio.TimerHandle] = {}
        self._arriving = 0
        self._started_at = clock.now()
        self._alone = asyncio.Lock()
        metrics.running.set_function(lambda: self._at_work - self._arriving)

    async def start(self, record: TaskRecord, files: list[File]) -> TaskRecord:
        # Asks nothing of the database, which has no time to spare when this refuses.
        if self._at_work >= (most := self._settings.max_tasks) and record.id not in self._runs:
            raise BusyError(
                f"{self._name} is full, with {most} tasks at work. "
                "Try again in a moment, add a replica, or raise SENNIT_MAX_TASKS."
            )
        self._store.feed.check_moving(record.id)
        transitions.start(record, self.replica.new_runner())
        stored = await self._arrive(self._store.writer.add(record, files, self._admit))
        if stored is record:
            crash_point("accepted")
            own_copy = TaskRecord.model_validate_json(record.model_dump_json())
            self._spawn(record.id, self._run(self._worker.open(own_copy, {}), files))
        return stored

    async def resume(self, task_id: str, transition: Transition) -> TaskRecord:
        self._admit()
        record = await self._arrive(self._store.writer.change(task_id, transition))
        crash_point("replied")
        self._spawn(task_id, self._claim_and_run(task_id, None))
        return record

    async def cancel(self, task_id: str, transition: Transition) -> TaskRecord:
        record = await self._store.writer.change(task_id, transition)
        if record.state in ENDED:
            self._worker.interrupt(task_id)
            self._cancels_due.set()
        return record

    def later(self, task_id: str, seconds: float) -> None:
        def wake() -> None:
            del self._timers[task_id]
            self._recover(task_id, None)

        if timer := self._timers.get(task_id):
            timer.cancel()
        self._timers[task_id] = asyncio.get_running_loop().call_later(seconds, wake)

    async def watch(self) -> None:
        """Look after the tasks that no request brings here, until cancelled."""
        if self._store.database.shared:
            await asyncio.gather(repeat(self._recover_all, 0.5), repeat(self._notice_cancels, 0.25))
        # With SQLite, nearly all that there is to recover is there at the start.
        await repeat(self._recover_all, 5)

    async def drain(self) -> None:
        """Take no new turn, and give those under way some time to finish."""
        self.draining = True
        until = clock.monotonic() + self._settings.drain_s
        while self._runs or self._arriving:
            if clock.monotonic() >= until:
                log.info("%d tasks will resume after a restart", self._at_work)
                if ended := self._worker.ended:
                    log.warning("Calls of these ended tasks are cut off: %s", ", ".join(ended))
                return
            await asyncio.sleep(0.05)

    async def lost_runs(self, runners: Mapping[str, str]) -> list[str]:
        """Of these tasks, each given with a run, those whose run no process has any more."""
        replicas = {task_id: replica_of(runner) for task_id, runner in runners.items()}
        gone = await self.replica.dead(set(replicas.values()))
        return [
            task_id
            for task_id, replica in replicas.items()
            if replica in gone or (replica == self.replica.id and task_id not in self._runs)
        ]

    @property
    def _at_work(self) -> int:
        return len(self._runs) - len(self._worker.ended) + self._arriving

    def _admit(self, callers_tasks: int = 0) -> None:
        if self.draining:
            raise UnavailableError(f"{self._name} is stopping. Try again in a moment.")
        if callers_tasks > self._settings.max_running:
            raise BusyError(
                f"You already have {self._settings.max_running} tasks running at {self._name}. "
                "Wait for one to end, or raise SENNIT_MAX_RUNNING."
            )

    async def _arrive(self, write: Awaitable[TaskRecord]) -> TaskRecord:
        """A task counts as at work from before the write that leads to its turn."""
        self._arriving += 1
        try:
            return await write
        finally:
            self._arriving -= 1

    def _spawn(self, task_id: str, work: Coroutine[Any, Any, None]) -> None:
        def ended(run: asyncio.Task[None]) -> None:
            self._runs[task_id].discard(run)
            if not self._runs[task_id]:
                del self._runs[task_id]
            # If that leaves the task working, `_recover_all` finds it.
            error = None if run.cancelled() else run.exception()
            if error and not isinstance(error, SupersededError | NotFoundError | UnavailableError):
                log.error("A run of task %s broke off", task_id, exc_info=error)

        run = asyncio.create_task(work, context=self._context.copy())
        self._runs.setdefault(task_id, set()).add(run)
        run.add_done_callback(ended)

    async def _run(self, turn: Turn, files: list[File]) -> None:
        if (held := await self._worker.run(turn, files)) and held.paused_since:
            self.later(held.id, HELD_RETRY.delay(clock.now() - held.paused_since))

    async def _claim_and_run(self, task_id: str, previous: str | None) -> None:
        """Go on with a stored task, unless its runner is no longer `previous` by then."""
        try:
            record = await self._claim(task_id, previous, alone=False)
        except _MustRunAlone:
            async with self._alone:
                if self.draining:
                    return
                record = await self._claim(task_id, previous, alone=True)
                run = asyncio.create_task(self._run_stored(record))
                await asyncio.wait([run], timeout=ALONE_FOR_S)
            await run
        else:
            await self._run_stored(record)

    async def _claim(self, task_id: str, previous: str | None, *, alone: bool) -> TaskRecord:
        def claim(record: TaskRecord) -> list[Event]:
            if record.runner != previous or record.state != "working":
                raise SupersededError
            if record.attempts >= (most := self._settings.max_attempts):
                message = (
                    f"{record.hop.agent} stopped {most} times in a row while it worked on this "
                    "task, so it gave the task up. Its log may show why."
                )
                return transitions.fail(record, Failure.of(SennitError(message)))
            if record.attempts >= SUSPECT_AFTER and not alone:
                raise _MustRunAlone
            return transitions.claim(record, self.replica.new_runner())

        claimed = await self._store.writer.change(task_id, claim)
        if previous is not None and claimed.state == "working":
            metrics.recoveries.inc()
            log.info("Resuming task %s", task_id)
        return claimed

    async def _run_stored(self, record: TaskRecord) -> None:
        if record.state == "working":
            finished, files = await self._store.reader.load(record.id)
            await self._run(self._worker.open(record, finished), files)
        elif record.owes_cancels:
            self._cancels_due.set()

    def _recover(self, task_id: str, previous: str | None) -> None:
        if task_id not in self._runs and not self.draining:
            self._spawn(task_id, self._claim_and_run(task_id, previous))

    async def _recover_all(self) -> None:
        """Resume the tasks of processes that have died, and stranded ones."""
        replica = self.replica
        await replica.renew_lock()
        working = await self._store.reader.working()
        dead = await replica.dead({replica_of(task.runner) for task in working if task.runner})
        quiet_since = max(clock.now() - STRANDED_AFTER_S, self._started_at)
        for task in working:
            owner = replica_of(task.runner or replica.id)
            stranded = owner == replica.id and task.updated_at < quiet_since
            if owner in dead or (stranded and task.id not in self._timers):
                self._recover(task.id, task.runner)

    async def _notice_cancels(self) -> None:
        """Stop the turns here that were cancelled, erased or taken over at another replica."""
        if turns := dict(self._worker.turns):
            runners = await self._store.reader.runners(list(turns))
            for task_id, turn in turns.items():
                still_here = self._worker.turns.get(task_id) is turn
                if still_here and runners.get(task_id) != turn.record.runner:
                    self._worker.interrupt(task_id)
