"""One run of one turn: its steps, its text, its spending, and what stops it."""

import asyncio
import json
import logging
import threading
import time
from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial
from typing import Any, NoReturn, TypeVar, cast

from pydantic_core import to_json

from sennit.engine.call_tree import CallTree
from sennit.engine.crash_points import crash_point
from sennit.engine.effects import Effect
from sennit.engine.failures import Failures
from sennit.engine.lease import Claim
from sennit.engine.replay import DivergedError, Replay
from sennit.engine.scopes import StepScope, current_scope, last_step
from sennit.engine.signatures import Signature
from sennit.engine.step_keys import GIVEN_UP, SLEEP, name_of
from sennit.engine.stopwatch import OpenRequest, Parked, Stopwatch
from sennit.engine.threads import CallUnderWay, call_under_way
from sennit.engine.turn_loop import TurnLoop
from sennit.engine.turn_saver import TurnSaver
from sennit.engine.waits import Waits
from sennit.store import transitions
from sennit.store.records import ReplyRecord, RequestPlace, StepRecord, TaskRecord
from sennit.store.writer import TaskWriter
from sennit.telemetry import metrics
from sennit.values import clock
from sennit.values.errors import BrokenError, BudgetError, ConflictError, SennitError
from sennit.values.results import Failure, Hop, Request, Result, Usage

log = logging.getLogger(__name__)

STILL_PAUSED_S = 2

Work = Callable[[], Awaitable[Any]]
T = TypeVar("T")

_DEADLOCK = (
    "Async code blocked the service's event loop to wait for a thread that calls an agent or the "
    "task, so that call was not made. Wait with `await asyncio.to_thread(…)`, or in a plain `def`."
)


class SupersededError(ConflictError):
    """The task was cancelled or erased, or another run of it took over."""


class Turn:
    """One run of a handler, from the top until the task ends or waits. It runs or replays steps."""

    def __init__(
        self,
        writer: TaskWriter,
        record: TaskRecord,
        finished: Mapping[str, StepRecord],
        claim: Claim,
    ) -> None:
        self.record = record
        self.answer = StepScope()
        # An agent's, if it gave the answer. It is the result's data unless the handler sets some.
        self.structured_output: dict[str, Any] = {}
        # The handler's `Task`, whose `data` and `memory` a tool may change.
        self.task: object = None
        self.replay = Replay(record, finished)
        self.loop = TurnLoop(lambda: self.stop(BrokenError(_DEADLOCK)))
        # Why the handler must stop early: it waits for a person or a time, or it may not go on.
        self.stopped: asyncio.Future[OpenRequest | Parked | SennitError] = asyncio.Future()
        # The same for threads.
        self.cancel_signal = threading.Event()
        self.superseded = False
        self.under_way: dict[str, CallUnderWay] = {}
        self.failures = Failures()
        self._claim = claim
        self._locals: dict[object, Any] = {}
        # A retry leaves gaps in their numbers.
        self._steps_finished = max([len(finished), *(step.number for step in finished.values())])
        self._stopwatch = Stopwatch(record.hop.seconds, self._show_pause)
        self.waits = Waits(
            self._stopwatch,
            self.loop,
            lambda: self.replay.progress,
            self.stop,
            has_sleeps=any(name_of(key) == SLEEP for key in finished),
        )
        self.tree = CallTree(record.hop, record.max_tokens)
        self.saver = TurnSaver(
            writer, record, self.answer, self.tree, self._stopwatch, self.supersede
        )
        if record.hop.paused:
            # It stays paused briefly, so that it does not flicker if the same trouble recurs.
            self.stopped.get_loop().call_later(STILL_PAUSED_S, self._stopwatch.review)

    @property
    def tokens_left(self) -> int:
        return self.record.max_tokens - self.tree.tokens

    @property
    def seconds_left(self) -> float:
        return self.record.timeout_s - self._stopwatch.seconds

    @property
    def waiting_for(self) -> str:
        return next((step.doing for step in reversed(self._stopwatch.running) if step.doing), "")

    @property
    def key(self) -> str:
        """The idempotency key of the step under way."""
        return self.record.idempotency_key(current_scope.get().key)

    def local(self, make: "Callable[[Turn], T]") -> T:
        """What a higher layer keeps for the length of this turn. It is made on first use."""
        if make not in self._locals:
            self._locals.setdefault(make, make(self))
        return cast(T, self._locals[make])

    def say(self, text: str) -> None:
        current_scope.get().say(text)
        self.saver.save_soon()

    def note(self, progress: str) -> None:
        self.saver.add_note(progress)

    def pause(
        self, reason: str, until: float | None = None, scope: StepScope | None = None
    ) -> None:
        """Say why the step under way can do nothing for now or, with no reason, that it can.

        With `until` it sleeps. Once nothing else is under way, the turn ends until then.
        """
        self._stopwatch.pause(scope or current_scope.get(), reason, until)
        if until:
            self.waits.ask_when_settled()

    def spend(self, usage: Usage) -> None:
        transitions.spend(self.record, usage)
        metrics.count_spent(usage)

    def stop(self, reason: OpenRequest | Parked | SennitError) -> None:
        if not self.stopped.done():
            self.stopped.set_result(reason)
            for call in self.under_way.values():
                call.forget_ended_threads()

    def supersede(self) -> None:
        self.superseded = True
        self.stop(SupersededError())

    async def abort(self, error: SennitError) -> NoReturn:
        """Fail the task in a way that no tool or handler can catch."""
        self.loop.call(partial(self.stop, error))
        # The worker is about to cancel the handler.
        await self.loop.run(asyncio.Future)
        raise error

    def out_of_tokens(self) -> BudgetError:
        return BudgetError(
            f"{self.record.hop.agent} used up its budget of {self.record.max_tokens:,} tokens. "
            "Ask for less, or raise max_tokens or SENNIT_MAX_TOKENS."
        )

    def child_answered(self, key: str, result: Result, hop: Hop) -> None:
        transitions.child_answered(self.record, key, result, hop, self.tree.place(hop))
        self.pause(hop.paused, hop.wakes_at.timestamp() if hop.wakes_at else None)
        self.saver.save_soon()
        if self.tokens_left < 0:
            self.stop(self.out_of_tokens())

    @contextmanager
    def scope(self, name: str, doing: str = "", key: str | None = None) -> Iterator[StepScope]:
        """Open a scope, within which steps are numbered apart from those outside."""
        inner = self.open_scope(name, doing, key)
        token = current_scope.set(inner)
        try:
            yield inner
        finally:
            current_scope.reset(token)
            self.close_scope(inner)

    def open_scope(self, name: str, doing: str = "", key: str | None = None) -> StepScope:
        inner = current_scope.get().begin(name, doing, key)
        inner.owner = asyncio.current_task()
        self.replay.enter(inner.key)
        self.failures.entered(inner.key)
        return inner

    def close_scope(self, inner: StepScope) -> None:
        assert inner.parent
        # What a stopped turn had not finished stays unfinished.
        if not self.stopped.done():
            inner.close()
        if inner.pieces or inner is not next(reversed(inner.parent.pieces), None):
            self.saver.save_soon()

    async def key_for(self, name: str, signature: Signature) -> str:
        try:
            return self.replay.key_for(current_scope.get(), name, signature)
        except DivergedError as error:
            await self.abort(error)

    async def step(
        self,
        name: str,
        work: Work,
        doing: str = "",
        *,
        rejoins: bool = False,
        signature: Signature | None = None,
        key: str | None = None,
    ) -> Any:
        """Run `work` unless an earlier run finished it. Either way, give its stored outcome.

        If work `rejoins`, repeating it is free and gives the same value, so it is saved lazily.
        """
        return await self.loop.run(partial(self._step, name, work, doing, rejoins, signature, key))

    async def _step(
        self,
        name: str,
        work: Work,
        doing: str,
        rejoins: bool,
        signature: Signature | None,
        key: str | None,
    ) -> Any:
        await self.halt_if_stopped()
        key = await self.key_for(name, signature) if signature else key
        with self.scope(name, doing, key) as inner:
            if step := self.replay.finished.get(inner.key):
                inner.replace(step.text)
                await self.waits.in_order(step.at)
            else:
                self.waits.ask_first()
                await self.halt_if_stopped()
                with self.loop.at_work():
                    step = await self._finish(inner, work, rejoins, signature)
        last_step.set(inner.key)
        if step.failure:
            self.failures.blame(inner.key, error := step.failure.error(), step.causes)
            raise error
        # To wait after a failure is not yet to get over it.
        if name != SLEEP:
            self.failures.succeeded(inner.key)
        return step.value

    def mark(self, scope: StepScope, name: str, value: Any = None) -> None:
        """Note for a replay what happened in a scope. It is stored no later than the next step."""
        if (key := scope.peek_key(name)) not in self.replay.finished:
            self._steps_finished += 1
            mark = StepRecord(value=value, run=self.replay.run, number=self._steps_finished)
            self.saver.add_step(key, mark)
            self.saver.save_soon()
        self.replay.enter(key)

    @contextmanager
    def noting_if_given_up(self, scope: StepScope) -> Iterator[None]:
        """Mark the scope if the task's own code cancels it, as at a time-out."""
        try:
            yield
        except asyncio.CancelledError as cancelled:
            if not self.stopped.done():
                if name_of(scope.key) != SLEEP:
                    self.failures.blame(scope.peek_key(GIVEN_UP), cancelled)
                self.mark(scope, GIVEN_UP, self._stopwatch.seconds)
            raise

    def begin(self, effect: Effect) -> CallUnderWay:
        """Track the step's work from now on, in case the task ends before it does."""
        scope = current_scope.get()
        depth = sum(outer.key in self.under_way for outer in scope.lineage())
        call = self.under_way[scope.key] = CallUnderWay(effect, self.key, self.note, depth)
        call_under_way.set(call)
        return call

    async def ask(self, request: Request, place: RequestPlace) -> ReplyRecord:
        """The reply, if a person gave it. If not, the turn ends once nothing else is under way."""
        self.failures.entered(place.key)
        for reply in self.record.replies:
            if reply.decision.request.id == request.id:
                self.replay.answered(reply, place)
                await self.waits.in_order(reply.decision.at.timestamp())
                self.failures.succeeded(place.key)
                return reply
        # A scope of its own, since parallel branches of one step may each ask.
        asking = StepScope(parent=current_scope.get())
        self._stopwatch.asking[asking] = OpenRequest(request, place)
        try:
            # A branch that was begun beside it may be about to sleep.
            asyncio.get_running_loop().call_soon(self.waits.ask_when_settled)
            never: asyncio.Future[ReplyRecord] = asyncio.Future()
            return await never
        finally:
            del self._stopwatch.asking[asking]

    async def save(self) -> None:
        """Returns once all that the turn has done is on disk."""
        await asyncio.shield(self.saver.write())

    async def _finish(
        self, inner: StepScope, work: Work, rejoins: bool, signature: Signature | None
    ) -> StepRecord:
        crash_point("before-step", inner.key)
        self._stopwatch.begin(inner)
        outer_call = call_under_way.set(None)
        try:
            try:
                with self.noting_if_given_up(inner):
                    await self._wait_if_given_up(inner)
                    await self._make_sure_of_claim()
                    step = StepRecord(value=json.loads(to_json(await work())))
            except BudgetError as error:
                await self.abort(error)
            except Exception as error:
                log.log(
                    logging.DEBUG if isinstance(error, SennitError) else logging.WARNING,
                    "Step %s of task %s failed",
                    inner.key,
                    self.record.id,
                    exc_info=True,
                )
                causes = self.failures.causes(error, inner.key)
                step = StepRecord(failure=Failure.of(error), causes=causes)
            if passed := self.replay.denial_passed_in(inner.key):
                await self.abort(passed)
            step.text, step.run = inner.text(whole=True), self.replay.run
            step.number = self._steps_finished = self._steps_finished + 1
            step.at = clock.now() if self.waits.has_sleeps and name_of(inner.key) != SLEEP else 0
            step.signature = signature.digest if signature else ""
            if (call := self.under_way.get(inner.key)) and call.succeeded is None:
                call.succeeded = not step.failure
            crash_point("before-save", inner.key)
            self.saver.add_step(inner.key, step)
            if rejoins and not step.failure:
                self.saver.save_soon()
            else:
                await self.save()
                # A step that ended may have left a thread behind, as at a time-out of its own.
                if call and not (call.has_threads or self.superseded):
                    del self.under_way[inner.key]
            crash_point("after-step", inner.key)
        finally:
            call_under_way.reset(outer_call)
            self._stopwatch.end(inner)
        if self.tokens_left < 0:
            self.stop(self.out_of_tokens())
        self.waits.ask_when_settled()
        await self.halt_if_stopped()
        return step

    async def _make_sure_of_claim(self) -> None:
        """A replica that was out of touch begins no step until it knows the task is still its."""
        while not self._claim.is_sure:
            self.pause("Waiting for the database")
            if self._claim.lease.is_held:
                asked_at = time.monotonic()
                await self.save()
                await self.halt_if_stopped()
                self._claim.checked_at = asked_at
            else:
                await asyncio.sleep(0.05)
        self.pause("")

    async def _wait_if_given_up(self, step: StepScope) -> None:
        """Code that cancelled this step, as at a time-out, must take the same way again."""
        if given_up := self.replay.finished.get(step.peek_key(GIVEN_UP)):
            self.replay.pass_over(step.key)
            self.pause("Waiting out a time-out of the task's own")
            # No time-out that began within the task can be longer than the task was old.
            await asyncio.sleep(given_up.value + 1)
            self.pause("")

    def _show_pause(self, reason: str) -> None:
        if transitions.pause(self.record, reason):
            self.saver.save_soon()
        self.waits.park_if_asleep(is_paused=bool(reason))

    async def halt_if_stopped(self) -> None:
        if self.stopped.done():
            # The worker is about to cancel the handler.
            await self.loop.run(asyncio.Future)


current_turn: ContextVar[Turn | None] = ContextVar("current_turn", default=None)
