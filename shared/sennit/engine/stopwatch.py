"""A task's time at work, which is all that its deadline counts."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from sennit.engine.scopes import StepScope
from sennit.store.records import RequestPlace
from sennit.values import clock
from sennit.values.results import Request


class OpenRequest(NamedTuple):
    """What a turn asks of a person, and where."""

    request: Request
    place: RequestPlace
    # When a sleep in another branch ends.
    until: float | None = None


class Parked(NamedTuple):
    """Why a turn ends although its task works on, and when that goes on, if it is known."""

    reason: str
    until: float | None


class Stopwatch:
    """Times a turn. It stands still while every step under way is paused."""

    def __init__(self, seconds: float, on_pause: Callable[[str], None]) -> None:
        self.running: list[StepScope] = []
        # Where the task waits for a person, with what it asks there.
        self.asking: dict[StepScope, OpenRequest] = {}
        self._seconds = seconds
        self._since: float | None = clock.monotonic()
        self._paused: dict[StepScope, Parked] = {}
        self._stalled = False
        self._on_pause = on_pause

    @property
    def seconds(self) -> float:
        return self._seconds + (0 if self._since is None else clock.monotonic() - self._since)

    @property
    def sleepers(self) -> dict[StepScope, Parked]:
        return {scope: pause for scope, pause in self._paused.items() if pause.until}

    @property
    def sleep(self) -> Parked | None:
        """The sleep that ends first, if nothing else is under way."""
        sleepers = self.sleepers
        if sleepers and len(sleepers) == len(self._paused) and self.all_wait_for(sleepers):
            return min(sleepers.values(), key=lambda pause: pause.until or 0)
        return None

    def begin(self, step: StepScope) -> None:
        self.running.append(step)
        self.review()

    def end(self, step: StepScope) -> None:
        self.running.remove(step)
        self._paused.pop(step, None)
        self.review()

    def pause(self, step: StepScope, reason: str, until: float | None = None) -> None:
        """An empty reason ends the pause. With `until`, it is a sleep."""
        if reason:
            self._paused[step] = Parked(reason, until)
        elif not self._paused.pop(step, None):
            return
        self.review()

    def stall(self, stalled: bool) -> None:
        """While nothing can be stored, no step can end."""
        if stalled != self._stalled:
            self._stalled = stalled
            self.review()

    def all_wait_for(self, waiting: Iterable[StepScope]) -> bool:
        """Whether every step under way is one of these, or lies around one."""
        return {outer for each in waiting for outer in each.lineage()}.issuperset(self.running)

    def review(self) -> None:
        idle = self._paused and self.all_wait_for([*self._paused, *self.asking])
        reason = next(iter(self._paused.values())).reason if idle else ""
        self._seconds = self.seconds
        self._since = None if reason or self._stalled else clock.monotonic()
        self._on_pause(reason)
