"""What every provider's stream must do: end whole or raise, and hang up when cancelled."""

import asyncio
import threading
from collections.abc import AsyncGenerator, AsyncIterable
from typing import Any

from strands.types.streaming import StreamEvent

from sennit.models.failures import CutStreamError


async def guarded(
    events: AsyncIterable[StreamEvent],
    cancel_signal: threading.Event | None,
    last: str = "messageStop",
) -> AsyncGenerator[StreamEvent, None]:
    """Pass `events` on, and raise if they end without an event of the kind `last`.

    A separate task reads them, so that it can be cancelled. Strands never closes its generators,
    so one left paused at a `yield` would keep the connection open until garbage collection.
    """
    queue: asyncio.Queue[StreamEvent | None] = asyncio.Queue()

    async def pump() -> bool:
        whole = False
        try:
            async for event in events:
                whole = whole or last in event
                queue.put_nowait(event)
        finally:
            queue.put_nowait(None)
        return whole

    def hang_up(task: asyncio.Task[Any]) -> None:
        if task.cancelled():
            pumping.cancel()

    pumping = asyncio.create_task(pump())
    # A failure after the reader has left is of no interest, and asyncio would log it.
    pumping.add_done_callback(lambda task: task.cancelled() or task.exception())
    reader = asyncio.current_task()
    assert reader is not None
    reader.add_done_callback(hang_up)
    try:
        while (event := await queue.get()) is not None:
            yield event
        if not await pumping and not (cancel_signal and cancel_signal.is_set()):
            raise CutStreamError
    finally:
        reader.remove_done_callback(hang_up)
        pumping.cancel()
