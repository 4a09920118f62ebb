"""Replays the ends of parallel waits in their first order, so a race with a sleep ends alike."""

import asyncio
import heapq
from collections.abc import Callable
from itertools import count

# Turns of the event loop, in which an outcome reaches the code that waits for it, and that code
# its next step. Not a time, so that it holds on a slow machine too.
HOPS = 20


class Timeline:
    """Lets one stored outcome through at a time, each once the code has acted on the last."""

    def __init__(self, progress: Callable[[], int], on_quiet: Callable[[], None]) -> None:
        self._progress = progress
        self._on_quiet = on_quiet
        self._waiting: list[tuple[float, int, asyncio.Future[None]]] = []
        self._order = count()
        self._hops_left = 0
        self._seen = 0

    @property
    def is_quiet(self) -> bool:
        return not self._hops_left

    async def reach(self, at: float) -> None:
        """Wait until all that happened before that time has been replayed."""
        turn: asyncio.Future[None] = asyncio.Future()
        heapq.heappush(self._waiting, (at, next(self._order), turn))
        self.settle()
        await turn

    def settle(self) -> None:
        """Call `on_quiet` once the branches have got as far as they can by themselves."""
        if self.is_quiet:
            asyncio.get_running_loop().call_soon(self._hop)
        self._hops_left, self._seen = HOPS, self._progress()

    def _hop(self) -> None:
        self._hops_left -= 1
        if self._hops_left:
            asyncio.get_running_loop().call_soon(self._hop)
        elif self._seen != self._progress():
            self.settle()
        elif self._waiting:
            *_, turn = heapq.heappop(self._waiting)
            if not turn.done():
                turn.set_result(None)
            self.settle()
        else:
            self._on_quiet()
