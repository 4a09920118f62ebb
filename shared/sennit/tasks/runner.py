"""Runs a service's handler for one turn, and stores how the turn ended."""

import asyncio
import logging
import time
from collections import Counter
from collections.abc import Callable, Coroutine, Iterator
from contextlib import aclosing, contextmanager
from contextvars import Context
from typing import Any

from pydantic_core import to_jsonable_python

from sennit.access.caller import calling
from sennit.errors import BudgetError, NotFoundError, SennitError, UnavailableError
from sennit.logs import logged_task
from sennit.registry import resolve
from sennit.results import Event, Failure, File, Request
from sennit.service import Handler
from sennit.store.records import Step, TaskRecord
from sennit.store.replica import Replica
from sennit.store.tasks import TaskStore
from sennit.tasks.holding import must_hold
from sennit.tasks.late_calls import late_calls, see_out
from sennit.tasks.replay_guard import main_line
from sennit.tasks.surroundings import Surroundings
from sennit.tasks.task import Task, running
from sennit.tasks.turn import DATABASE_RETRY_S, Superseded, Turn, passage
from sennit.telemetry import metrics
from sennit.telemetry.traces import mark_failed, span

log = logging.getLogger(__name__)

HISTORY_TASKS = 20
# Tasks that have been through this many crashes restart one at a time, for this long each, so
# that the one which kills the process does not use up its neighbours' attempts.
SUSPECT_AFTER = 2
ALONE_FOR_S = 5


class _Suspect(Exception):
    pass


class _Over(SennitError):
    """The handler ended by itself, or ran out of time."""


class Runner:
    def __init__(self, store: TaskStore, around: Surroundings, on_debt: Callable[[], None]) -> None:
        assert around.service.handler is not None
        self.turns: dict[str, Turn] = {}
        self.replica = Replica(store.database)
        self.draining = False
        # Tasks that have ended, and whose runs only wait for their late calls.
        self.seeing_out: set[str] = set()
        self._store = store
        self._around = around
        self._on_debt = on_debt
        self._handler: Handler = resolve(around.service.handler)
        self._alone = asyncio.Lock()
        self._runs: set[asyncio.Task[None]] = set()
        # A reply may start a task's next run before its last has wound up.
        self._runs_of: Counter[str] = Counter()
        # A terminal has the answers; a log collector wants a record of each.
        self._level = logging.INFO if around.settings.log_format == "json" else logging.DEBUG
        metrics.running.set_function(lambda: self.at_work)

    @property
    def at_work(self) -> int:
        return len(self._runs_of) - len(self.seeing_out)

    def works_on(self, task_id: str) -> bool:
        return task_id in self._runs_of

    def begin(self, record: TaskRecord, files: list[File]) -> None:
        """A new task is stored as claimed, so that its first run needs nothing from the store."""
        own_copy = TaskRecord.model_validate_json(record.model_dump_json())
        self._spawn(record.id, self._play(self._open(own_copy, {}), files))

    def take_up(self, task_id: str, runner: str | None) -> None:
        """Go on with a stored task, unless it has another runner than this one by then."""
        self._spawn(task_id, self._take_up(task_id, runner))

    def interrupt(self, task_id: str) -> None:
        if turn := self.turns.get(task_id):
            turn.supersede()

    def _spawn(self, task_id: str, work: Coroutine[Any, Any, None]) -> None:
        def ended(run: asyncio.Task[None]) -> None:
            self._runs.discard(run)
            self._runs_of[task_id] -= 1
            if not self._runs_of[task_id]:
                del self._runs_of[task_id]
            # Upkeep takes up again a task that is left at work.
            error = None if run.cancelled() else run.exception()
            if error and not isinstance(error, Superseded | NotFoundError | UnavailableError):
                log.error("A run of task %s broke off", task_id, exc_info=error)

        # A run outlives the request that started it, and takes none of its context.
        run = asyncio.create_task(work, context=Context())
        self._runs.add(run)
        self._runs_of[task_id] += 1
        run.add_done_callback(ended)

    async def _take_up(self, task_id: str, runner: str | None) -> None:
        try:
            record = await self._claim(task_id, runner, alone=False)
        except _Suspect:
            async with self._alone:
                if self.draining:
                    return
                record = await self._claim(task_id, runner, alone=True)
                played = asyncio.create_task(self._resume(record))
                await asyncio.wait([played], timeout=ALONE_FOR_S)
            await played
        else:
            await self._resume(record)

    async def _claim(self, task_id: str, runner: str | None, *, alone: bool) -> TaskRecord:
        """Become the one run that may write to the task."""
        most = self._around.settings.max_attempts

        def claim(record: TaskRecord) -> list[Event]:
            if record.runner != runner or record.state != "working":
                raise Superseded
            if record.attempts >= most:
                message = (
                    f"{record.hop.agent} stopped {most} times in a row while it worked on this "
                    "task, so it gave the task up. Its log may show why."
                )
                return record.settle("failed", error=Failure.of(SennitError(message)))
            if record.attempts >= SUSPECT_AFTER and not alone:
                raise _Suspect
            record.hop.recoveries += runner is not None
            record.attempts += 1
            record.runner = self.replica.new_runner()
            return []

        claimed = await self._store.change(task_id, claim)
        if runner is not None and claimed.state == "working":
            metrics.recoveries.inc()
            log.info("Resuming task %s", task_id)
        return claimed

    async def _resume(self, record: TaskRecord) -> None:
        if record.state == "working":
            finished, files = await self._store.load(record.id)
            await self._play(self._open(record, finished), files)
        elif record.owes_cancels:
            self._on_debt()

    def _open(self, record: TaskRecord, finished: dict[str, Step]) -> Turn:
        self.interrupt(record.id)
        turn = self.turns[record.id] = Turn(self._store, record, finished)
        return turn

    async def _play(self, turn: Turn, files: list[File]) -> None:
        record = turn.record
        try:
            with _observed(record, self._level), self._store.written_here(record.id):
                await self._settle(turn, await self._outcome(turn, files))
        finally:
            if self.turns.get(record.id) is turn:
                del self.turns[record.id]
        if record.state != "input-required" and any(call.open for call in record.calls.values()):
            self._on_debt()
        # A task may also have been cancelled while its ending was on the way to the store.
        if record.stopped_runner or turn.superseded:
            self.seeing_out.add(record.id)
            try:
                await see_out(turn)
            finally:
                self.seeing_out.discard(record.id)

    async def _outcome(self, turn: Turn, files: list[File]) -> Request | BaseException | None:
        work = asyncio.create_task(self._handle(turn, files))
        saving = asyncio.create_task(turn.keep_saving())
        try:
            waits: list[asyncio.Future[Any]] = [work, turn.stopped, saving]
            # The deadline moves on for as long as the turn is paused.
            while turn.seconds_left > 0 and not any(each.done() for each in waits):
                left = max(turn.seconds_left, 0.05)
                await asyncio.wait(waits, timeout=left, return_when=asyncio.FIRST_COMPLETED)
            if turn.stopped.done():
                return turn.stopped.result()
            for ended in (work, saving):
                if ended.done():
                    cancelled = SennitError(
                        f"The handler of {turn.record.hop.agent} was cancelled."
                    )
                    return cancelled if ended.cancelled() else ended.exception()
            return _out_of_time(turn)
        finally:
            turn.stop(_Over())
            turn.cancel_signal.set()
            work.cancel()
            saving.cancel()
            # Lets the handler's `finally` hand over its data.
            await asyncio.wait([work], timeout=1)

    async def _handle(self, turn: Turn, files: list[File]) -> None:
        passage.set(turn.answer)
        main_line.set(asyncio.current_task())
        task = Task(turn, self._around, files, await self._conversation(turn))
        calling.set(task.caller)
        running.set(task)
        try:
            if text := await self._handler(task):
                if not isinstance(text, str):
                    raise SennitError(
                        f"The handler returned a {type(text).__name__}. Return text, and put "
                        "structured results in task.data."
                    )
                turn.say(text)
            if diverged := turn.replay.unused_approval():
                raise diverged
        except SystemExit as error:
            raise SennitError(f"The handler called sys.exit({error.code!r}).") from None
        finally:
            turn.leave_the_rest()
            turn.record.data = to_jsonable_python(dict(task.data))
            turn.record.memory = to_jsonable_python(dict(task.memory))

    async def _conversation(self, turn: Turn) -> list[TaskRecord]:
        """The completed tasks before this one, which first waits for any that still work."""
        record = turn.record
        while True:
            try:
                earlier = await self._store.earlier(record, HISTORY_TASKS)
                busy = next((each for each in reversed(earlier) if each.state == "working"), None)
                if busy is None or record.history_at is not None:
                    break
                turn.pause("Waiting for the conversation's earlier task")
                async with aclosing(self._store.follow(busy.id, busy.last_event)) as events:
                    async for _ in events:
                        pass
            except NotFoundError:
                continue
            except UnavailableError:
                turn.pause("Waiting for the database")
                await asyncio.sleep(DATABASE_RETRY_S)
        turn.pause("")
        # Fixed at the first run, so that a replay sees the same history.
        until = record.history_at = record.history_at or time.time()
        return [each for each in earlier if each.state == "completed" and each.updated_at <= until]

    async def _settle(self, turn: Turn, outcome: Request | BaseException | None) -> None:
        record = turn.record
        if isinstance(outcome, Superseded):
            return None
        if isinstance(outcome, Exception) and must_hold(turn, outcome):
            return await self._hold(turn, outcome)
        if not isinstance(outcome, Request):
            record.hop.late_calls = late_calls(turn)
            running_on = any(call.state == "running" for call in record.hop.late_calls)
            record.stopped_runner = turn.runner if running_on else None
        answered = turn.answer.text(whole=True).strip() or record.data or record.files
        if outcome is None and not answered:
            outcome = SennitError(f"{record.hop.agent} finished without an answer.")
        if outcome is None:
            return await turn.settle("completed")
        if isinstance(outcome, Request):
            return await turn.settle("input-required", request=outcome)
        unexpected = None if isinstance(outcome, SennitError) else outcome
        failure = Failure.of(outcome)
        log.warning("Task %s failed: %s", record.id, failure.message, exc_info=unexpected)
        if unexpected:
            failure.message = f"{record.hop.agent} failed with {failure.message}"
        return await turn.settle("failed", error=failure)

    async def _hold(self, turn: Turn, error: Exception) -> None:
        record = turn.record
        reason = (
            f"{record.hop.agent} cannot resume this task, and keeps it until it can. "
            f"{Failure.of(error).message}"
        )
        if reason != record.hop.paused:
            log.error("Task %s is kept: %s", record.id, reason, exc_info=error)
        await turn.hold(reason)


@contextmanager
def _observed(record: TaskRecord, level: int) -> Iterator[None]:
    """Make a turn a span, and have its log records name the task."""
    logged_task.set(record.id)
    with span(f"task {record.hop.agent}", under=record.trace) as turn:
        turn.set_attribute("sennit.task.id", record.id)
        turn.set_attribute("sennit.task.recoveries", record.hop.recoveries)
        yield
        # A turn that was cancelled or taken over leaves its copy of the record as it was.
        state = "stopped" if record.state == "working" else record.state
        turn.set_attribute("sennit.task.state", state)
        if record.error:
            mark_failed(turn, record.error)
        log.log(level, "Task %s: %s", record.id, state)


def _out_of_time(turn: Turn) -> BudgetError:
    record = turn.record
    cause = f" while it waited for {turn.waiting_for}" if turn.waiting_for else ""
    return BudgetError(
        f"{record.hop.agent} ran out of time after {round(record.timeout_s, 1):,g} s{cause}. "
        "Try again, or raise timeout_s or SENNIT_TIMEOUT_S."
    )
