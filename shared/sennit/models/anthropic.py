"""Anthropic's messages API."""

from collections.abc import AsyncGenerator
from functools import partial
from typing import Any

import anthropic
from strands.models.anthropic import AnthropicModel
from strands.types.streaming import StreamEvent

from sennit.models.adapter import Adapter
from sennit.models.prices import list_price
from sennit.models.settings import CONNECT_TIMEOUT_S, ProviderSettings
from sennit.models.streams import guarded


class GuardedAnthropicModel(AnthropicModel):
    """Strands' model, with a stream that raises when cut and closes when cancelled."""

    def stream(self, *args: Any, **kwargs: Any) -> AsyncGenerator[StreamEvent, None]:
        return guarded(super().stream(*args, **kwargs), kwargs.get("cancel_signal"))

    async def aclose(self) -> None:
        await self.client.close()


def create(settings: ProviderSettings) -> AnthropicModel:
    client = anthropic.AsyncAnthropic(
        api_key=settings.key,
        base_url=settings.url,
        max_retries=0,
        timeout=anthropic.Timeout(settings.silence_s, connect=CONNECT_TIMEOUT_S),
    )
    max_tokens = settings.numbers["ANTHROPIC_MAX_TOKENS"]
    return GuardedAnthropicModel(client=client, model_id=settings.model_id, max_tokens=max_tokens)


ADAPTER = Adapter(
    create,
    AnthropicModel,
    cost_usd=partial(list_price, "anthropic"),
    errors=(anthropic.AnthropicError,),
    error_kinds={"timed out": (anthropic.APITimeoutError,), "cut": (anthropic.APIConnectionError,)},
)
