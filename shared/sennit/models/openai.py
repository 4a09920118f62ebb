"""OpenAI's chat completions, and the servers that are compatible with them."""

from collections.abc import AsyncGenerator
from typing import Any
from urllib.parse import urlsplit

import openai
from strands.models.openai import OpenAIModel
from strands.types.event_loop import Usage
from strands.types.streaming import StreamEvent

from sennit.models.adapter import Adapter
from sennit.models.failures import CutStreamError
from sennit.models.prices import list_price
from sennit.models.settings import CONNECT_TIMEOUT_S, ProviderSettings
from sennit.models.streams import guarded


class GuardedOpenAIModel(OpenAIModel):
    """Strands' model, with a stream that raises when cut and closes when cancelled."""

    def __init__(self, client: openai.AsyncOpenAI, model_id: str) -> None:
        super().__init__(client=client, model_id=model_id)
        self.url = str(client.base_url)
        self.aclose = client.close

    def stream(self, *args: Any, **kwargs: Any) -> AsyncGenerator[StreamEvent, None]:
        return guarded(super().stream(*args, **kwargs), kwargs.get("cancel_signal"))

    def format_request(self, *args: Any, **kwargs: Any) -> dict[str, Any]:
        request = super().format_request(*args, **kwargs)
        # Some compatible servers refuse an empty list of tools.
        if not request["tools"]:
            del request["tools"]
        return request

    def format_chunk(self, event: dict[str, Any], **kwargs: Any) -> StreamEvent:
        # "end_turn" is not one of OpenAI's finish reasons: Strands makes it up when none came.
        if event["chunk_type"] == "message_stop" and event["data"] == "end_turn":
            raise CutStreamError
        return super().format_chunk(event, **kwargs)


def create(settings: ProviderSettings) -> OpenAIModel:
    client = openai.AsyncOpenAI(
        api_key=settings.key or "unused",  # The SDK insists on one.
        base_url=settings.url,
        max_retries=0,
        timeout=openai.Timeout(settings.silence_s, connect=CONNECT_TIMEOUT_S),
    )
    return GuardedOpenAIModel(client, settings.model_id)


def _cost_usd(model: OpenAIModel, usage: Usage) -> float | None:
    """A compatible server has prices of its own, whatever it calls its models."""
    at_openai = urlsplit(getattr(model, "url", "")).hostname == "api.openai.com"
    return list_price("openai", model, usage) if at_openai else None


ADAPTER = Adapter(
    create,
    OpenAIModel,
    cost_usd=_cost_usd,
    errors=(openai.OpenAIError,),
    error_kinds={"timed out": (openai.APITimeoutError,), "cut": (openai.APIConnectionError,)},
)
