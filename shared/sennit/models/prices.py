"""What a model call cost, from the price list that ships with genai-prices. Nothing is fetched."""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING

from sennit.models.adapter import adapters_in_use

if TYPE_CHECKING:
    from strands.models import Model
    from strands.types.event_loop import Usage
    from strands.vended_plugins.cost_estimator import GenAIPricesEstimator


def cost_usd(model: Model, usage: Usage) -> float | None:
    """The price of `usage` by the rule of the model's provider, or None if it is not known."""
    for _, adapter in adapters_in_use():
        if isinstance(model, adapter.model_class):
            return adapter.cost_usd(model, usage)
    return None


def list_price(provider: str, model: Model, usage: Usage) -> float | None:
    from strands import ModelUsage

    used = ModelUsage(provider_name=provider, model_id=model.get_config()["model_id"], usage=usage)
    return _estimator().estimate([used]).total_usd


@cache
def _estimator() -> GenAIPricesEstimator:
    from strands.vended_plugins.cost_estimator import GenAIPricesEstimator

    return GenAIPricesEstimator()
