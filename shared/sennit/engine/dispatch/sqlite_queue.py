"""The queue of one process: a table that keeps the jobs, and the event loop."""

import asyncio
import heapq
import uuid
from collections import defaultdict, deque
from functools import partial

import sqlalchemy as sa

from sennit.engine.dispatch.queue import Consumer
from sennit.engine.lease import Lease
from sennit.engine.periodic import repeat
from sennit.store.database import Database
from sennit.store.jobs import Job
from sennit.store.tables import jobs
from sennit.values import clock

# The loop's clock stands still while a laptop sleeps, so a timer alone would be late.
LOOK_EVERY_S = 10
# Room also comes about unannounced, when a task begins to wait for a child.
WHILE_WAITING_S = 1

_NEWER = sa.select(jobs).where(jobs.c.id > sa.bindparam("seen")).order_by(jobs.c.id)


class SqliteQueue:
    """A `Queue` for the one process that has the store. It runs them from a copy in memory."""

    def __init__(self, database: Database) -> None:
        self.lease = Lease(for_ever=True)
        self._database = database
        self._process = uuid.uuid4().hex
        self._woken = asyncio.Event()
        self._timer: asyncio.TimerHandle | None = None
        self._seen = 0
        self._later: list[tuple[float, int, Job]] = []
        self._due: dict[str, deque[tuple[int, Job]]] = defaultdict(deque)
        self._done: list[int] = []

    def add(self, connection: sa.Connection, job: Job) -> None:
        connection.execute(jobs.insert(), job._asdict())

    def wake(self) -> None:
        self._woken.set()

    def take(self, connection: sa.Connection, job: Job) -> str:
        # No row: the next start finds the turn by the task's own.
        return self._new_runner()

    def track(self, job: Job, runner: str, run: asyncio.Future[None]) -> None:
        """It has no row to remove."""

    def holds(self, connection: sa.Connection, runner: str) -> bool:
        return runner.startswith(self._process)

    has_job = holds

    def abort(self, connection: sa.Connection, runner: str) -> None:
        """There is no other replica to tell."""

    def reclaim(self, connection: sa.Connection, runner: str) -> bool:
        return not self.holds(connection, runner)

    async def add_tick(self, job: Job, at: float) -> None:
        await self._database.write(partial(self.add, job=job), sync=False)
        self.wake()

    async def serve(self, consumer: Consumer) -> None:
        await repeat(partial(self._hand_out, consumer), LOOK_EVERY_S, self._woken)

    def close(self) -> None:
        """The store's lock goes with the process."""

    def _new_runner(self) -> str:
        return f"{self._process}.{uuid.uuid4().hex}"

    async def _hand_out(self, consumer: Consumer) -> None:
        seen = {"seen": self._seen}
        for row in await self._database.read(lambda link: link.execute(_NEWER, seen).all()):
            self._seen = row.id
            heapq.heappush(self._later, (row.at or 0, row.id, Job(*row[1:])))
        while self._later and self._later[0][0] <= clock.now():
            _, number, due = heapq.heappop(self._later)
            self._due[due.queue].append((number, due))
        while slot := consumer.reserve([*self._due]):
            number, due = self._due[slot.queue].popleft()
            if not self._due[slot.queue]:
                del self._due[slot.queue]
            run = consumer.run(due, self._new_runner(), slot)
            run.add_done_callback(partial(self._finish, number))
        self._set_timer()
        if done := self._done[:1000]:
            remove = jobs.delete().where(jobs.c.id.in_(done))
            await self._database.write(lambda connection: connection.execute(remove), sync=False)
            del self._done[: len(done)]

    def _finish(self, number: int, run: asyncio.Future[None]) -> None:
        if not run.cancelled():
            self._done.append(number)
            self.wake()

    def _set_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
        waits = [at - clock.now() for at, *_ in self._later[:1]]
        waits += [WHILE_WAITING_S] * bool(self._due)
        if waits and min(waits) < LOOK_EVERY_S:
            self._timer = asyncio.get_running_loop().call_later(min(waits), self.wake)
