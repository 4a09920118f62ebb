"""Makes each model call a step, whether an agent's own or one that Strands makes on the side."""

from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing
from dataclasses import asdict
from typing import Any

from opentelemetry.trace import get_current_span
from pydantic import BaseModel
from strands.middleware import ModelStopReason
from strands.models import Model
from strands.models._model_proxy import ModelProxy
from strands.models._provider_name import _model_key
from strands.models._summarize import SummarizeResult
from strands.models.model import _estimate_tokens_with_heuristic
from strands.types.content import Messages
from strands.types.exceptions import ContextWindowOverflowException
from strands.types.session import decode_bytes_values, encode_bytes_values

from sennit.agents.answer_stream import AnswerStream
from sennit.agents.branch_input import timeless_digest
from sennit.agents.context import Events, current_run
from sennit.agents.guards import is_guarded
from sennit.agents.identity import DESCRIPTION
from sennit.agents.model_events import events_of, text_of
from sennit.agents.model_retry import ModelCall
from sennit.agents.step_memory import note_spent
from sennit.engine.scopes import StepScope, current_scope
from sennit.engine.turn import Turn
from sennit.models.failures import BAD_STOPS, Diagnosis
from sennit.values.errors import ModelError
from sennit.values.results import Usage


async def stream(
    turn: Turn,
    start: Callable[..., Events],
    proxy: ModelProxy,
    messages: Messages,
    tool_specs: Any,
    system_prompt: str | None,
    *,
    invocation_context: Any = None,
    **options: Any,
) -> Events:
    agent, model, run = proxy._agent, proxy._model, current_run.get()
    # A reply to the agent that this run is of, and not to one of its tools or helpers.
    run = run if run and run.agent is agent else None
    is_answer = bool(run and run.say)
    is_live = agent is not None and is_answer and not is_guarded(agent, model)
    model_state, call = (
        options.get("model_state"),
        ModelCall(turn, model, agent, bool(run and run.now)),
    )

    async def attempt() -> dict[str, Any]:
        scope, redactions = current_scope.get(), []
        scope.replace("")
        answer = AnswerStream(turn, run.screen if run else None)
        async with aclosing(start(messages, tool_specs, system_prompt, **options)) as events:
            async for event in events:
                if isinstance(event, ModelStopReason):
                    stop = event
                elif is_live and (text := event.get("data")):
                    answer.add(text)
                elif redaction := event.get("event", {}).get("redactContent"):
                    redactions.append(redaction)
        call.answered(stop.usage, _fault(stop, is_answer))
        answer.end()
        if _redacts_reply(redactions):
            scope.replace("")
        members = {"stop": list(stop["stop"]), "redactions": redactions, "state": model_state}
        reply = encode_bytes_values({name: each for name, each in members.items() if each})
        if run and run.stored != run.now:
            reply[DESCRIPTION] = run.stored = run.now
        return dict(reply)

    if agent is None:
        asked = system_prompt, [message["content"] for message in messages]
        reply = await _step(turn, call, attempt, asked)
    else:
        reply = await _step(turn, call, attempt)
        if not call.was_made:
            # Ended before it gets any usage, which a trace would otherwise count twice.
            get_current_span().set_attribute("sennit.replayed", True)
            get_current_span().end()
    stop, redactions = ModelStopReason(*reply["stop"]), reply.get("redactions", [])
    if model_state is not None:
        model_state.update(reply.get("state", {}))
    if run and is_live and not _redacts_reply(redactions):
        run.said = stop.message
    elif is_answer and isinstance(step := current_scope.get().pieces[-1], StepScope):
        # Code with no guard may have stored the step, and its text with it.
        step.replace("")
    tokens = {
        "input_tokens": stop.usage["inputTokens"],
        "output_tokens": stop.usage["outputTokens"],
    }
    note_spent(invocation_context, Usage(model_calls=int(agent is not None), **tokens))
    async for event in events_of(stop, redactions, invocation_context, _model_key(model)):
        yield event


async def structured_output(
    turn: Turn,
    start: Callable[..., AsyncGenerator[Any, None]],
    proxy: ModelProxy,
    output_model: type[BaseModel],
    messages: Messages,
    system_prompt: str | None = None,
    **options: Any,
) -> AsyncGenerator[dict[str, Any], None]:
    call = ModelCall(turn, proxy._model)

    async def attempt() -> dict[str, Any]:
        events = [event async for event in start(output_model, messages, system_prompt, **options)]
        output = events[-1]["output"].model_dump_json(round_trip=True)
        reply: Messages = [{"role": "assistant", "content": [{"text": output}]}]
        # Not every provider reports the usage of such a call.
        estimate = {
            "inputTokens": _estimate_tokens_with_heuristic(messages, None, system_prompt),
            "outputTokens": _estimate_tokens_with_heuristic(reply),
        }
        stops = [event["stop"] for event in events if "stop" in event]
        call.answered(stops[-1][2] if stops else estimate, None)
        return {"output": output}

    asked = [output_model.__name__, system_prompt], [message["content"] for message in messages]
    reply = await _step(turn, call, attempt, asked)
    yield {"output": output_model.model_validate_json(reply["output"], by_name=True)}


async def compact(
    turn: Turn, start: Callable[..., Any], model: Model, messages: Messages, *args: Any
) -> SummarizeResult:
    """A summary that Anthropic makes on its side. Strands asks for it without its proxy."""
    call = ModelCall(turn, model)

    async def attempt() -> dict[str, Any]:
        summary = await start(messages, *args)
        if summary.usage:
            call.answered(summary.usage, None)
        return asdict(summary)

    asked = "compact", [message["content"] for message in messages]
    try:
        return SummarizeResult(**await _step(turn, call, attempt, asked))
    except ModelError:
        # Strands then asks for the summary in an ordinary call.
        return SummarizeResult()


async def _step(
    turn: Turn, call: ModelCall, attempt: Callable[[], Any], asked: Any = None
) -> dict[str, Any]:
    """An agent's calls go by their order. Any other, such as for a summary, by what it `asked`."""

    async def step() -> Any:
        name = f"model:{timeless_digest(asked)}" if asked else "model"
        await call.check_model(current_scope.get().peek_key(name))
        return await turn.step(name, lambda: call.run(attempt), "the model")

    reply: dict[str, Any] = decode_bytes_values(await turn.loop.run(step))
    if "overflow" in reply:
        # The agent's conversation manager trims the messages and calls again.
        raise ContextWindowOverflowException(reply["overflow"])
    return reply


def _redacts_reply(redactions: list[Any]) -> bool:
    return any("redactAssistantContentMessage" in each for each in redactions)


def _fault(stop: ModelStopReason, is_answer: bool) -> Diagnosis | None:
    """Why an answer that ended without an error is of no use."""
    blocks = stop.message["content"]
    is_empty = not text_of(blocks).strip() and not any("toolUse" in block for block in blocks)
    if stop.stop_reason == "end_turn" and is_answer and is_empty:
        return Diagnosis("The model gave an empty answer.", retryable=True)
    return BAD_STOPS.get(stop.stop_reason)
