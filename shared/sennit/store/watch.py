"""Wakes the readers of a task in this process, and hands them its newest events."""

import asyncio
from collections import deque
from collections.abc import Sequence

from sennit.results import Event

# A reader that falls further behind reads the table.
RECENT_EVENTS = 16


class Watch:
    def __init__(self) -> None:
        self.bell = asyncio.Event()
        # Turns of the task that run in this process.
        self.writers = 0
        # Why the last write of such a turn failed, until it succeeds.
        self.stalled = ""
        self._recent: deque[Event] = deque(maxlen=RECENT_EVENTS)

    def ring(self, events: Sequence[Event]) -> None:
        """With no events, what happened is unknown, and readers must look."""
        if not events or (self._recent and self._recent[-1].id + 1 != events[0].id):
            self._recent.clear()
        self._recent.extend(events)
        self._wake()

    def stall(self, reason: str) -> None:
        self.stalled = reason
        self._wake()

    def _wake(self) -> None:
        self.bell.set()
        self.bell = asyncio.Event()

    @property
    def is_settled(self) -> bool:
        return bool(self._recent) and self._recent[-1].type == "result"

    def since(self, after: int) -> tuple[list[Event], bool] | None:
        """The events after that id, and whether the task still works. None if that is unknown."""
        recent = self._recent
        if not recent or not recent[0].id - 1 <= after <= recent[-1].id:
            return None
        return [event for event in recent if event.id > after], not self.is_settled
