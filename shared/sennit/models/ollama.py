"""Ollama's chat API."""

import json
from collections.abc import AsyncGenerator
from typing import Any

import httpx
import ollama
from strands.models.ollama import OllamaModel
from strands.types.streaming import StreamEvent

from sennit.models.adapter import Adapter
from sennit.models.failures import CutStreamError
from sennit.models.settings import CONNECT_TIMEOUT_S, ProviderSettings
from sennit.models.streams import guarded


class _NoTruncationTransport(httpx.AsyncHTTPTransport):
    """Tells Ollama to refuse a prompt that does not fit, and to stop when the window is full.

    By default it silently drops the oldest tokens. The SDK's `chat()` takes neither field.
    """

    async def handle_async_request(self, request: httpx.Request) -> httpx.Response:
        if request.method == "POST":  # A redirect may have made it a GET, without a body.
            body = json.loads(await request.aread()) | {"truncate": False, "shift": False}
            headers = request.headers.copy()
            del headers["Content-Length"]
            request = httpx.Request(
                "POST", request.url, headers=headers, json=body, extensions=request.extensions
            )
        return await super().handle_async_request(request)


class GuardedOllamaModel(OllamaModel):
    """Strands' model, with a stream that raises when cut and closes when cancelled."""

    # Strands reports a stop however the stream ended, and then makes metadata of the last line.
    # Only that line tells whether Ollama was done.

    def stream(self, *args: Any, **kwargs: Any) -> AsyncGenerator[StreamEvent, None]:
        return guarded(super().stream(*args, **kwargs), kwargs.get("cancel_signal"), "metadata")

    async def aclose(self) -> None:
        await self.client_args["transport"].aclose()

    def format_chunk(self, event: dict[str, Any]) -> StreamEvent:
        if event["chunk_type"] == "metadata" and not event["data"].done:
            raise CutStreamError
        chunk = super().format_chunk(event)
        if event["chunk_type"] == "metadata" and event["data"].done_reason == "length":
            # After a tool call Strands reports "tool_use", even if the rest was cut off.
            chunk["messageStop"] = {"stopReason": "max_tokens"}
        return chunk


def create(settings: ProviderSettings) -> OllamaModel:
    return GuardedOllamaModel(
        settings.url,
        model_id=settings.model_id,
        # On most machines Ollama's own default is 4,096, too small for an agent's tools.
        options={"num_ctx": settings.numbers["OLLAMA_CONTEXT_LENGTH"]},
        ollama_client_args={
            # Strands makes a client per call. With this, they share connections and SSL context.
            "transport": _NoTruncationTransport(),
            "timeout": httpx.Timeout(settings.silence_s, connect=CONNECT_TIMEOUT_S),
        },
    )


ADAPTER = Adapter(
    create,
    OllamaModel,
    cost_usd=lambda model, usage: 0.0,
    # The SDK lets the errors of httpx through. No other provider's uses that library.
    errors=(ollama.ResponseError, ollama.RequestError, httpx.HTTPError, httpx.InvalidURL),
    error_kinds={},
)
