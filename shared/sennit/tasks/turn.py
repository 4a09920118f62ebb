"""One run of one turn: its steps, its text, its spending, and what stops it."""

import asyncio
import json
import logging
import threading
import time
from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import contextmanager, nullcontext, suppress
from contextvars import ContextVar
from functools import partial
from typing import Any, NoReturn, TypeVar

from pydantic_core import to_json

from sennit.errors import BudgetError, ConflictError, NotFoundError, SennitError, UnavailableError
from sennit.results import Event, Failure, File, Hop, Request, State, Usage
from sennit.store.records import Place, Reply, Step, TaskRecord
from sennit.store.tasks import TaskStore
from sennit.tasks.clock import Clock
from sennit.tasks.effects import Effect
from sennit.tasks.passages import Passage, catch_up
from sennit.tasks.replay import Diverged, Replay
from sennit.tasks.signatures import Signature
from sennit.tasks.threads import CallUnderWay, call_under_way
from sennit.telemetry import metrics

log = logging.getLogger(__name__)

TEXT_BATCH_S = 0.03
DATABASE_RETRY_S = 0.5
PROGRESS_REMEMBERED = 100
STILL_PAUSED_S = 2

T = TypeVar("T")
Work = Callable[[], Awaitable[Any]]

passage: ContextVar[Passage] = ContextVar("passage")


class Superseded(ConflictError):
    """The task was cancelled or erased, or another run of it took over."""


class Turn:
    """One run of a handler, from the top until the task ends or waits. It alone writes the task."""

    def __init__(self, store: TaskStore, record: TaskRecord, finished: Mapping[str, Step]) -> None:
        self.record = record
        self.runner = record.runner
        self.answer = Passage()
        self.replay = Replay(record, finished)
        # Why the handler must stop early: it waits for a person, or it may not go on.
        self.stopped: asyncio.Future[Request | SennitError] = asyncio.Future()
        # The same for threads.
        self.cancel_signal = threading.Event()
        self.superseded = False
        self.under_way: dict[str, CallUnderWay] = {}
        # The errors that steps raised, as against those of the code between them.
        self.step_errors: list[SennitError] = []
        self._store = store
        self._told_agent, self._told_hop = record.agent, (record.hop.total(), record.hop.paused)
        self._silent = not record.text
        self._clock = Clock(record.hop.seconds, self._show_pause)
        self._seconds_before = record.hop.seconds
        self._notes: list[str] = []
        self._unsaved_steps: dict[str, Step] = {}
        self._unsaved_files: dict[str, File] = {}
        self._unsaved = asyncio.Event()
        self._saving = asyncio.Lock()
        if record.hop.paused:
            # A replay that soon meets the same trouble should not show as work meanwhile.
            self.stopped.get_loop().call_later(STILL_PAUSED_S, self._clock.review)

    @property
    def tokens_left(self) -> int:
        return self.record.max_tokens - self.record.hop.total().tokens

    @property
    def seconds_left(self) -> float:
        return self.record.timeout_s - self._clock.seconds

    @property
    def waiting_for(self) -> str:
        return next((step.doing for step in reversed(self._clock.running) if step.doing), "")

    @property
    def key(self) -> str:
        """The idempotency key of the step under way."""
        return self.record.idempotency_key(passage.get().key)

    def outcomes(self) -> list[Any]:
        """The values of the steps that earlier runs finished."""
        return [step.value for step in self.replay.finished.values()]

    def say(self, text: str) -> None:
        passage.get().pieces.append(text)
        self.touch()

    def note(self, progress: str) -> None:
        self._notes.append(progress)
        self.touch()

    def pause(self, reason: str) -> None:
        """Say why the step under way can do nothing for now or, with no reason, that it can."""
        self._clock.pause(passage.get(), reason)

    def spend(self, usage: Usage) -> None:
        self.record.hop.usage += usage
        metrics.count_spent(usage)

    def attach(self, file: File) -> None:
        if self.record.keep(file):
            self._unsaved_files[file.name] = File(file.name, file.content, file.media_type)
            self.touch()

    def touch(self) -> None:
        """Have what changed saved soon."""
        self._unsaved.set()

    def leave_the_rest(self) -> None:
        """The turn is about to be settled, and that write will hold whatever is unsaved."""
        self._unsaved.clear()

    def stop(self, reason: Request | SennitError) -> None:
        if not self.stopped.done():
            self.stopped.set_result(reason)
            for call in self.under_way.values():
                call.forget_ended_threads()

    def supersede(self) -> None:
        self.superseded = True
        self.stop(Superseded())

    async def abort(self, error: SennitError) -> NoReturn:
        """Fail the task in a way that no tool or handler can catch."""
        self.stop(error)
        # The runner is about to cancel the handler.
        await asyncio.Future()
        raise error

    def out_of_tokens(self) -> BudgetError:
        return BudgetError(
            f"{self.record.hop.agent} used up its budget of {self.record.max_tokens:,} tokens. "
            "Ask for less, or raise max_tokens or SENNIT_MAX_TOKENS."
        )

    def child_reported(self, hop: Hop) -> None:
        self.record.child_reported(hop)
        self.pause(hop.paused)
        self.touch()
        if self.tokens_left < 0:
            self.stop(self.out_of_tokens())

    @contextmanager
    def scope(self, name: str, doing: str = "", key: str | None = None) -> Iterator[Passage]:
        """A passage of its own, within which steps are named apart from those outside."""
        inner = passage.get().begin(name, doing, key)
        self.replay.enter(inner.key)
        token = passage.set(inner)
        try:
            yield inner
        finally:
            passage.reset(token)
            # What a stopped turn had not finished stays unfinished.
            inner.open = self.stopped.done()
            if inner.pieces or inner is not next(reversed(passage.get().pieces), None):
                self.touch()

    async def key_for(self, name: str, signature: Signature) -> str:
        try:
            return self.replay.key_for(passage.get(), name, signature)
        except Diverged as error:
            await self.abort(error)

    async def step(
        self,
        name: str,
        work: Work,
        doing: str = "",
        *,
        rejoins: bool = False,
        signature: Signature | None = None,
    ) -> Any:
        """Run `work` unless an earlier run finished it. Either way, give its stored outcome.

        Work that `rejoins` gives the same value again at no cost, so that can wait for a batch.
        """
        await self.halt_if_stopped()
        key = await self.key_for(name, signature) if signature else None
        with self.scope(name, doing, key) as inner:
            if step := self.replay.finished.get(inner.key):
                inner.pieces = [step.text]
            else:
                step = await self._finish(inner, work, rejoins, signature)
        if step.failure:
            self.step_errors.append(step.failure.error())
            raise self.step_errors[-1]
        return step.value

    def begin(self, effect: Effect) -> CallUnderWay:
        """Account for the step's work from now on, should the task end before it does."""
        call = self.under_way[passage.get().key] = CallUnderWay(effect, self.key, self.note)
        call_under_way.set(call)
        return call

    async def ask(self, request: Request, place: Place) -> Reply:
        """The reply, if a person gave it. If not, the turn ends once nothing else is under way."""
        for reply in self.record.replies:
            if reply.decision.request.id == request.id:
                self.replay.answered(reply, place)
                return reply
        # A passage of its own, since parallel branches of one step may each ask.
        asking = Passage(parent=passage.get())
        self._clock.asking[asking] = request, place
        try:
            self._pause_if_idle()
            never: asyncio.Future[Reply] = asyncio.Future()
            return await never
        finally:
            del self._clock.asking[asking]

    async def keep_saving(self) -> None:
        """Save the first piece of text at once, and the rest in batches."""
        while True:
            await self._unsaved.wait()
            async with nullcontext() if self._silent else self._store.batches:
                if not self._unsaved.is_set():
                    continue
                await asyncio.shield(self._write(None, sync=False))
            await asyncio.sleep(TEXT_BATCH_S)

    async def save(self) -> None:
        """Returns once all that the turn has done is on disk."""
        write, loop = self._write(None), self.stopped.get_loop()
        if loop is asyncio.get_running_loop():
            return await asyncio.shield(write)
        # Blocking code uses the task from an event loop of its own. Unless it runs in a tool's
        # thread it blocks ours too, which can then write only once that code has returned.
        written = asyncio.run_coroutine_threadsafe(write, loop)
        calls = (self.under_way.get(outer.key) for outer in passage.get().lineage())
        if any(call and call.has_threads for call in calls):
            await asyncio.wrap_future(written)
        return None

    async def settle(
        self, state: State, request: Request | None = None, error: Failure | None = None
    ) -> None:
        """End the turn, unless the task is no longer this run's."""
        await self._write((state, request, error))

    async def hold(self, reason: str) -> None:
        """Give the task up for now, as it was last stored, but with none of its time spent."""

        def hold(task: TaskRecord) -> list[Event]:
            return task.hold(reason, self._seconds_before) if task.runner == self.runner else []

        async with self._saving:
            await self.change(hold)

    async def change(self, change: Callable[[TaskRecord], list[Event]]) -> TaskRecord:
        """Change the stored task and not this run's copy, however long the database is away."""
        return await self._persist(partial(self._store.change, self.record.id, change))

    async def _finish(
        self, inner: Passage, work: Work, rejoins: bool, signature: Signature | None
    ) -> Step:
        self._clock.begin(inner)
        outer_call = call_under_way.set(None)
        try:
            try:
                step = Step(value=json.loads(to_json(await work())))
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
                step = Step(failure=Failure.of(error))
            if passed := self.replay.denial_passed_in(inner.key):
                await self.abort(passed)
            step.text, step.run = inner.text(whole=True), self.replay.run
            step.signature = signature.digest if signature else ""
            if (call := self.under_way.get(inner.key)) and call.succeeded is None:
                call.succeeded = not step.failure
            self._unsaved_steps[inner.key] = step
            if rejoins and not step.failure:
                self.touch()
            else:
                await self.save()
        finally:
            call_under_way.reset(outer_call)
            self._clock.end(inner)
        if self.tokens_left < 0:
            self.stop(self.out_of_tokens())
        self._pause_if_idle()
        await self.halt_if_stopped()
        return step

    def _pause_if_idle(self) -> None:
        """A step that runs beside a question may finish first, so that it never runs twice."""
        asking = self._clock.asking
        if asking and self._clock.all_wait_for(asking) and not self.stopped.done():
            request, self.record.asked_at = next(iter(asking.values()))
            self.stop(request)

    def _show_pause(self, reason: str) -> None:
        if reason != self.record.hop.paused:
            self.record.hop.paused = reason
            self.touch()
        if reason and not self.record.paused_since:
            self.record.paused_since = time.time()

    async def halt_if_stopped(self) -> None:
        if self.stopped.done():
            # The runner is about to cancel the handler.
            await asyncio.Future()

    async def _write(
        self, ending: tuple[State, Request | None, Failure | None] | None, *, sync: bool = True
    ) -> None:
        record = self.record
        async with self._saving:
            self._unsaved.clear()
            finished, self._unsaved_steps = self._unsaved_steps, {}
            attached, self._unsaved_files = [*self._unsaved_files.values()], {}
            record.hop.seconds = round(self._clock.seconds, 3)
            try:
                logged = self._news(final=ending is not None and ending[0] == "completed")
                logged += [Event(type="file", file=record.kept[f.name].file) for f in attached]
                if finished:
                    record.attempts = 0
                    record.paused_since = time.time() if record.hop.paused else None
                if ending:
                    logged += record.settle(ending[0], request=ending[1], error=ending[2])
                write = self._store.prepare(record, self.runner, logged, finished, attached, sync)
            except ValueError as error:
                write = partial(self._give_up, error)
            written = await self._persist(write)
        if not written:
            return self.supersede()
        for key in finished.keys() & self.under_way.keys():
            # A step that ended may have left a thread behind, as at a time-out of its own.
            if not self.under_way[key].has_threads:
                del self.under_way[key]
        return None

    async def _persist(self, write: Callable[[], Awaitable[T]]) -> T:
        """Finished work is kept until the database is back, and that wait costs no time."""
        try:
            while True:
                with suppress(UnavailableError):
                    return await write()
                self._clock.stall(True)
                await asyncio.sleep(DATABASE_RETRY_S)
        finally:
            self._clock.stall(False)

    def _news(self, *, final: bool) -> list[Event]:
        """Bring the record up to date, and give the events that tell readers so."""
        record, logged = self.record, []
        if record.agent != self._told_agent:
            self._told_agent = record.agent
            logged.append(Event(type="agent", agent=record.agent))
        notes, self._notes = self._notes, []
        for note in notes:
            if note not in record.progress:
                record.progress = [*record.progress, note][-PROGRESS_REMEMBERED:]
                logged.append(Event(type="progress", text=note))
        if (hop := (record.hop.total(), record.hop.paused)) != self._told_hop:
            self._told_hop = hop
            logged.append(Event(type="usage", hop=record.hop.model_copy(deep=True)))
        text = self.answer.text(whole=final)
        if event := catch_up(record.text, text, final=final):
            if self._silent:
                self._silent = False
                metrics.first_text.observe(self._clock.seconds)
            record.text = text
            logged.append(event)
        return logged

    async def _give_up(self, error: ValueError) -> bool:
        """Fail the task as it was last stored."""
        message = f"{self.record.hop.agent} produced something that cannot be stored: {error!a}"

        def fail(stored: TaskRecord) -> list[Event]:
            mine = stored.runner == self.runner
            return stored.settle("failed", error=Failure.of(SennitError(message))) if mine else []

        with suppress(NotFoundError):
            await self._store.change(self.record.id, fail)
        return False
