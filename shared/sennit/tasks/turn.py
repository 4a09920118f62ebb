"""One run of one turn: its steps, its text, its spending, and what stops it."""

import asyncio
import json
import logging
from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from pydantic_core import to_json

from sennit.errors import BudgetError, ConflictError, NotFoundError, SennitError, UnavailableError
from sennit.results import Event, Failure, Hop, Request, State
from sennit.store.records import Reply, Step, TaskRecord
from sennit.store.tasks import TaskStore
from sennit.tasks.passages import Passage, catch_up

log = logging.getLogger(__name__)

TEXT_BATCH_S = 0.03
DATABASE_RETRY_S = 0.5
PROGRESS_REMEMBERED = 100
# The members of the record that a running turn owns.
_OWNED = ("agent", "data", "memory", "remembered", "calls", "history_at")

passage: ContextVar[Passage] = ContextVar("passage")


class Superseded(ConflictError):
    """The task was cancelled or erased, or another run of it took over."""


class Turn:
    def __init__(self, store: TaskStore, record: TaskRecord, finished: Mapping[str, Step]) -> None:
        self.record = record
        self.answer = Passage()
        # Why the handler must stop early: it waits for a person, or it may not go on.
        self.stopped: asyncio.Future[Request | SennitError] = asyncio.Future()
        self._store = store
        self._runner = record.runner
        self._finished = finished
        self._running: list[Passage] = []
        self._asking: list[tuple[Passage, Request]] = []
        self._notes: list[str] = []
        self._unsaved = asyncio.Event()
        self._saving = asyncio.Lock()

    @property
    def tokens_left(self) -> int:
        return self.record.max_tokens - self.record.hop.total().tokens

    @property
    def waiting_for(self) -> str:
        return next((step.doing for step in reversed(self._running) if step.doing), "")

    def say(self, text: str) -> None:
        passage.get().pieces.append(text)
        self.touch()

    def note(self, progress: str) -> None:
        self._notes.append(progress)
        self.touch()

    def touch(self) -> None:
        """Have what changed saved soon."""
        self._unsaved.set()

    def stop(self, reason: Request | SennitError) -> None:
        if not self.stopped.done():
            self.stopped.set_result(reason)

    def out_of_tokens(self) -> BudgetError:
        return BudgetError(
            f"{self.record.hop.agent} used up its budget of {self.record.max_tokens:,} tokens. "
            "Ask for less, or raise max_tokens or SENNIT_MAX_TOKENS."
        )

    def child_reported(self, hop: Hop) -> None:
        calls = self.record.hop.calls
        at = next((i for i, call in enumerate(calls) if call.task_id == hop.task_id), len(calls))
        calls[at : at + 1] = [hop]
        self.touch()
        if self.tokens_left < 0:
            self.stop(self.out_of_tokens())

    @contextmanager
    def scope(self, name: str, doing: str = "") -> Iterator[Passage]:
        """A passage of its own, within which steps are named apart from those outside."""
        inner = passage.get().begin(name, doing)
        token = passage.set(inner)
        try:
            yield inner
        finally:
            passage.reset(token)
            # What a stopped turn had not finished stays unfinished.
            inner.open = self.stopped.done()
            if inner.pieces or inner is not next(reversed(passage.get().pieces), None):
                self.touch()

    async def step(self, name: str, work: Callable[[], Awaitable[Any]], doing: str = "") -> Any:
        """Run `work` unless an earlier run finished it. Either way, give its stored outcome."""
        await self._halt_if_stopped()
        with self.scope(name, doing) as inner:
            if step := self._finished.get(inner.key):
                inner.pieces = [step.text]
            else:
                step = await self._finish(inner, work)
        if step.failure:
            raise step.failure.error()
        return step.value

    async def ask(self, request: Request) -> Reply:
        """The reply, if a person gave it. If not, the turn ends once nothing else is under way."""
        for reply in self.record.replies:
            if reply.decision.request.id == request.id:
                return reply
        asking = (passage.get(), request)
        self._asking.append(asking)
        try:
            self._pause_if_idle()
            never: asyncio.Future[Reply] = asyncio.Future()
            return await never
        finally:
            self._asking.remove(asking)

    async def keep_saving(self) -> None:
        """Save the first piece of text at once, and the rest in batches."""
        while True:
            await self._unsaved.wait()
            await self.save()
            await asyncio.sleep(TEXT_BATCH_S)

    async def save(self, finished: Mapping[str, Step] | None = None) -> None:
        await asyncio.shield(self._write(finished, None))

    async def settle(
        self, state: State, request: Request | None = None, error: Failure | None = None
    ) -> TaskRecord | None:
        """End the turn. None if the task is no longer this run's."""
        return await self._write(None, (state, request, error))

    async def _finish(self, inner: Passage, work: Callable[[], Awaitable[Any]]) -> Step:
        self._running.append(inner)
        try:
            try:
                step = Step(value=json.loads(to_json(await work())))
            except BudgetError as error:
                # No tool or handler may catch this and carry on.
                self.stop(error)
                await self._halt_if_stopped()
            except Exception as error:
                log.log(
                    logging.DEBUG if isinstance(error, SennitError) else logging.WARNING,
                    "Step %s of task %s failed",
                    inner.key,
                    self.record.id,
                    exc_info=True,
                )
                step = Step(failure=Failure.of(error))
            step.text = inner.text(whole=True)
            await self.save({inner.key: step})
        finally:
            self._running.remove(inner)
        if self.tokens_left < 0:
            self.stop(self.out_of_tokens())
        self._pause_if_idle()
        await self._halt_if_stopped()
        return step

    def _pause_if_idle(self) -> None:
        """A step that runs beside a question may finish first, so that it never runs twice."""
        blocked = {outer for asker, _ in self._asking for outer in asker.lineage()}
        if self._asking and blocked.issuperset(self._running):
            self.stop(self._asking[0][1])

    async def _halt_if_stopped(self) -> None:
        if self.stopped.done():
            # The runner is about to cancel the handler.
            await asyncio.Future()

    async def _write(
        self,
        finished: Mapping[str, Step] | None,
        ending: tuple[State, Request | None, Failure | None] | None,
    ) -> TaskRecord | None:
        async with self._saving:
            self._unsaved.clear()
            final = ending is not None and ending[0] == "completed"
            text, notes, self._notes = self.answer.text(whole=final), self._notes, []
            # A copy, as the write may happen on another thread while the handler goes on.
            mine = TaskRecord.model_validate_json(self.record.model_dump_json())

            def change(stored: TaskRecord) -> list[Event]:
                if stored.runner != self._runner:
                    raise Superseded
                logged = _merge(stored, mine, notes)
                if event := catch_up(stored.text, text, final=final):
                    logged.append(event)
                    stored.text = text
                if finished:
                    stored.attempts = 0
                if ending:
                    logged += stored.settle(ending[0], request=ending[1], error=ending[2])
                return logged

            while True:
                try:
                    return await self._store.change(self.record.id, change, finished)
                except UnavailableError:
                    # Finished work is kept until the database is back. Writing twice is harmless.
                    await asyncio.sleep(DATABASE_RETRY_S)
                except (Superseded, NotFoundError):
                    self.stop(Superseded())
                    return None


def _merge(stored: TaskRecord, mine: TaskRecord, notes: list[str]) -> list[Event]:
    logged = []
    if mine.agent != stored.agent:
        logged.append(Event(type="agent", agent=mine.agent))
    for note in notes:
        if note not in stored.progress:
            stored.progress = [*stored.progress, note][-PROGRESS_REMEMBERED:]
            logged.append(Event(type="progress", text=note))
    if mine.hop.total() != stored.hop.total():
        logged.append(Event(type="usage", hop=mine.hop.model_copy(deep=True)))
    stored.hop = mine.hop
    for name in _OWNED:
        setattr(stored, name, getattr(mine, name))
    return logged
