"""The turns that run in this process, each from its claim to its last late call."""

import logging
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

import sqlalchemy as sa

from sennit.engine.dispatch.capacity import Slot
from sennit.engine.dispatch.job_handlers import AGAIN_AFTER_S
from sennit.engine.dispatch.queue import Queue
from sennit.engine.lease import Claim
from sennit.engine.turn import SupersededError, Turn
from sennit.engine.turn_saver import retry_through_outage
from sennit.engine.worker import Worker
from sennit.store import transitions
from sennit.store.jobs import TURN, Job
from sennit.store.records import StepRecord, TaskRecord
from sennit.store.task_store import TaskStore
from sennit.values import clock
from sennit.values.errors import NotFoundError
from sennit.values.results import Event, File

log = logging.getLogger(__name__)


@dataclass(eq=False)
class Run:
    """One run of a turn, from just before the write that claims its task."""

    slot: Slot
    claim: Claim
    runner: str = ""
    turn: Turn | None = None
    interrupted: bool = False


class Runs:
    """Knows each run by its runner, and takes it through its turn."""

    def __init__(self, store: TaskStore, queue: Queue, worker: Worker, max_attempts: int) -> None:
        self._store = store
        self._queue = queue
        self._worker = worker
        self._max_attempts = max_attempts
        self._runs: dict[str, Run] = {}

    @property
    def turns(self) -> list[Turn]:
        return [run.turn for run in [*self._runs.values()] if run.turn]

    def add(self, run: Run, runner: str) -> None:
        run.runner, self._runs[runner] = runner, run

    def has(self, runner: str) -> bool:
        return runner in self._runs

    def forget(self, run: Run) -> None:
        self._runs.pop(run.runner, None)
        run.slot.free()

    def interrupt(self, runner: str) -> None:
        if run := self._runs.get(runner):
            run.interrupted = True
            if run.turn:
                run.turn.supersede()

    def recheck(self) -> None:
        """A write shows each turn whether its task is still its own."""
        for turn in self.turns:
            turn.saver.save_soon()

    async def run(
        self,
        run: Run,
        task_id: str,
        record: TaskRecord | None = None,
        files: list[File] | None = None,
    ) -> None:
        """A task that is already claimed comes with its record, and a new one with its files."""
        try:
            record = record or await retry_through_outage(partial(self._claim, task_id, run.runner))
            finished: dict[str, StepRecord] = {}
            if files is None:
                load = partial(self._store.reader.load, task_id)
                finished, files = await retry_through_outage(load)
            run.slot.record = record
            turn = run.turn = Turn(self._store.writer, record, finished, run.claim)
            if run.interrupted:
                turn.supersede()
            await self._worker.run(turn, files)
            run.slot.free()
            await self._worker.wind_up(turn)
            if turn.superseded:
                await self._let_go(task_id, run.runner)
        except NotFoundError:
            pass
        except SupersededError:
            await self._let_go(task_id, run.runner)
        except Exception:
            log.exception("A run of task %s broke off", task_id)
            if record is None:
                # It is still queued, and needs another job.
                job = Job(TURN, task_id, run.slot.queue, clock.now() + AGAIN_AFTER_S)
                add = partial(self._queue.add, job=job)
                await retry_through_outage(partial(self._store.database.write, add))
            await self._let_go(task_id, run.runner)
        finally:
            self.forget(run)

    async def _claim(self, task_id: str, runner: str) -> TaskRecord:
        def claim(connection: sa.Connection, record: TaskRecord) -> list[Event]:
            # An earlier try may have been stored, and only its answer lost.
            if record.runner == runner:
                return []
            if not (record.queued_at and self._queue.holds(connection, runner)):
                raise SupersededError
            return transitions.claim(record, runner)

        return await self._store.writer.change_with(task_id, claim)

    async def _let_go(self, task_id: str, runner: str) -> None:
        """Its job is about to go, so the task must not be left to this run."""

        def release(record: TaskRecord) -> list[Event]:
            if runner not in (record.runner, record.stopped_runner):
                raise SupersededError
            return transitions.release(record, self._max_attempts, after_s=1)

        with suppress(SupersededError, NotFoundError):
            await retry_through_outage(partial(self._store.writer.change, task_id, release))
