"""OpenAI's chat completions: server-sent events that end with `[DONE]`."""

import json
import time
import uuid
from typing import Any

from sennit.testing.script import Message, ModelRequest, Reply, Token, ToolCall
from sennit.testing.wire.exchange import Exchange, Json, text_of

# type, code, message
_ERRORS = {
    400: ("invalid_request_error", None, "Invalid request."),
    401: ("invalid_request_error", "invalid_api_key", "Incorrect API key provided: scri****-key."),
    404: (
        "invalid_request_error",
        "model_not_found",
        "The model `{model}` does not exist or you do not have access to it.",
    ),
    429: ("requests", "rate_limit_exceeded", "Rate limit reached for {model} on requests per min."),
    500: ("server_error", None, "The server had an error while processing your request."),
    503: ("server_error", None, "The engine is currently overloaded, please try again later."),
}


def read_chat(body: Json) -> ModelRequest:
    """Ollama's requests have this shape too, but for arguments that are not JSON in a string."""
    system, messages = [], []
    for message in body["messages"]:
        text = text_of(message.get("content"))
        if message["role"] in ("system", "developer"):
            system.append(text)
        else:
            calls = tuple(_tool_call(call["function"]) for call in message.get("tool_calls", ()))
            messages.append(Message(message["role"], text, calls))
    tools = [tool["function"]["name"] for tool in body.get("tools", ())]
    return ModelRequest("\n".join(system), messages, tools, body["model"])


def _tool_call(function: Json) -> ToolCall:
    given = function["arguments"]
    return ToolCall(function["name"], json.loads(given) if isinstance(given, str) else given)


class OpenAIExchange(Exchange):
    content_type = "text/event-stream"

    def __init__(self, path: str, body: Json) -> None:
        super().__init__(path, body)
        self._tool_index = -1
        self._envelope = {
            "id": f"chatcmpl-{uuid.uuid4().hex}",
            "object": "chat.completion.chunk",
            "created": int(time.time()),
            "model": self.request.model_id,
        }

    @staticmethod
    def env(url: str) -> dict[str, str]:
        return {"OPENAI_BASE_URL": f"{url}/v1", "OPENAI_API_KEY": "scripted-key"}

    def read(self, path: str, body: Json) -> ModelRequest:
        return read_chat(body)

    def opening(self) -> bytes:
        return self._delta({"role": "assistant", "content": ""})

    def token(self, token: Token) -> bytes:
        if token.tool is None:
            return self._delta({"content": token.text})
        call: dict[str, Any] = {"function": {"arguments": token.text}}
        if token.first:
            self._tool_index += 1
            call |= {"id": f"call_{token.tool_id}", "type": "function"}
            call["function"]["name"] = token.tool.name
        return self._delta({"tool_calls": [{"index": self._tool_index, **call}]})

    def closing(self, reply: Reply, output_tokens: int) -> bytes:
        events = self._delta({}, "tool_calls" if reply.tools else "stop")
        if self.body.get("stream_options", {}).get("include_usage"):
            usage = {
                "prompt_tokens": self.request.input_tokens,
                "completion_tokens": output_tokens,
                "total_tokens": self.request.input_tokens + output_tokens,
            }
            events += _event({**self._envelope, "choices": [], "usage": usage})
        return events + b"data: [DONE]\n\n"

    def error_body(self, reply: Reply) -> Json:
        kind, code, usual = _ERRORS.get(reply.status) or _ERRORS[reply.status // 100 * 100]
        message = reply.error or usual.format(model=self.request.model_id)
        return {"error": {"message": message, "type": kind, "param": None, "code": code}}

    def error_event(self, reply: Reply) -> bytes:
        return _event(self.error_body(reply))

    def _delta(self, delta: Json, finish_reason: str | None = None) -> bytes:
        choice = {"index": 0, "delta": delta, "finish_reason": finish_reason}
        return _event({**self._envelope, "choices": [choice]})


def _event(data: Json) -> bytes:
    return f"data: {json.dumps(data)}\n\n".encode()
