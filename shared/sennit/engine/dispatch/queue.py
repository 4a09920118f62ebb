"""The one interface between the dispatcher and whatever keeps its jobs."""

import asyncio
from collections.abc import Sequence
from typing import Protocol

import sqlalchemy as sa

from sennit.engine.dispatch.capacity import Slot
from sennit.engine.lease import Lease
from sennit.store.jobs import Job, Jobs


class Consumer(Protocol):
    """Runs the jobs. A `runner` names one run of one job. Call these on the service's loop."""

    def reserve(self, queues: Sequence[str]) -> Slot | None:
        """Room for a job from one of these queues, which are all that have one due."""

    def run(self, job: Job, runner: str, slot: Slot) -> asyncio.Future[None]:
        """It frees the slot. Once it is done, so is the job."""

    def is_running(self, runner: str) -> bool: ...

    def interrupt(self, runner: str) -> None:
        """Its task has ended at another replica."""

    def recheck(self) -> None:
        """The lease was broken, so any task may have been taken over."""

    async def take_over(self, job: Job, runner: str) -> None:
        """That run seems to be lost."""


class Queue(Jobs, Protocol):
    """The methods that get a connection share the transaction that changes the task."""

    lease: Lease

    def take(self, connection: sa.Connection, job: Job) -> str:
        """Add a job that this process is about to run, and give its runner."""

    def track(self, job: Job, runner: str, run: asyncio.Future[None]) -> None:
        """Once that has committed: the job is done when `run` is."""

    def holds(self, connection: sa.Connection, runner: str) -> bool:
        """Whether that run still has its job."""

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
