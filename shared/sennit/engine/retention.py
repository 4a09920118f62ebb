"""The background job that fails tasks which have waited too long, and removes old records."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from sennit.engine.dispatch.dispatcher import Dispatcher
from sennit.engine.periodic import repeat
from sennit.store import transitions
from sennit.store.decisions import prune_decisions
from sennit.store.filters import TaskFilter
from sennit.store.reader import TaskReader
from sennit.store.task_store import TaskStore
from sennit.store.transitions import DAY_S
from sennit.values import clock
from sennit.values.errors import NotFoundError
from sennit.values.settings import Settings

log = logging.getLogger(__name__)

BATCH = 500


async def enforce_retention(store: TaskStore, dispatcher: Dispatcher, settings: Settings) -> None:
    async def enforce() -> None:
        await _expire(store.reader, dispatcher, settings.wait_days)
        await _prune("tasks", store.writer.prune, settings.keep_days)
        decisions = partial(prune_decisions, store.database)
        await _prune("decisions", decisions, settings.keep_decisions_days)
        await store.database.empty_log()

    days = min(filter(None, [settings.wait_days, settings.keep_days, settings.keep_decisions_days]))
    await repeat(enforce, max(min(60, days * DAY_S / 2), 0.1))


async def _expire(reader: TaskReader, dispatcher: Dispatcher, days: float) -> None:
    overdue = clock.now() - days * DAY_S
    waiting = await reader.find(TaskFilter(state="input-required", created_before=overdue))
    working = await reader.find(TaskFilter(state="working", created_before=overdue))
    since = {record.id: record.waits_since for record in waiting}
    since |= {record.id: record.paused_since for record in working if record.paused_since}
    for task_id in (task_id for task_id, at in since.items() if at < overdue):
        with suppress(NotFoundError):
            await dispatcher.cancel(task_id, partial(transitions.expire, days=days))


async def _prune(
    what: str, prune: Callable[[float, int], Awaitable[list[str]]], days: float | None
) -> None:
    while days and (removed := await prune(clock.now() - days * DAY_S, BATCH)):
        log.info("Removed %s older than %g days: %s", what, days, ", ".join(removed))
        await asyncio.sleep(0.1)
