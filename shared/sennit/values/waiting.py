"""A wait that may end early."""

import asyncio
from contextlib import suppress


async def wait_for_event(event: asyncio.Event, at_most_s: float | None) -> None:
    """Returns once the event is set or the time is up, whichever comes first."""
    with suppress(TimeoutError):
        async with asyncio.timeout(at_most_s):
            await event.wait()
