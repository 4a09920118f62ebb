"""Which failed steps a retry runs again: those that failed the task, not those that it got over."""

import asyncio
import sys
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any
from weakref import WeakKeyDictionary

from sennit.engine.step_keys import ancestors, is_within
from sennit.store.records import StepRecord
from sennit.values.results import Failure


class Failures:
    """Notes the errors that one run's steps raise, and what its code does after each."""

    def __init__(self) -> None:
        self.handler: asyncio.Task[Any] | None = None
        # By the error's id. The error is kept, so that no other gets that id.
        self._raised: dict[int, tuple[BaseException, str]] = {}
        # For each failed step, the steps within it that failed it.
        self._inner: dict[str, Sequence[str]] = {}
        self._failed: frozenset[str] = frozenset()
        # The failed steps that an asyncio task's code comes after, and that a step does.
        self._behind_task: WeakKeyDictionary[Any, frozenset[str]] = WeakKeyDictionary()
        self._parents: WeakKeyDictionary[Any, Any] = WeakKeyDictionary()
        self._behind_step: dict[str, frozenset[str]] = {}
        self._succeeded: set[str] = set()

    def spawned(self, task: asyncio.Task[Any]) -> None:
        self._parents[task] = asyncio.current_task()
        if behind := self._behind():
            self._behind_task[task] = behind

    def entered(self, key: str) -> None:
        if behind := self._behind():
            self._behind_step[key] = behind

    def succeeded(self, key: str) -> None:
        self._succeeded.add(key)

    def blame(self, key: str, error: BaseException, inner: Sequence[str] = ()) -> None:
        self._raised[id(error)], self._inner[key] = (error, key), inner
        self._failed |= {key}
        self._succeeded.discard(key)
        # The code that began this branch may hear of it too.
        task = asyncio.current_task()
        while task:
            self._behind_task[task] = self._behind_task.get(task, frozenset()) | {key}
            task = self._parents.get(task)

    def step_of(self, error: BaseException) -> str | None:
        """The step that raised it, as opposed to the code between the steps."""
        return self._raised[id(error)][1] if id(error) in self._raised else None

    def causes(self, error: BaseException, within: str = "", *, raised: bool = True) -> list[str]:
        """If the code `raised` the error, each failure that no success came after counts too."""
        found = set(self._traced(error, set()))
        if raised and (failed := {key for key in self._failed if is_within(key, within)}):
            behind = {each for key, each in self._behind_step.items() if key in self._succeeded}
            unanswered = failed.difference(*behind)
            found.update(key for key in unanswered if self._succeeded.isdisjoint(ancestors(key)))
        own = [key for key in found if is_within(key, within)]
        return sorted({*own, *(inner for key in own for inner in self._inner[key])})

    def aftermath(self, causes: Collection[str]) -> list[str]:
        """What the code did after those failures, such as to report them."""
        return [key for key, behind in self._behind_step.items() if not behind.isdisjoint(causes)]

    def _behind(self) -> frozenset[str]:
        if not self._failed or (task := asyncio.current_task()) is self.handler:
            return self._failed
        known = self._behind_task.get(task, frozenset()) if task else frozenset()
        handling = set(self._traced(sys.exception(), set()))
        return known if handling <= known else known | handling

    def _traced(self, error: BaseException | None, seen: set[int]) -> Iterator[str]:
        if error is None or id(error) in seen:
            return
        seen.add(id(error))
        if key := self.step_of(error):
            yield key
            return
        members = error.exceptions if isinstance(error, BaseExceptionGroup) else ()
        for each in members or [error.__cause__ or error.__context__]:
            yield from self._traced(each, seen)


def failed_with(finished: Mapping[str, StepRecord], error: Failure) -> list[str]:
    """For a task that did not store its causes: the steps and the calls that have its error."""
    return [
        key
        for key, step in finished.items()
        if step.failure == error
        or (isinstance(step.value, dict) and step.value.get("error") == error.model_dump())
    ]
