"""One model call: counted against the task's budget, and tried again if it fails."""

import math
import random
from collections.abc import Awaitable, Callable
from typing import Any
from weakref import WeakValueDictionary

from strands import Agent
from strands.models import Model
from strands.types.exceptions import ContextWindowOverflowException

from sennit.agents.context import current_retry_s
from sennit.agents.no_model import NoModel
from sennit.engine.turn import Turn
from sennit.models.failures import Diagnosis, diagnose
from sennit.models.prices import cost_usd
from sennit.store import transitions
from sennit.values import clock
from sennit.values.errors import ModelError
from sennit.values.redaction import redact
from sennit.values.results import Usage
from sennit.values.retry import RetryPolicy

# For a fault of the answer itself. A provider that is busy is tried until the deadline.
MODEL_ATTEMPTS = 4
MODEL_RETRY = RetryPolicy(first_s=0.5, longest_s=30, growth=1)

# By id, since a model need not be hashable.
_have_answered: WeakValueDictionary[int, object] = WeakValueDictionary()


class _Unusable(Exception):
    def __init__(self, diagnosis: Diagnosis) -> None:
        self.diagnosis = diagnosis


class ModelCall:
    """Runs the attempts at one call, and decides after each failure whether to make another."""

    def __init__(
        self, turn: Turn, model: Model, agent: Agent | None = None, is_root: bool = False
    ) -> None:
        self.was_made = False
        self._turn = turn
        self._model = model
        # A router has other models to try, and hears of a failure only once we give up.
        self._outwaits = agent is None or agent._model_router is None
        retry_s = current_retry_s.get()
        if agent and not is_root and agent._retry_strategy._max_attempts == 1:
            # Its retries are off, so the code that calls it has a way of its own.
            retry_s = 0
        self._give_up_at = clock.monotonic() + (math.inf if retry_s is None else retry_s)
        self._attempts = self._faults = 0

    async def check_model(self, key: str) -> None:
        """Not as a step's failure, which a tool could hide and a replay would repeat."""
        if isinstance(self._model, NoModel) and key not in self._turn.replay.finished:
            await self._turn.abort(self._model.error)

    async def run(self, attempt: Callable[[], Awaitable[dict[str, Any]]]) -> dict[str, Any]:
        turn, self.was_made = self._turn, True

        async def counted() -> dict[str, Any]:
            if turn.tokens_left <= 0:
                await turn.abort(turn.out_of_tokens())
            turn.spend(Usage(model_calls=1))
            try:
                return await attempt()
            except ContextWindowOverflowException as error:
                return {"overflow": redact(str(error))}

        return await MODEL_RETRY.run(counted, self._on_failure)

    def answered(self, usage: Any, fault: Diagnosis | None) -> None:
        spent = Usage(
            input_tokens=usage["inputTokens"],
            output_tokens=usage["outputTokens"],
            cost_usd=cost_usd(self._model, usage),
        )
        self._turn.spend(spent)
        _have_answered[id(self._model)] = self._model
        if fault:
            raise _Unusable(fault)

    def _on_failure(self, error: Exception, backoff_s: float) -> float:
        turn, self._attempts = self._turn, self._attempts + 1
        failure = error.diagnosis if isinstance(error, _Unusable) else diagnose(error)
        # A provider that has never answered is more likely a wrong address than an outage.
        known = id(self._model) in _have_answered or turn.record.hop.usage.tokens > 0
        passes = failure.cause == "busy" or (failure.cause == "unreachable" and known)
        self._faults += not (passes and self._outwaits)
        left_s = min(turn.seconds_left, self._give_up_at - clock.monotonic())
        pause = max(failure.retry_after_s or 0, min(backoff_s * random.uniform(1, 1.5), left_s / 2))
        too_late = pause > left_s - MODEL_RETRY.first_s
        if not failure.retryable or self._faults == MODEL_ATTEMPTS or too_late:
            why = _given_up(failure, self._attempts, left_s)
            raise ModelError(f"{turn.record.hop.agent}: {why}") from error
        transitions.count(turn.record, retries=1)
        turn.note(
            f"Trying the model again in {pause:.0f} s (try {self._attempts + 1}): {failure.message}"
        )
        return pause


def _given_up(failure: Diagnosis, attempts: int, left_s: float) -> str:
    said = [failure.message, *[f"It was tried {attempts} times."] * (attempts > 1)]
    if (wait_s := failure.retry_after_s) and wait_s > max(left_s, 1):
        said.append(f"It asks for a wait of {wait_s:,.0f} s, which is more time than is left.")
    return " ".join(said)
