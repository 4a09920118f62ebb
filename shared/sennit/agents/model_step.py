"""Middleware that makes each model call a step, and tries it again if it fails."""

import math
import random
from collections.abc import Callable
from contextlib import aclosing
from typing import Any
from weakref import WeakValueDictionary

from strands.middleware import InvokeModelContext, ModelStopReason
from strands.types.exceptions import ContextWindowOverflowException
from strands.types.session import decode_bytes_values, encode_bytes_values

from sennit.agents.answer_stream import AnswerStream
from sennit.agents.context import AgentRun, Events, current_run
from sennit.agents.identity import DESCRIPTION
from sennit.engine.scopes import current_scope
from sennit.models.failures import BAD_STOPS, Diagnosis, diagnose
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


async def model_step(
    context: InvokeModelContext, proceed: Callable[[InvokeModelContext], Events]
) -> Events:
    run = current_run.get()

    async def call() -> dict[str, Any]:
        reply = await _call_model(run, context, proceed)
        if context.agent is run.agent and run.stored != run.now:
            reply[DESCRIPTION] = run.stored = run.now
        return reply

    reply = await run.turn.step("model", call, "the model")
    if "overflow" in reply:
        # The agent's conversation manager trims the messages and calls again.
        raise ContextWindowOverflowException(reply["overflow"])
    yield ModelStopReason(*decode_bytes_values(reply["stop"]))


class _FailedCall(Exception):
    def __init__(self, diagnosis: Diagnosis) -> None:
        self.diagnosis = diagnosis


async def _call_model(
    run: AgentRun, context: InvokeModelContext, proceed: Callable[[InvokeModelContext], Events]
) -> dict[str, Any]:
    turn, is_answer = run.turn, run.say and context.agent is run.agent
    before = turn.answer.text()
    gap = "\n\n" if before and not before[-1].isspace() else ""
    give_up_at = clock.monotonic() + (math.inf if run.retry_s is None else run.retry_s)
    attempts = faults = 0

    async def attempt() -> dict[str, Any]:
        if turn.tokens_left <= 0:
            await turn.abort(turn.out_of_tokens())
        current_scope.get().pieces.clear()
        stream = AnswerStream(turn.say, run.screen, gap)
        turn.spend(Usage(model_calls=1))
        try:
            async with aclosing(proceed(context)) as events:
                async for event in events:
                    if isinstance(event, ModelStopReason):
                        stop = event
                    elif is_answer and (text := event.get("data")):
                        stream.add(text)
        except ContextWindowOverflowException as error:
            return {"overflow": redact(str(error))}
        except Exception as error:
            raise _FailedCall(diagnose(error)) from error
        spent = Usage(
            input_tokens=stop.usage["inputTokens"],
            output_tokens=stop.usage["outputTokens"],
            cost_usd=cost_usd(context.model, stop.usage),
        )
        turn.spend(spent)
        _have_answered[id(context.model)] = context.model
        if fault := _fault(stop, is_answer):
            raise _FailedCall(fault)
        stream.end()
        return {"stop": encode_bytes_values(list(stop["stop"]))}

    def on_failure(error: Exception, backoff_s: float) -> float:
        nonlocal attempts, faults
        if not isinstance(error, _FailedCall):
            raise error
        failure, attempts = error.diagnosis, attempts + 1
        # A provider that has never answered is more likely a wrong address than an outage.
        known = id(context.model) in _have_answered or turn.record.hop.usage.tokens > 0
        faults += not (failure.cause == "busy" or (failure.cause == "unreachable" and known))
        left_s = min(turn.seconds_left, give_up_at - clock.monotonic())
        pause = max(failure.retry_after_s or 0, min(backoff_s * random.uniform(1, 1.5), left_s / 2))
        too_late = pause > left_s - MODEL_RETRY.first_s
        if not failure.retryable or faults == MODEL_ATTEMPTS or too_late:
            raise ModelError(f"{turn.record.hop.agent}: {_given_up(failure, attempts, left_s)}")
        transitions.count(turn.record, retries=1)
        turn.note(
            f"Trying the model again in {pause:.0f} s (try {attempts + 1}): {failure.message}"
        )
        return pause

    return await MODEL_RETRY.run(attempt, on_failure)


def _given_up(failure: Diagnosis, attempts: int, left_s: float) -> str:
    said = [failure.message, *[f"It was tried {attempts} times."] * (attempts > 1)]
    if (wait_s := failure.retry_after_s) and wait_s > max(left_s, 1):
        said.append(f"It asks for a wait of {wait_s:,.0f} s, which is more time than is left.")
    return " ".join(said)


def _fault(stop: ModelStopReason, is_answer: bool) -> Diagnosis | None:
    """Why an answer that ended without an error is of no use."""
    blocks = stop.message["content"]
    is_empty = not any(block.get("text", "").strip() or "toolUse" in block for block in blocks)
    if stop.stop_reason == "end_turn" and is_answer and is_empty:
        return Diagnosis("The model gave an empty answer.", retryable=True)
    return BAD_STOPS.get(stop.stop_reason)
