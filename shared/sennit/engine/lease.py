"""How long a replica can be sure that no other has taken its tasks over."""

import math
import time


class Lease:
    """Each heartbeat extends it. Its clock is the real one, as the database's is."""

    def __init__(self, *, for_ever: bool = False) -> None:
        # When its unbroken stretch began, and when it ends. One value, since a thread renews it.
        self._stretch = (-math.inf, math.inf if for_ever else -math.inf)

    @property
    def is_held(self) -> bool:
        return self.covers(math.inf)

    @property
    def has_lapsed(self) -> bool:
        return -math.inf < self._stretch[1] <= time.monotonic()

    def covers(self, moment: float) -> bool:
        """Whether it has been held without a break from that moment until now."""
        since, until = self._stretch
        return since <= moment and time.monotonic() < until

    def extend(self, until: float) -> None:
        since = self._stretch[0] if self.is_held else time.monotonic()
        self._stretch = since, until


class Claim:
    """One run's right to its task. After a break in the lease, only the task's row can tell."""

    def __init__(self, lease: Lease) -> None:
        self.lease = lease
        # Just before the last write that showed the task to be this run's.
        self.checked_at = time.monotonic()

    @property
    def is_sure(self) -> bool:
        return self.lease.covers(self.checked_at)
