"""When a turn ends in order to wait, for a person or for a time."""

import asyncio
from collections.abc import Callable
from itertools import islice

from sennit.engine.stopwatch import OpenRequest, Parked, Stopwatch
from sennit.engine.timeline import Timeline
from sennit.engine.turn_loop import TurnLoop
from sennit.values import clock

# A shorter sleep is not worth a replay. It is also how long a parallel branch gets to begin its
# next step, before the turn ends for a sleep.
SHORT_SLEEP_S = 1


class Waits:
    """Calls `stop` once a turn has nothing under way but its requests and its sleeps."""

    def __init__(
        self,
        stopwatch: Stopwatch,
        loop: TurnLoop,
        progress: Callable[[], int],
        stop: Callable[[OpenRequest | Parked], None],
        *,
        has_sleeps: bool,
    ) -> None:
        self.has_sleeps = has_sleeps
        self._stopwatch = stopwatch
        self._tasks = loop.tasks
        self._stop = stop
        self._timeline = Timeline(progress, self._on_quiet)
        self._call_later = asyncio.get_running_loop().call_later
        self._asking_soon: asyncio.TimerHandle | None = None
        self._parking: asyncio.TimerHandle | None = None

    async def in_order(self, at: float) -> None:
        """Where branches may race a sleep: wait for what ended before that time to be replayed."""
        if at and self._may_race:
            await self._timeline.reach(at)

    def ask_when_settled(self) -> None:
        """End the turn for a question once the steps beside it are done, so none runs twice."""
        if self._stopwatch.asking and self._may_race:
            self._timeline.settle()
        else:
            self._ask_if_idle()

    def ask_first(self) -> None:
        """What a person is asked comes before new work, unless a timer must run beside it."""
        if not self.has_sleeps:
            self._ask_if_idle()

    def park_if_asleep(self, *, is_paused: bool) -> None:
        """Call it whenever a step or a pause begins or ends."""
        if self._parking:
            self._parking.cancel()
        if is_paused and (sleep := self._stopwatch.sleep):
            wait_s = SHORT_SLEEP_S if self._has_branches else 0
            if (sleep.until or 0) - clock.now() > wait_s + SHORT_SLEEP_S:
                self._parking = self._call_later(wait_s, self._park, sleep)

    @property
    def _has_branches(self) -> bool:
        alive = (task for task in self._tasks if not task.done())
        return len([*islice(alive, 2)]) > 1

    @property
    def _may_race(self) -> bool:
        return self.has_sleeps and self._has_branches

    def _on_quiet(self) -> None:
        if self._asking_soon:
            self._asking_soon.cancel()
        if self._stopwatch.sleepers:
            self._ask_if_idle()
        elif self._stopwatch.asking:
            # No timer would wake the task, so a branch that has just woken gets time to go on.
            self._asking_soon = self._call_later(SHORT_SLEEP_S, self._ask_if_idle)

    def _ask_if_idle(self) -> None:
        asking, sleepers = self._stopwatch.asking, self._stopwatch.sleepers
        if asking and self._stopwatch.all_wait_for([*asking, *sleepers]):
            until = min((each.until or 0 for each in sleepers.values()), default=None)
            self._stop(next(iter(asking.values()))._replace(until=until))

    def _park(self, sleep: Parked) -> None:
        if self._timeline.is_quiet:
            self._stop(sleep)
        else:
            self._stopwatch.review()
