"""`task.sleep`: a step stores when to wake, and the turn ends until then."""

import asyncio
import linecache
import math
from collections import defaultdict, deque
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime, timedelta
from types import FrameType

from sennit.engine.scopes import StepScope, current_scope, last_step
from sennit.engine.step_keys import BRANCH, GIVEN_UP, SLEEP, name_of, number_of, parent_of
from sennit.engine.turn import Turn
from sennit.store.records import ReplyRecord, RequestPlace
from sennit.values import clock
from sennit.values.errors import InputError
from sennit.values.results import Request, digest

Length = float | timedelta | datetime
Marks = Mapping[str, object]

LONGEST = timedelta(days=3653)


def site_of(caller: FrameType) -> str:
    """Names the line that asks for a sleep by its text, which outlasts a change above it."""
    line = linecache.getline(caller.f_code.co_filename, caller.f_lineno).strip()
    return digest(caller.f_code.co_name, line or caller.f_lineno)


async def sleep(turn: Turn, length: Length, site: str) -> None:
    asked, seconds = _read(length)
    task = asyncio.current_task()
    is_branch = task is not current_scope.get().owner and not turn.loop.is_guest(task)
    marks = {"after": last_step.get(), "asked": asked, "site": site, "branch": is_branch}

    async def fix() -> dict[str, object]:
        return marks | {"until": clock.now() + seconds}

    key = turn.local(_StoredSleeps).key_for(marks)
    until = (await turn.step(SLEEP, fix, key=key))["until"]
    # A scope of its own, since parallel branches of one step may each sleep.
    sleeping = StepScope(key, parent=current_scope.get())
    reason = f"Sleeping until {datetime.fromtimestamp(until, UTC):%Y-%m-%d %H:%M:%S} UTC"
    # One that lost a race must lose it again, although its time may since have come.
    with turn.noting_if_given_up(sleeping):
        if given_up := turn.replay.finished.get(sleeping.peek_key(GIVEN_UP)):
            await asyncio.sleep(given_up.value + 1)
        while (left := until - clock.now()) > 0:
            turn.pause(reason, until, sleeping)
            try:
                await asyncio.sleep(left)
            finally:
                turn.pause("", scope=sleeping)
            await turn.halt_if_stopped()
        await turn.waits.in_order(until)
    if task and is_branch:
        # Branches wake in another order than they began, so each numbers its later steps itself.
        branch = turn.open_scope(BRANCH, key=f"{parent_of(key)}/{BRANCH}#{number_of(key)}")
        current_scope.set(branch)
        task.add_done_callback(lambda _: turn.close_scope(branch))


async def ask_until(
    turn: Turn, request: Request, place: RequestPlace, until: datetime
) -> ReplyRecord | None:
    """For a child that waits for a person and also sleeps. None if it wakes first."""
    # It may be a little late to wake, and its parent then looks again.
    seconds = max(until.timestamp() - clock.now(), 0) + 0.5
    turn.waits.has_sleeps = True
    reply = asyncio.create_task(turn.ask(request, place))
    timer = asyncio.create_task(sleep(turn, seconds, "child"))
    try:
        await asyncio.wait([reply, timer], return_when=asyncio.FIRST_COMPLETED)
        return reply.result() if reply.done() else timer.result()
    finally:
        reply.cancel()
        timer.cancel()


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
    # Not in parallel branches, which have the same lengths and lines.
    _MOVED = ("asked", "site", "branch")
    # For a branch that followed a failure, and that a retry reaches by another way.
    _AGAIN = ("asked", "site")

    def __init__(self, turn: Turn) -> None:
        self._replay = replay = turn.replay
        self._keys: dict[object, deque[str]] = defaultdict(deque)
        for key in sorted((key for key in replay.finished if name_of(key) == SLEEP), key=number_of):
            marks = replay.finished[key].value
            matches = self._matches(marks)
            if key in replay.aftermath:
                # It is no stand-in for another sleep.
                matches = [matches[0], self._AGAIN] if marks["branch"] else matches[:1]
            for names in matches:
                self._keys[_index(parent_of(key), names, marks)].append(key)

    def key_for(self, marks: Marks) -> str:
        scope, replay = current_scope.get(), self._replay
        for names in (*self._matches(marks), self._AGAIN):
            keys = self._keys[_index(scope.key, names, marks)]
            while keys:
                if not replay.has_entered(key := keys.popleft()):
                    return key
        fresh = iter(lambda: scope.next_key(SLEEP), None)
        return next(key for key in fresh if key not in replay.finished)

    def _matches(self, marks: Marks) -> Sequence[tuple[str, ...]]:
        return self._MATCHES if marks["branch"] else (*self._MATCHES, self._MOVED)


def _index(scope: str, names: tuple[str, ...], marks: Marks) -> object:
    return scope, *((name, marks[name]) for name in names)
