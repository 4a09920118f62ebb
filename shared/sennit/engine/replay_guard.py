"""Holds a new step back while it might repeat a stored one, or get round a denial."""

import asyncio
from contextvars import ContextVar
from typing import Any

from sennit.engine.effects import Effect
from sennit.engine.scopes import current_scope
from sennit.engine.turn import Turn
from sennit.values import clock

# How long it waits for a replay that makes no progress: in the handler's own asyncio task,
# and in one of several parallel branches, of which another may yet get there.
REPLAY_WAIT_S = 5
BRANCH_REPLAY_WAIT_S = 60

# The asyncio task of the handler itself, as opposed to those of the branches that it starts.
handler_task: ContextVar[asyncio.Task[Any] | None] = ContextVar("handler_task", default=None)


def in_handler_task() -> bool:
    return asyncio.current_task() is handler_task.get()


async def wait_until_safe(turn: Turn, effect: Effect, *, sequential: bool | None = None) -> None:
    """Wait until the replay has reached what is in the way, or stop the task if it does not."""
    key, replay = current_scope.get().key, turn.replay
    sequential = in_handler_task() if sequential is None else sequential
    seen, give_up_at = None, 0.0
    while why := replay.obstacle(key, effect):
        if seen != replay.progress:
            wait_s = REPLAY_WAIT_S if sequential else BRANCH_REPLAY_WAIT_S
            seen, give_up_at = replay.progress, clock.monotonic() + wait_s
        if clock.monotonic() >= give_up_at or turn.seconds_left < 0.1:
            await turn.abort(replay.diverged(why))
        await asyncio.sleep(0.02)
    await turn.halt_if_stopped()
