"""Holds a new step back while it might repeat a stored one, or get round a denial."""

import asyncio
import time
from contextvars import ContextVar
from typing import Any

from sennit.tasks.effects import Effect
from sennit.tasks.turn import Turn, passage

# How long it waits for a replay that makes no progress: in the handler's own line, and in one of
# several branches, of which another may yet get there.
REPLAY_WAIT_S = 5
BRANCH_REPLAY_WAIT_S = 60

# The asyncio task of the handler itself, as against those of the branches that it starts.
main_line: ContextVar[asyncio.Task[Any] | None] = ContextVar("main_line", default=None)


def is_main_line() -> bool:
    return asyncio.current_task() is main_line.get()


async def wait_until_safe(turn: Turn, effect: Effect, *, in_line: bool | None = None) -> None:
    """Stops the task, if the replay does not reach what is in the way."""
    key, replay = passage.get().key, turn.replay
    in_line = is_main_line() if in_line is None else in_line
    seen, give_up_at = None, 0.0
    while why := replay.obstacle(key, effect):
        if seen != replay.progress:
            wait_s = REPLAY_WAIT_S if in_line else BRANCH_REPLAY_WAIT_S
            seen, give_up_at = replay.progress, time.monotonic() + wait_s
        if time.monotonic() >= give_up_at or turn.seconds_left < 0.1:
            await turn.abort(replay.diverged(why))
        await asyncio.sleep(0.02)
    await turn.halt_if_stopped()
