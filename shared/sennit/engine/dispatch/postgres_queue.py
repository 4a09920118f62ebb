"""The queue of several replicas, which is procrastinate's."""

import asyncio
import threading
from collections.abc import Callable
from contextlib import suppress
from contextvars import copy_context
from functools import partial

import sqlalchemy as sa

from sennit.engine.dispatch import postgres_jobs
from sennit.engine.dispatch.link import Link
from sennit.engine.dispatch.notices import Notices
from sennit.engine.dispatch.postgres_worker import QueueWorker
from sennit.engine.dispatch.queue import Consumer
from sennit.store.database import Database
from sennit.store.feed import EventFeed
from sennit.store.jobs import Job

# How long a process that ends tries to tell the database.
SIGN_OFF_S = 2
# Of SENNIT_TAKEOVER_S, for one query: a new connection then still gets a heartbeat through in time.
DEADLINE_SHARE = 0.3


class PostgresQueue:
    """A `Queue` whose worker has a thread and an event loop of its own.

    A handler that blocks the service's loop then stops no heartbeat, and is not taken over.
    """

    def __init__(self, database: Database, feed: EventFeed, takeover_s: float) -> None:
        assert database.schema
        self._loop = asyncio.SelectorEventLoop()
        self._notices = Notices(feed, self._in_thread)
        deadline_s = max(takeover_s * DEADLINE_SHARE, 1)
        self._link = Link(database.engine, database.schema, deadline_s, self._notices.hear)
        self._worker = QueueWorker(self._link, takeover_s)
        self._thread: threading.Thread | None = None
        self._closing = asyncio.Event()
        self.lease = self._worker.lease
        database.is_cut_off = lambda: self.lease.has_lapsed

    def add(self, connection: sa.Connection, job: Job) -> None:
        self._worker.defer_job(postgres_jobs.stored(job), connection)

    def wake(self) -> None:
        self._in_thread(self._worker.look_again)

    def take(self, connection: sa.Connection, job: Job) -> str:
        return postgres_jobs.take(self._worker, connection, job, self._worker.id)

    def track(self, job: Job, runner: str, run: asyncio.Future[None]) -> None:
        self._worker.adopt(job, runner, run)
        self._in_thread(self._worker.woken.set)

    def has_job(self, connection: sa.Connection, runner: str) -> bool:
        return postgres_jobs.worker_of(connection, runner) is not None

    def holds(self, connection: sa.Connection, runner: str) -> bool:
        return postgres_jobs.worker_of(connection, runner) == self._worker.id

    def abort(self, connection: sa.Connection, runner: str) -> None:
        job_id = postgres_jobs.job_id_of(runner)
        self._worker.cancel_job_by_id(job_id, abort=True, connection=connection)

    def reclaim(self, connection: sa.Connection, runner: str) -> bool:
        return postgres_jobs.reclaim(connection, runner, self._worker.id, self._worker.stalled_s)

    async def add_tick(self, job: Job, at: float) -> None:
        tick = postgres_jobs.stored(job)
        tick.task_kwargs["timestamp"] = int(at)
        deferring = self._worker.defer_periodic_job(tick, job.kind, int(at))
        await asyncio.wrap_future(asyncio.run_coroutine_threadsafe(deferring, self._loop))
        self.wake()

    async def serve(self, consumer: Consumer) -> None:
        work = self._work(consumer, asyncio.get_running_loop())
        run = partial(copy_context().run, self._loop.run_until_complete, work)
        self._thread = threading.Thread(target=run, name="queue", daemon=True)
        self._thread.start()
        await asyncio.Future()

    def close(self) -> None:
        if self._thread:
            self._in_thread(self._closing.set)
            self._thread.join(SIGN_OFF_S + 1)
        if not self._loop.is_running():
            self._loop.close()

    async def _work(self, consumer: Consumer, service_loop: asyncio.AbstractEventLoop) -> None:
        parts = asyncio.gather(
            self._worker.serve(consumer, service_loop),
            self._notices.send(self._link, service_loop),
            return_exceptions=True,
        )
        await self._closing.wait()
        await asyncio.wait([asyncio.create_task(self._worker.sign_off())], timeout=SIGN_OFF_S)
        # First, or procrastinate would delete the jobs that it is made to give up.
        self._link.retire()
        while rest := asyncio.all_tasks() - {asyncio.current_task()}:
            for task in rest:
                task.cancel()
            await asyncio.wait(rest, timeout=0.01)
        await parts

    def _in_thread(self, callback: Callable[[], None]) -> None:
        # The loop may have closed.
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(callback)
