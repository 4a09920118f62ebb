"""Runs a service's handler for one turn, and stores how the turn ended."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

from sennit.engine.crash_points import crash_point
from sennit.engine.late_calls import await_late_calls, late_calls
from sennit.engine.replay_guard import handler_task
from sennit.engine.scopes import current_scope
from sennit.engine.stopwatch import OpenRequest
from sennit.engine.turn import SupersededError, Turn, current_turn
from sennit.engine.turn_saver import retry_through_outage
from sennit.store import transitions
from sennit.store.records import StepRecord, TaskRecord
from sennit.store.task_store import TaskStore
from sennit.store.transitions import Transition
from sennit.telemetry.logs import logged_task
from sennit.telemetry.traces import mark_failed, span
from sennit.values.caller import calling
from sennit.values.errors import (
    BrokenError,
    BudgetError,
    ModelError,
    NotFoundError,
    SennitError,
    UnavailableError,
)
from sennit.values.results import Failure, File

log = logging.getLogger(__name__)

HISTORY_TASKS = 20

# The service's own code. It gets the files that were sent, and the conversation's earlier tasks.
TurnHandler = Callable[[Turn, list[File], list[TaskRecord]], Awaitable[None]]
TurnOutcome = OpenRequest | BaseException | None

# What a bug in the code raises, and a handler does not raise on purpose.
_BUGS = (NameError, AttributeError, TypeError, ImportError, SyntaxError)
# What a wrong setting or an absent server raises. Any other SennitError is raised on purpose.
_SETUP = (BrokenError, ModelError, UnavailableError)


class _TurnOver(SennitError):
    """The handler ended by itself, or ran out of time."""


class Worker:
    """Runs the turns that a dispatcher has claimed for this process."""

    def __init__(
        self, store: TaskStore, handler: TurnHandler, cancels_due: asyncio.Event, log_level: int
    ) -> None:
        self.turns: dict[str, Turn] = {}
        # Tasks that have ended, and whose runs only wait for their late calls.
        self.ended: set[str] = set()
        self._store = store
        self._handler = handler
        self._cancels_due = cancels_due
        self._log_level = log_level

    def open(self, record: TaskRecord, finished: dict[str, StepRecord]) -> Turn:
        """From now on, `interrupt` reaches this turn."""
        self.interrupt(record.id)
        turn = self.turns[record.id] = Turn(self._store.writer, record, finished)
        return turn

    def interrupt(self, task_id: str) -> None:
        if turn := self.turns.get(task_id):
            turn.supersede()

    async def run(self, turn: Turn, files: list[File]) -> TaskRecord | None:
        """Returns the stored task if it is held, since the code cannot resume it for now."""
        record = turn.record
        try:
            with _observed(record, self._log_level), self._store.feed.written_here(record.id):
                held = await _store_outcome(turn, await self._outcome(turn, files))
        finally:
            if self.turns.get(record.id) is turn:
                del self.turns[record.id]
        if record.state != "input-required" and any(call.open for call in record.calls.values()):
            self._cancels_due.set()
        # A task may also have been cancelled while its ending was on the way to the store.
        if record.stopped_runner or turn.superseded:
            self.ended.add(record.id)
            try:
                await await_late_calls(turn)
            finally:
                self.ended.discard(record.id)
        return held

    async def _outcome(self, turn: Turn, files: list[File]) -> TurnOutcome:
        # Set first, since the loop treats a turn's asyncio tasks apart as it makes them.
        token = current_turn.set(turn)
        work = asyncio.create_task(self._handle(turn, files))
        current_turn.reset(token)
        saving = asyncio.create_task(turn.saver.save_batches())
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
                    cancelled = f"The handler of {turn.record.hop.agent} was cancelled."
                    return SennitError(cancelled) if ended.cancelled() else ended.exception()
            return _out_of_time(turn)
        finally:
            turn.stop(_TurnOver())
            turn.cancel_signal.set()
            work.cancel()
            turn.loop.close()
            saving.cancel()
            # Lets the handler's `finally` hand over its data.
            await asyncio.wait([work], timeout=1)
            turn.loop.cancel_strays()

    async def _handle(self, turn: Turn, files: list[File]) -> None:
        current_scope.set(turn.answer)
        handler_task.set(asyncio.current_task())
        pause = partial(turn.pause, "Waiting for the database")
        history = await retry_through_outage(partial(self._history, turn), pause)
        calling.set(turn.record.caller)
        try:
            await self._handler(turn, files, history)
        finally:
            turn.saver.skip_batch()
        if diverged := turn.replay.unused_approval():
            raise diverged

    async def _history(self, turn: Turn) -> list[TaskRecord]:
        """The completed tasks before this one, which first waits for any that still work."""
        record = turn.record
        while True:
            earlier = await self._store.reader.earlier(record, HISTORY_TASKS)
            busy = next((each for each in reversed(earlier) if each.state == "working"), None)
            if busy is None or record.history_at is not None:
                break
            turn.pause("Waiting for the conversation's earlier task")
            with suppress(NotFoundError):
                await self._store.feed.wait_for_turn(busy)
        turn.pause("")
        until = transitions.fix_history(record)
        return [each for each in earlier if each.state == "completed" and each.updated_at <= until]


async def _store_outcome(turn: Turn, outcome: TurnOutcome) -> TaskRecord | None:
    if isinstance(outcome, SupersededError):
        return None
    crash_point("before-end")
    if isinstance(outcome, Exception) and _must_hold(turn, outcome):
        reason = (
            f"{turn.record.hop.agent} cannot resume this task, and keeps it until it can. "
            f"{Failure.of(outcome).message}"
        )
        if reason != turn.record.hop.paused:
            log.error("Task %s is kept: %s", turn.record.id, reason, exc_info=outcome)
        return await turn.saver.hold(reason)
    await turn.saver.write(_ending(turn, outcome))
    return None


def _ending(turn: Turn, outcome: TurnOutcome) -> Transition:
    record = turn.record
    if isinstance(outcome, OpenRequest):
        return partial(transitions.wait_for_reply, request=outcome.request, place=outcome.place)
    transitions.leave_late_calls(record, late_calls(turn))
    if outcome is None and (turn.answer.text(whole=True).strip() or record.data or record.files):
        return transitions.complete
    if outcome is None:
        outcome = SennitError(f"{record.hop.agent} finished without an answer.")
    unexpected = None if isinstance(outcome, SennitError) else outcome
    failure = Failure.of(outcome)
    log.warning("Task %s failed: %s", record.id, failure.message, exc_info=unexpected)
    if unexpected is not None:
        failure.message = f"{record.hop.agent} failed with {failure.message}"
    return partial(transitions.fail, error=failure)


def _must_hold(turn: Turn, error: Exception) -> bool:
    """Whether the code or its set-up is at fault, and not the task, which a fix can then resume."""
    record = turn.record
    if error in turn.step_errors or error is turn.stopped.result():
        return False
    if isinstance(error, _BUGS) and record.approvals:
        return True
    if isinstance(error, BrokenError) and (record.replies or record.hop.recoveries):
        return True
    # An earlier run got past this point.
    deliberate = isinstance(error, SennitError) and not isinstance(error, _SETUP)
    return not deliberate and turn.replay.is_behind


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
