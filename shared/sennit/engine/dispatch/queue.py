"""The one interface between the dispatcher and whatever keeps its jobs."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

import sqlalchemy as sa

from sennit.engine.dispatch.capacity import Slot
from sennit.engine.lease import Lease
from sennit.store.jobs import Job, Jobs


@dataclass(frozen=True)
class Consumer:
    """What runs the jobs. A runner names one run of one job. Call these on the service's loop."""

    # Room for a job from one of these queues, which are all that have one due.
    reserve: Callable[[Sequence[str]], Slot | None]
    # It frees the slot. Once it is done, so is the job.
    run: Callable[[Job, str, Slot], asyncio.Future[None]]
    is_running: Callable[[str], bool]
    # That runner's task has ended at another replica.
    interrupt: Callable[[str], None]
    # The lease was broken, so any task may have been taken over.
    recheck: Callable[[], None]
    # That run seems to be lost.
    take_over: Callable[[Job, str], Awaitable[None]]


class Queue(Jobs, Protocol):
    """The methods that get a connection share the transaction that changes the task."""

    lease: Lease

    def take(self, connection: sa.Connection, job: Job) -> str:
        """Add a job that this process is about to run, and give its runner."""

    def track(self, job: Job, runner: str, run: asyncio.Future[None]) -> None:
        """Once that has committed: the job is done when `run` is."""

    def has_job(self, connection: sa.Connection, runner: str) -> bool:
        """Whether that run's job is under way, at any replica."""

    def holds(self, connection: sa.Connection, runner: str) -> bool:
        """Whether it is under way at this one."""

    def abort(self, connection: sa.Connection, runner: str) -> None:
        """Have the replica of that run interrupt it."""

    def reclaim(self, connection: sa.Connection, runner: str) -> bool:
        """Remove the job of a lost run. False if the run is not lost after all."""

    async def add_tick(self, job: Job, at: float) -> None:
        """Add a periodic job, once for that time, however many replicas ask."""

    async def serve(self, consumer: Consumer) -> None:
        """Hand out the jobs as they fall due, until cancelled."""

    def close(self) -> None:
        """For a process that is about to end: its jobs are free for the others at once."""
