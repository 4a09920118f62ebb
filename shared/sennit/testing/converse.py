"""Bedrock's Converse shapes, which are also Strands' own."""

import json
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from sennit.testing.script import Message, Token, ToolCall

Event = dict[str, Any]


def read_messages(messages: Iterable[Mapping[str, Any]]) -> Iterator[Message]:
    for message in messages:
        blocks = message["content"]
        for block in blocks:
            if "toolResult" in block:
                yield Message("tool", text_of(block["toolResult"]["content"]))
        uses = [block["toolUse"] for block in blocks if "toolUse" in block]
        tools = tuple(ToolCall(use["name"], use["input"]) for use in uses)
        if (text := text_of(blocks)) or tools:
            yield Message(message["role"], text, tools)


def text_of(blocks: Iterable[Mapping[str, Any]]) -> str:
    return "\n".join(
        block["text"] if "text" in block else json.dumps(block["json"], ensure_ascii=False)
        for block in blocks
        if "text" in block or "json" in block
    )


def opening() -> Event:
    return {"messageStart": {"role": "assistant"}}


def events_of(token: Token) -> Iterator[Event]:
    block = {"contentBlockIndex": token.block}
    if token.tool and token.first:
        use = {"toolUseId": f"tooluse_{token.tool_id}", "name": token.tool.name}
        yield {"contentBlockStart": {**block, "start": {"toolUse": use}}}
    delta = {"toolUse": {"input": token.text}} if token.tool else {"text": token.text}
    yield {"contentBlockDelta": {**block, "delta": delta}}
    if token.last:
        yield {"contentBlockStop": block}


def closing(used_tools: bool, input_tokens: int, output_tokens: int) -> Iterator[Event]:
    yield {"messageStop": {"stopReason": "tool_use" if used_tools else "end_turn"}}
    usage = {
        "inputTokens": input_tokens,
        "outputTokens": output_tokens,
        "totalTokens": input_tokens + output_tokens,
    }
    yield {"metadata": {"usage": usage, "metrics": {"latencyMs": 0}}}
