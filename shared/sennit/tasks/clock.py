"""A task's time at work, which is all that its deadline counts."""

import time
from collections.abc import Callable, Iterable

from sennit.results import Request
from sennit.store.records import Place
from sennit.tasks.passages import Passage


class Clock:
    """Knows which steps are under way, and stands still while none of them can get on."""

    def __init__(self, seconds: float, on_pause: Callable[[str], None]) -> None:
        self.running: list[Passage] = []
        # Where the task waits for a person, with what it asks there.
        self.asking: dict[Passage, tuple[Request, Place]] = {}
        self._seconds = seconds
        self._since: float | None = time.monotonic()
        self._paused: dict[Passage, str] = {}
        self._stalled = False
        self._on_pause = on_pause

    @property
    def seconds(self) -> float:
        return self._seconds + (0 if self._since is None else time.monotonic() - self._since)

    def begin(self, step: Passage) -> None:
        self.running.append(step)
        self.review()

    def end(self, step: Passage) -> None:
        self.running.remove(step)
        self._paused.pop(step, None)
        self.review()

    def pause(self, step: Passage, reason: str) -> None:
        """With no reason, the step gets on again."""
        if reason:
            self._paused[step] = reason
        elif not self._paused.pop(step, None):
            return
        self.review()

    def stall(self, stalled: bool) -> None:
        """While nothing can be stored, no step can end."""
        if stalled != self._stalled:
            self._stalled = stalled
            self.review()

    def all_wait_for(self, waiting: Iterable[Passage]) -> bool:
        """Whether every step under way is one of these, or lies around one."""
        return {outer for each in waiting for outer in each.lineage()}.issuperset(self.running)

    def review(self) -> None:
        idle = self._paused and self.all_wait_for([*self._paused, *self.asking])
        reason = next(iter(self._paused.values())) if idle else ""
        self._seconds = self.seconds
        self._since = None if reason or self._stalled else time.monotonic()
        self._on_pause(reason)
