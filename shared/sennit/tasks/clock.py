"""A task's time at work, which is all that its deadline counts."""

import time


class Clock:
    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._running_since: float | None = None

    @property
    def seconds(self) -> float:
        since = self._running_since
        return self._seconds + (0 if since is None else time.monotonic() - since)

    def run(self, running: bool) -> None:
        self._seconds = self.seconds
        self._running_since = time.monotonic() if running else None
