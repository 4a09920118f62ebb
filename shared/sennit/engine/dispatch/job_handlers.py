"""The jobs that are no turns: timers, the ticks of schedules, and deliveries to webhooks."""

import logging
from collections import Counter
from collections.abc import Awaitable, Callable, Sequence
from functools import partial

from sennit.engine.dispatch.capacity import Slot
from sennit.engine.turn_saver import retry_through_outage
from sennit.store.database import Database
from sennit.store.jobs import Job, Jobs
from sennit.values import clock

log = logging.getLogger(__name__)

# After a handler has raised.
AGAIN_AFTER_S = 60

JobHandler = Callable[[str], Awaitable[None]]


class JobHandlers:
    """Each kind has a queue of its name and a limit of its own, so turns never crowd it out."""

    def __init__(self, database: Database, jobs: Jobs) -> None:
        self._database = database
        self._jobs = jobs
        self._handlers: dict[str, JobHandler] = {}
        self._room: Counter[str] = Counter()

    def add(self, kind: str, handler: JobHandler, at_once: int) -> None:
        """The handler gets each job's key."""
        self._handlers[kind], self._room[kind] = handler, at_once

    def reserve(self, queues: Sequence[str]) -> Slot | None:
        if kind := next((kind for kind in queues if self._room[kind]), None):
            self._room[kind] -= 1
            return Slot(kind, partial(self._free, kind))
        return None

    async def run(self, job: Job, slot: Slot) -> None:
        try:
            await retry_through_outage(partial(self._handlers[job.kind], job.key))
        except Exception:
            log.exception("A job (%s) failed, and will be tried again", job.kind)
            again = partial(self._jobs.add, job=job._replace(at=clock.now() + AGAIN_AFTER_S))
            await retry_through_outage(partial(self._database.write, again))
        finally:
            slot.free()

    def _free(self, kind: str) -> None:
        self._room[kind] += 1
        self._jobs.wake()
