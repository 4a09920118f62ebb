"""Stores what a turn does: its steps at once, and its text and notes in batches."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import nullcontext, suppress
from functools import partial
from typing import TypeVar

from sennit.engine.call_tree import CallTree
from sennit.engine.scopes import StepScope, text_event
from sennit.engine.stopwatch import Stopwatch
from sennit.store import transitions
from sennit.store.parts import Splitter
from sennit.store.records import StepRecord, TaskRecord
from sennit.store.transitions import Transition
from sennit.store.writer import TaskWriter
from sennit.telemetry import metrics
from sennit.values.errors import NotFoundError, SennitError, UnavailableError
from sennit.values.results import Event, Failure, File
from sennit.values.retry import RetryPolicy

TEXT_BATCH_S = 0.03
DATABASE_RETRY = RetryPolicy(first_s=0.5, longest_s=0.5)

T = TypeVar("T")


async def retry_through_outage(
    work: Callable[[], Awaitable[T]], on_wait: Callable[[], None] = lambda: None
) -> T:
    """Try again for as long as the database is away. Any other error is raised."""

    def wait(error: Exception, seconds: float) -> float:
        if not isinstance(error, UnavailableError):
            raise error
        on_wait()
        return seconds

    return await DATABASE_RETRY.run(work, wait)


class TurnSaver:
    """Collects what one turn has not yet stored, and writes it while the task is that run's."""

    def __init__(
        self,
        writer: TaskWriter,
        record: TaskRecord,
        answer: StepScope,
        tree: CallTree,
        stopwatch: Stopwatch,
        on_superseded: Callable[[], None],
    ) -> None:
        self.runner = record.runner
        self._writer = writer
        self._record = record
        self._answer = answer
        self._tree = tree
        self._stopwatch = stopwatch
        self._splitter = Splitter()
        self._on_superseded = on_superseded
        self._told_agent = record.agent
        self._silent = not record.text
        self._seconds_before = record.hop.seconds
        self._notes: list[str] = []
        self._steps: dict[str, StepRecord] = {}
        self._files: dict[str, File] = {}
        self._unsaved = asyncio.Event()
        self._saving = asyncio.Lock()

    def add_note(self, progress: str) -> None:
        self._notes.append(progress)
        self.save_soon()

    def add_step(self, key: str, step: StepRecord) -> None:
        self._steps[key] = step

    def add_file(self, file: File) -> None:
        if transitions.attach(self._record, file):
            self._files[file.name] = File(file.name, file.content, file.media_type)
            self.save_soon()

    def save_soon(self) -> None:
        self._unsaved.set()

    def skip_batch(self) -> None:
        """The turn is about to end, and that write will hold whatever is unsaved."""
        self._unsaved.clear()

    async def save_batches(self) -> None:
        """Save the first piece of text at once, and the rest in batches, until cancelled."""
        while True:
            await self._unsaved.wait()
            async with nullcontext() if self._silent else self._writer.batches:
                if not self._unsaved.is_set():
                    continue
                await asyncio.shield(self.write(sync=False))
            await asyncio.sleep(TEXT_BATCH_S)

    async def write(self, ending: Transition | None = None, *, sync: bool = True) -> None:
        """Store all that is unsaved, and with it the transition that ends the turn."""
        record = self._record
        async with self._saving:
            self._unsaved.clear()
            steps, self._steps = self._steps, {}
            files, self._files = [*self._files.values()], {}
            transitions.set_seconds(record, self._stopwatch.seconds)
            try:
                events = self._new_events(final=ending is transitions.complete)
                events += [Event(type="file", file=record.kept[f.name].file) for f in files]
                if steps:
                    transitions.finish_step(record)
                events += ending(record) if ending else []
                write = self._writer.prepare(
                    record, self.runner, self._splitter, events, steps, files, sync
                )
            except ValueError as error:
                write = partial(self._fail_as_stored, error)
            if not await self._persist(write):
                self._on_superseded()

    async def hold(self, reason: str) -> None:
        """Give the task up for now, as it was last stored, but with none of its time spent."""
        hold = partial(transitions.hold, reason=reason, seconds=self._seconds_before)
        async with self._saving:
            if not (await self.change(self._if_still_mine(hold))).resume_at:
                self._on_superseded()

    async def change(self, transition: Transition) -> TaskRecord:
        """Change the stored task and not this run's copy, however long the database is away."""
        return await self._persist(partial(self._writer.change, self._record.id, transition))

    async def _persist(self, write: Callable[[], Awaitable[T]]) -> T:
        """Finished work is kept until the database is back, and that wait costs no time."""
        try:
            return await retry_through_outage(write, partial(self._stopwatch.stall, True))
        finally:
            self._stopwatch.stall(False)

    def _new_events(self, *, final: bool) -> list[Event]:
        """Bring the record up to date, and give the events that tell readers so."""
        record, events = self._record, []
        if record.agent != self._told_agent:
            self._told_agent = record.agent
            events.append(Event(type="agent", agent=record.agent))
        notes, self._notes = self._notes, []
        for note in notes:
            events += transitions.report_progress(record, note)
        if hop := self._tree.report():
            events.append(Event(type="usage", hop=hop))
        text = self._answer.text(whole=final)
        if event := text_event(record.text, text, final=final):
            if self._silent:
                self._silent = False
                metrics.first_text.observe(self._stopwatch.seconds)
            transitions.set_text(record, text)
            events.append(event)
        return events

    async def _fail_as_stored(self, error: ValueError) -> bool:
        message = f"{self._record.hop.agent} produced something that cannot be stored: {error!a}"
        fail = partial(transitions.fail, error=Failure.of(SennitError(message)))
        with suppress(NotFoundError):
            await self._writer.change(self._record.id, self._if_still_mine(fail))
        return False

    def _if_still_mine(self, transition: Transition) -> Transition:
        return lambda stored: transition(stored) if stored.runner == self.runner else []
