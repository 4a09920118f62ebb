"""`task.sleep`: a step stores when to wake, and the turn ends until then."""

import asyncio
import linecache
import math
from collections import defaultdict, deque
from datetime import UTC, datetime, timedelta
from types import FrameType

from sennit.engine.scopes import StepScope, current_scope, last_step
from sennit.engine.step_keys import SLEEP, name_of, number_of, parent_of
from sennit.engine.turn import Turn
from sennit.store.records import ReplyRecord, RequestPlace
from sennit.values import clock
from sennit.values.errors import InputError
from sennit.values.results import Request, digest

Length = float | timedelta | datetime

LONGEST = timedelta(days=3653)


def site_of(caller: FrameType) -> str:
    """Names the line that asks for a sleep by its text, which outlasts a change above it."""
    line = linecache.getline(caller.f_code.co_filename, caller.f_lineno).strip()
    return digest(caller.f_code.co_name, line or caller.f_lineno)


async def sleep(turn: Turn, length: Length, site: str) -> None:
    asked, seconds = _read(length)
    marks = {"after": last_step.get(), "asked": asked, "site": site}

    async def fix() -> dict[str, object]:
        return marks | {"until": clock.now() + seconds}

    turn.has_sleeps = True
    key = await turn.local(_StoredSleeps).key_for(marks)
    until = (await turn.step(SLEEP, fix, key=key))["until"]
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
    await turn.in_order(until)
    _set_branch_apart(turn, key)


async def ask_until(
    turn: Turn, request: Request, place: RequestPlace, until: datetime
) -> ReplyRecord | None:
    """For a child that waits for a person and also sleeps. None if it wakes first."""
    # It may be a little late to wake, and its parent then looks again.
    seconds = max(until.timestamp() - clock.now(), 0) + 0.5
    reply = asyncio.create_task(turn.ask(request, place))
    timer = asyncio.create_task(sleep(turn, seconds, "child"))
    try:
        await asyncio.wait([reply, timer], return_when=asyncio.FIRST_COMPLETED)
        return reply.result() if reply.done() else timer.result()
    finally:
        reply.cancel()
        timer.cancel()


def _set_branch_apart(turn: Turn, key: str) -> None:
    """Branches wake in another order than they began, so each numbers its later steps itself."""
    task = asyncio.current_task()
    if task and task is not current_scope.get().owner and not turn.loop.is_guest(task):
        name = f"after-{SLEEP}"
        branch = turn.open_scope(name, key=f"{parent_of(key)}/{name}#{number_of(key)}")
        current_scope.set(branch)
        task.add_done_callback(lambda _: turn.close_scope(branch))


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
    """Finds a sleep's step again, by two of these: the step before it, its length, and its line.

    Its length may differ with each run, as when it is random, and an upgrade may change the rest.
    """

    _MATCHES = (("after", "asked", "site"), ("after", "asked"), ("after", "site"))
    _MOVED = ("asked", "site")

    def __init__(self, turn: Turn) -> None:
        self._turn = turn
        self._keys: dict[object, deque[str]] = defaultdict(deque)
        finished = turn.replay.finished
        for key in sorted((key for key in finished if name_of(key) == SLEEP), key=number_of):
            for names in (*self._MATCHES, self._MOVED):
                self._keys[_index(parent_of(key), names, finished[key].value)].append(key)

    async def key_for(self, marks: dict[str, str]) -> str:
        scope, turn = current_scope.get(), self._turn

        def first(names: tuple[str, ...]) -> str | None:
            keys = self._keys[_index(scope.key, names, marks)]
            while keys and turn.replay.has_reached(keys[0]):
                keys.popleft()
            return keys[0] if keys else None

        key = next(filter(None, map(first, self._MATCHES)), None)
        if not key and first(self._MOVED):
            # It may be that of another branch, which must get there first.
            await turn.in_order(math.inf)
            key = first(self._MOVED)
        fresh = iter(lambda: scope.next_key(SLEEP), None)
        return key or next(each for each in fresh if each not in turn.replay.finished)


def _index(scope: str, names: tuple[str, ...], marks: dict[str, str]) -> object:
    return scope, *((name, marks[name]) for name in names)
