"""`task.sleep`: a step stores when to wake, and the turn ends until then."""

import asyncio
import math
from collections import defaultdict, deque
from datetime import UTC, datetime, timedelta

from sennit.engine.scopes import StepScope, current_scope
from sennit.engine.step_keys import name_of, number_of, parent_of
from sennit.engine.turn import Turn
from sennit.values import clock
from sennit.values.errors import InputError

Length = float | timedelta | datetime

STEP = "sleep"
LONGEST = timedelta(days=3653)


async def sleep(turn: Turn, length: Length) -> None:
    asked, seconds = _read(length)

    async def fix() -> dict[str, object]:
        return {"asked": asked, "until": clock.now() + seconds}

    key = await turn.local(_StoredSleeps).key_for(asked)
    until = (await turn.step(STEP, fix, key=key))["until"]
    # A scope of its own, since parallel branches of one step may each sleep.
    sleeping = StepScope(parent=current_scope.get())
    reason = f"Sleeping until {datetime.fromtimestamp(until, UTC):%Y-%m-%d %H:%M:%S} UTC"
    while (left := until - clock.now()) > 0:
        turn.pause(reason, until, sleeping)
        try:
            await asyncio.sleep(left)
        finally:
            turn.pause("", scope=sleeping)
        await turn.halt_if_stopped()


def _read(length: Length) -> tuple[str, float]:
    """What was asked for, by which a replay knows the sleep again, and the seconds from now."""
    if isinstance(length, datetime):
        if length.utcoffset() is None:
            raise InputError(
                f"task.sleep got {length}, which has no time zone. Give it one, such as tzinfo=UTC."
            )
        asked, seconds = length.isoformat(), length.timestamp() - clock.now()
    else:
        seconds = length.total_seconds() if isinstance(length, timedelta) else length
        if not isinstance(seconds, int | float) or math.isnan(seconds):
            raise InputError(
                f"task.sleep takes seconds, a timedelta or a datetime, not {length!r}."
            )
        asked = repr(float(seconds))
    if seconds > LONGEST.total_seconds():
        raise InputError(f"task.sleep waits for at most ten years, and got {length}.")
    return asked, max(seconds, 0)


class _StoredSleeps:
    """Finds a sleep's step again, although parallel branches reach theirs in any order."""

    def __init__(self, turn: Turn) -> None:
        self._turn = turn
        # By scope, and by scope and what was asked for.
        self._keys: dict[object, deque[str]] = defaultdict(deque)
        self._taken: set[str] = set()
        finished = turn.replay.finished
        for key in sorted((key for key in finished if name_of(key) == STEP), key=number_of):
            self._keys[parent_of(key)].append(key)
            self._keys[parent_of(key), finished[key].value["asked"]].append(key)

    async def key_for(self, asked: str) -> str:
        scope, turn, seen = current_scope.get(), self._turn, None
        if not (key := self._first((scope.key, asked))):
            # Its length may differ with each run, as when it is random. But first the other
            # branches must find theirs.
            while self._first(scope.key) and turn.has_branches and seen != turn.replay.progress:
                seen = turn.replay.progress
                await asyncio.sleep(0.02)
            key = self._first(scope.key)
        while not key or key in self._taken:
            key = scope.next_key(STEP)
        self._taken.add(key)
        return key

    def _first(self, among: object) -> str | None:
        keys = self._keys[among]
        while keys and keys[0] in self._taken:
            keys.popleft()
        return keys[0] if keys else None
