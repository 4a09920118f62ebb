"""Which failed steps a retry runs again: those that failed the task, not those that it got over."""

from collections.abc import Iterator, Mapping
from itertools import takewhile

from sennit.engine.step_keys import is_within, name_of
from sennit.store.records import StepRecord
from sennit.values.results import Failure

GIVEN_UP = "given-up"


class Failures:
    """Follows a task's steps as they finish, and the errors that they raise in this run."""

    def __init__(self, finished: Mapping[str, StepRecord]) -> None:
        # Each step's error, or None, in the order in which they finished.
        self._steps: dict[str, str | None] = {}
        self._raised: list[tuple[BaseException, str]] = []
        for key, step in sorted(finished.items(), key=lambda each: each[1].number):
            self.add(key, step)

    def add(self, key: str, step: StepRecord) -> None:
        given_up = "" if name_of(key) == GIVEN_UP else None
        self._steps[key] = step.failure.message if step.failure else given_up

    def blame(self, key: str, error: BaseException) -> None:
        self._steps[key] = str(error)
        self._raised.append((error, key))

    def step_of(self, error: BaseException) -> str | None:
        """The step that raised it, as opposed to the code between the steps."""
        return next((key for raised, key in self._raised if raised is error), None)

    def causes(self, error: BaseException, *, raised: bool) -> list[str]:
        """If the handler `raised` the error, the last steps to fail count too, traced or not."""
        found = set(self._traced(error, set()))
        if raised:
            found.update(takewhile(lambda key: self._steps[key] is not None, reversed(self._steps)))
        inner = (
            key
            for key, why in self._steps.items()
            if why and any(is_within(key, each) and why in str(self._steps[each]) for each in found)
        )
        return sorted({*found, *inner})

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
