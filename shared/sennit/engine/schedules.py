"""Starts the tasks of a service's schedules: one for each tick, however many replicas run."""

import asyncio
import logging
from collections.abc import Sequence
from functools import partial

from sennit.engine.dispatch.dispatcher import Dispatcher
from sennit.engine.dispatch.queue import Queue
from sennit.engine.task_service import TaskService
from sennit.engine.turn_saver import retry_through_outage
from sennit.store.database import Database
from sennit.store.jobs import Job
from sennit.store.schedules import done_until, forget_others, mark_done
from sennit.values import clock
from sennit.values.caller import Caller
from sennit.values.messages import Content, Envelope
from sennit.values.results import digest
from sennit.values.schedule import Schedule

log = logging.getLogger(__name__)

# The loop's clock stands still while a laptop sleeps, so one long wait would be late.
LOOK_EVERY_S = 10


class Ticker:
    """Runs one schedule. It works the ticks out itself, as procrastinate's have no time zone."""

    def __init__(
        self,
        schedule: Schedule,
        default_owner: str,
        database: Database,
        queue: Queue,
        dispatcher: Dispatcher,
        tasks: TaskService,
    ) -> None:
        self._schedule = schedule
        self._caller = Caller(subject=schedule.owner or default_owner, roles=tuple(schedule.roles))
        self.id = digest(schedule.cron, schedule.text, schedule.timezone, self._caller.subject)
        self._database = database
        self._queue = queue
        self._tasks = tasks
        # A queue of its own, which a replica with other code leaves alone.
        self._kind = f"schedule:{self.id}"
        dispatcher.handle(self._kind, self._start_task, at_once=1)

    async def watch(self) -> None:
        seen = await retry_through_outage(partial(done_until, self._database, self.id))
        while True:
            if tick := self._schedule.last_tick(seen, clock.now()):
                job = Job(self._kind, str(tick), self._kind)
                await retry_through_outage(partial(self._queue.add_tick, job, tick))
                seen = tick
            await asyncio.sleep(min(self._schedule.next_tick(seen) - clock.now(), LOOK_EVERY_S))

    async def _start_task(self, due: str) -> None:
        """Only the latest tick that is due, so that an outage leaves no backlog."""
        done = await done_until(self._database, self.id)
        # The replica that deferred the job may have a clock that is ahead of this one's.
        if tick := self._schedule.last_tick(done, max(float(due), clock.now())):
            if tick > self._schedule.next_tick(done):
                log.warning("The schedule %r skips the ticks that it missed", self._schedule.cron)
            # The same tick makes the same message, and so the same task.
            envelope = Envelope(message_id=f"schedule-{self.id}-{tick:.0f}")
            await self._tasks.submit(self._caller, Content(self._schedule.text), envelope)
            await mark_done(self._database, self.id, tick)


async def run_schedules(database: Database, tickers: Sequence[Ticker]) -> None:
    await retry_through_outage(partial(forget_others, database, [each.id for each in tickers]))
    await asyncio.gather(*(each.watch() for each in tickers))
