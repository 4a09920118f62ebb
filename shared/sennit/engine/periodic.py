"""Background jobs, which keep the promises when no request is under way."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

from sennit.store.database import OUTAGES
from sennit.values.errors import UnavailableError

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
        with suppress(TimeoutError):
            async with asyncio.timeout(every_s):
                await sooner.wait()
