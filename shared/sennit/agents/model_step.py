"""Middleware that makes each model call a step, and tries it again if it fails."""

import asyncio
import math
import random
import time
from collections.abc import Callable
from contextlib import aclosing
from typing import Any
from weakref import WeakValueDictionary

from strands.middleware import InvokeModelContext, ModelStopReason
from strands.types.exceptions import ContextWindowOverflowException
from strands.types.session import decode_bytes_values, encode_bytes_values

from sennit.agents.identity import DESCRIPTION
from sennit.agents.speech import Speech
from sennit.agents.steps import Events, Run, current_run
from sennit.errors import ModelError
from sennit.models.failures import BAD_STOPS, Failure, diagnose
from sennit.models.prices import cost_usd
from sennit.redaction import redact
from sennit.results import Usage
from sennit.tasks.turn import passage

# For a fault of the answer itself. A provider that is busy is tried until the deadline.
MODEL_ATTEMPTS = 4
FIRST_RETRY_S = 0.5
LONGEST_RETRY_S = 30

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


async def _call_model(
    run: Run, context: InvokeModelContext, proceed: Callable[[InvokeModelContext], Events]
) -> dict[str, Any]:
    turn, aloud = run.turn, run.say and context.agent is run.agent
    before = turn.answer.text()
    gap = "\n\n" if before and not before[-1].isspace() else ""
    attempt, faults, began = 0, 0, time.monotonic()
    while True:
        attempt += 1
        if turn.tokens_left <= 0:
            raise turn.out_of_tokens()
        passage.get().pieces.clear()
        speech = Speech(turn.say, run.screen, gap)
        turn.spend(Usage(model_calls=1))
        try:
            async with aclosing(proceed(context)) as events:
                async for event in events:
                    if isinstance(event, ModelStopReason):
                        stop = event
                    elif aloud and (text := event.get("data")):
                        speech.add(text)
        except ContextWindowOverflowException as error:
            return {"overflow": redact(str(error))}
        except Exception as error:
            failure = diagnose(error)
        else:
            spent = Usage(
                input_tokens=stop.usage["inputTokens"],
                output_tokens=stop.usage["outputTokens"],
                cost_usd=cost_usd(context.model, stop.usage),
            )
            turn.spend(spent)
            _have_answered[id(context.model)] = context.model
            if not (fault := _fault(stop, aloud)):
                speech.end()
                return {"stop": encode_bytes_values(list(stop["stop"]))}
            failure = fault
        # A provider that has never answered is more likely a wrong address than an outage.
        known = id(context.model) in _have_answered or turn.record.hop.usage.tokens > 0
        faults += not (failure.cause == "busy" or (failure.cause == "unreachable" and known))
        retry_s = math.inf if run.retry_s is None else run.retry_s
        left_s = min(turn.seconds_left, began + retry_s - time.monotonic())
        backoff_s = min(FIRST_RETRY_S * 2 ** min(attempt - 1, 10), LONGEST_RETRY_S)
        pause = max(failure.retry_after_s or 0, min(backoff_s * random.uniform(1, 1.5), left_s / 2))
        if not failure.retryable or faults == MODEL_ATTEMPTS or pause > left_s - FIRST_RETRY_S:
            raise ModelError(f"{turn.record.hop.agent}: {_given_up(failure, attempt, left_s)}")
        turn.record.hop.retries += 1
        turn.note(f"Trying the model again in {pause:.0f} s (try {attempt + 1}): {failure.message}")
        await asyncio.sleep(pause)


def _given_up(failure: Failure, attempts: int, left_s: float) -> str:
    said = [failure.message, *[f"It was tried {attempts} times."] * (attempts > 1)]
    if (wait_s := failure.retry_after_s) and wait_s > max(left_s, 1):
        said.append(f"It asks for a wait of {wait_s:,.0f} s, which is more time than is left.")
    return " ".join(said)


def _fault(stop: ModelStopReason, aloud: bool) -> Failure | None:
    """Why an answer that ended without an error is of no use."""
    blocks = stop.message["content"]
    is_empty = not any(block.get("text", "").strip() or "toolUse" in block for block in blocks)
    if stop.stop_reason == "end_turn" and aloud and is_empty:
        return Failure("The model gave an empty answer.", retryable=True)
    return BAD_STOPS.get(stop.stop_reason)
