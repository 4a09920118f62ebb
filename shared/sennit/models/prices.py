"""What a model call cost, from the price list that ships with genai-prices. Nothing is fetched."""

from __future__ import annotations

import sys
from functools import cache
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

if TYPE_CHECKING:
    from strands.models import Model
    from strands.types.event_loop import Usage
    from strands.vended_plugins.cost_estimator import GenAIPricesEstimator

_CLASSES = {
    "anthropic": "AnthropicModel",
    "bedrock": "BedrockModel",
    "ollama": "OllamaModel",
    "openai": "OpenAIModel",
}


def cost_usd(model: Model, usage: Usage) -> float | None:
    """The list price of `usage`: 0.0 on Ollama, and None where the price is not known."""
    from strands import ModelUsage

    seller = _seller(model)
    if seller is None:
        return None
    if seller == "ollama":
        return 0.0
    used = ModelUsage(provider_name=seller, model_id=model.get_config()["model_id"], usage=usage)
    return _estimator().estimate([used]).total_usd


def _seller(model: Model) -> str | None:
    for name, class_name in _CLASSES.items():
        # No model is an instance of a class that was never imported.
        module = sys.modules.get(f"strands.models.{name}")
        if module and isinstance(model, getattr(module, class_name)):
            return name if name != "openai" or _is_at_openai(model) else None
    return None


def _is_at_openai(model: Model) -> bool:
    """A compatible server has prices of its own, whatever it calls its models."""
    return urlsplit(getattr(model, "url", "")).hostname == "api.openai.com"


@cache
def _estimator() -> GenAIPricesEstimator:
    from strands.vended_plugins.cost_estimator import GenAIPricesEstimator

    return GenAIPricesEstimator()
