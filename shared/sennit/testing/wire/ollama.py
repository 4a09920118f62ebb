"""Ollama's `/api/chat`: lines of JSON, of which the last has `done`."""

import json
from datetime import UTC, datetime
from typing import Any

from sennit.testing.script import ModelRequest, Reply, Token
from sennit.testing.wire.exchange import Exchange, Json
from sennit.testing.wire.openai import read_chat

_ERRORS = {
    400: "invalid request",
    401: "unauthorized",
    404: "model '{model}' not found",
    429: "too many requests",
    500: "an error was encountered while running the model",
    503: "server busy, please try again.  maximum pending requests exceeded",
}


class OllamaExchange(Exchange):
    content_type = "application/x-ndjson"

    @staticmethod
    def env(url: str) -> dict[str, str]:
        return {"OLLAMA_BASE_URL": url, "OLLAMA_API_KEY": "scripted-key"}

    def read(self, path: str, body: Json) -> ModelRequest:
        return read_chat(body)

    def opening(self) -> bytes:
        return b""

    def token(self, token: Token) -> bytes:
        if token.tool is None:
            return self._line({"content": token.text}, done=False)
        # Ollama holds a tool call back until it has all of it.
        if not token.last:
            return b""
        function = {"name": token.tool.name, "arguments": dict(token.tool.arguments)}
        call = {"id": f"call_{token.tool_id}", "function": function}
        return self._line({"content": "", "tool_calls": [call]}, done=False)

    def closing(self, reply: Reply, output_tokens: int) -> bytes:
        return self._line(
            {"content": ""},
            done=True,
            done_reason="stop",
            prompt_eval_count=self.request.input_tokens,
            eval_count=output_tokens,
        )

    def error_body(self, reply: Reply) -> Json:
        usual = _ERRORS.get(reply.status) or _ERRORS[reply.status // 100 * 100]
        return {"error": reply.error or usual.format(model=self.request.model_id)}

    def error_event(self, reply: Reply) -> bytes:
        return f"{json.dumps(self.error_body(reply))}\n".encode()

    def _line(self, message: Json, **fields: Any) -> bytes:
        line = {
            "model": self.request.model_id,
            "created_at": datetime.now(UTC).isoformat(),
            "message": {"role": "assistant", **message},
            **fields,
        }
        return f"{json.dumps(line)}\n".encode()
