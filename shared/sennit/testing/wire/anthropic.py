"""Anthropic's messages: named server-sent events that end with `message_stop`."""

import json
import uuid
from collections.abc import Iterator
from typing import Any

from sennit.testing.script import Message, ModelRequest, Reply, Token, ToolCall
from sennit.testing.wire.exchange import Exchange, Json, text_of

_ERRORS = {
    400: ("invalid_request_error", "Invalid request."),
    401: ("authentication_error", "invalid x-api-key"),
    403: ("permission_error", "Your API key does not have permission to use the resource."),
    404: ("not_found_error", "model: {model}"),
    429: ("rate_limit_error", "This request would exceed the rate limit for your organization."),
    500: ("api_error", "Internal server error"),
    529: ("overloaded_error", "Overloaded"),
}


class AnthropicExchange(Exchange):
    content_type = "text/event-stream"

    @staticmethod
    def env(url: str) -> dict[str, str]:
        return {"ANTHROPIC_BASE_URL": url, "ANTHROPIC_API_KEY": "scripted-key"}

    def read(self, path: str, body: Json) -> ModelRequest:
        messages = [part for message in body["messages"] for part in _read_message(message)]
        tools = [tool["name"] for tool in body.get("tools", ())]
        return ModelRequest(text_of(body.get("system")), messages, tools, body["model"])

    def opening(self) -> bytes:
        message: Json = {
            "id": f"msg_{uuid.uuid4().hex}",
            "type": "message",
            "role": "assistant",
            "model": self.request.model_id,
            "content": [],
            "stop_reason": None,
            "stop_sequence": None,
            "usage": {"input_tokens": self.request.input_tokens, "output_tokens": 1},
        }
        return _event("message_start", message=message) + _event("ping")

    def token(self, token: Token) -> bytes:
        block: Json = {"type": "text", "text": ""}
        delta = {"type": "text_delta", "text": token.text}
        if token.tool:
            name = token.tool.name
            block = {"type": "tool_use", "id": f"toolu_{token.tool_id}", "name": name, "input": {}}
            delta = {"type": "input_json_delta", "partial_json": token.text}
        events = _event("content_block_delta", index=token.block, delta=delta)
        if token.first:
            events = _event("content_block_start", index=token.block, content_block=block) + events
        if token.last:
            events += _event("content_block_stop", index=token.block)
        return events

    def closing(self, reply: Reply, output_tokens: int) -> bytes:
        delta = {"stop_reason": "tool_use" if reply.tools else "end_turn", "stop_sequence": None}
        usage = {"output_tokens": output_tokens}
        return _event("message_delta", delta=delta, usage=usage) + _event("message_stop")

    def error_body(self, reply: Reply) -> Json:
        kind, usual = _ERRORS.get(reply.status) or _ERRORS[reply.status // 100 * 100]
        message = reply.error or usual.format(model=self.request.model_id)
        return {"type": "error", "error": {"type": kind, "message": message}}

    def error_event(self, reply: Reply) -> bytes:
        return _event("error", error=self.error_body(reply)["error"])


def _read_message(message: Json) -> Iterator[Message]:
    if message["role"] == "system":
        return
    blocks = message["content"] if isinstance(message["content"], list) else []
    for block in blocks:
        if block["type"] == "tool_result":
            yield Message("tool", text_of(block.get("content")))
    tools = tuple(ToolCall(b["name"], b["input"]) for b in blocks if b["type"] == "tool_use")
    if (text := text_of(message["content"])) or tools:
        yield Message(message["role"], text, tools)


def _event(name: str, **data: Any) -> bytes:
    return f"event: {name}\ndata: {json.dumps({'type': name, **data})}\n\n".encode()
