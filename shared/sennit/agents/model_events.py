"""A stored reply as the events of a stream, for the agent and for code that reads its events."""

import json
from collections.abc import AsyncGenerator, Iterator
from typing import Any

from strands.agent.invocation_context import InvocationContext
from strands.event_loop.streaming import process_stream
from strands.middleware import ModelStopReason

from sennit.agents.context import Events


async def events_of(
    stop: ModelStopReason,
    redactions: list[Any],
    request: InvocationContext | None,
    model_key: tuple[str | None, str | None],
) -> Events:
    """Strands reads them as it would a provider's, and so counts their usage in `request`."""

    async def chunks() -> AsyncGenerator[Any, None]:
        yield {"messageStart": {"role": "assistant"}}
        for block in stop.message["content"]:
            for chunk in _chunks_of(block):
                yield chunk
        for redaction in redactions:
            yield {"redactContent": redaction}
        yield {"messageStop": {"stopReason": stop.stop_reason}}
        yield {"metadata": {"usage": stop.usage, "metrics": stop.metrics}}

    async for event in process_stream(chunks(), None, None, request, model_key):
        yield stop if isinstance(event, ModelStopReason) else event


def _chunks_of(block: Any) -> Iterator[dict[str, Any]]:
    start: dict[str, Any] = {}
    delta: dict[str, Any]
    if use := block.get("toolUse"):
        start = {"toolUse": {"toolUseId": use["toolUseId"], "name": use["name"]}}
        delta = {"toolUse": {"input": json.dumps(use["input"])}}
    elif reasoning := block.get("reasoningContent", {}).get("reasoningText"):
        delta = {"reasoningContent": {"text": reasoning.get("text", "")}}
    elif text := text_of([block]):
        delta = {"text": text}
    else:
        return
    yield {"contentBlockStart": {"start": start}}
    yield {"contentBlockDelta": {"delta": delta}}
    yield {"contentBlockStop": {}}


def text_of(blocks: Any) -> str:
    cited = (block.get("citationsContent", {}).get("content", [block]) for block in blocks)
    return "".join(part.get("text", "") for parts in cited for part in parts)
