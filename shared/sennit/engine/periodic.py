"""Background jobs, which keep the promises when no request is under way."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from sennit.store.database import OUTAGES
from sennit.values.errors import UnavailableError
from sennit.values.waiting import wait_for_event

log = logging.getLogger(__name__)


async def repeat(
    job: Callable[[], Awaitable[None]], every_s: float, sooner: asyncio.Event | None = None
) -> None:
    """Run a job until cancelled, whatever it raises."""
    sooner = sooner or asyncio.Event()
    while True:
        sooner.clear()
        try:
            await job()
        except (UnavailableError, *OUTAGES):
            log.debug("The database is not available for a background job")
        except Exception:
            log.exception("A background job failed, and will be tried again")
        await wait_for_event(sooner, every_s)
