"""Work to be done later. A job is stored in the transaction that makes it due."""

from typing import NamedTuple, Protocol

import sqlalchemy as sa

from sennit.store.records import TaskRecord

# The kinds that run a task's turn, and that end its sleep.
TURN, WAKE = "turn", "wake"


class Job(NamedTuple):
    """It holds ids alone. It runs at least once, so its handler must bear a repeat."""

    kind: str
    key: str
    queue: str
    # Not before this time.
    at: float | None = None


class Jobs(Protocol):
    """Where jobs are put. `engine/dispatch/` has one for each database."""

    def add(self, connection: sa.Connection, job: Job) -> None: ...

    def wake(self) -> None:
        """Call it once that transaction has committed."""


def timer_of(record: TaskRecord) -> Job | None:
    """Its key holds the time, so that a timer which is out of date does nothing."""
    at = record.resume_at
    return Job(WAKE, f"{record.id} {at}", WAKE, at) if at else None
