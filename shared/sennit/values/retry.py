"""The one way in which anything that failed is tried again."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import TypeVar

from tenacity import AsyncRetrying, RetryCallState, Retrying, wait_exponential

T = TypeVar("T")

# Gets an error and the wait that is due. It returns the seconds to wait, or raises to give up.
OnFailure = Callable[[Exception, float], float]


@dataclass(frozen=True)
class RetryPolicy:
    """Each wait is `first_s`, plus `growth` times the wait so far, up to `longest_s`."""

    first_s: float
    longest_s: float
    growth: float = 0.1

    def delay(self, waited_s: float) -> float:
        """For a caller that keeps its own schedule."""
        return min(self.first_s + waited_s * self.growth, self.longest_s)

    async def run(self, attempt: Callable[[], Awaitable[T]], on_failure: OnFailure) -> T:
        # Every write and call comes here, and setting tenacity up for each took 3% of the CPU.
        try:
            return await attempt()
        except Exception as error:
            wait_s = on_failure(error, self.first_s)
        await asyncio.sleep(wait_s)

        # Tenacity awaits only what it can see is a coroutine function.
        async def call() -> T:
            return await attempt()

        return await AsyncRetrying(wait=self._wait(self.delay(self.first_s), on_failure))(call)

    def run_blocking(self, attempt: Callable[[], T], on_failure: OnFailure) -> T:
        return Retrying(wait=self._wait(self.first_s, on_failure))(attempt)

    def _wait(self, first_s: float, on_failure: OnFailure) -> Callable[[RetryCallState], float]:
        def wait(state: RetryCallState) -> float:
            error = state.outcome and state.outcome.exception()
            assert isinstance(error, Exception)
            return on_failure(error, backoff(state))

        backoff = wait_exponential(first_s, self.longest_s, exp_base=1 + self.growth)
        return wait
