"""A model from its id."""

from typing import Any

from strands import Agent
from strands.hooks import AfterInvocationEvent

from sennit.models.providers import chosen_provider, create_model
from sennit.models.settings import PROVIDER_CHOICES, PROVIDERS
from sennit.values.errors import ModelError


class NamedModel:
    """The model that a name stands for, replaced by a fresh one after each call of its agent.

    The name is `provider` or `provider:id`. A bare id, or none, means DEFAULT_PROVIDER. A model's
    connections belong to one event loop, and each blocking call of an agent has a new loop.
    """

    def __init__(self, name: str | None) -> None:
        self._provider, self._id = _read(name)
        self.model = create_model(self._provider, self._id)

    async def renew(self, event: AfterInvocationEvent) -> None:
        used: Any = self.model
        if isinstance(event.agent, Agent) and event.agent.model is used:
            self.model = event.agent.model = create_model(self._provider, self._id)
            self.model.update_config(**used.get_config())
            if hasattr(used, "aclose"):
                await used.aclose()


def _read(name: str | None) -> tuple[str, str | None]:
    first, _, rest = (name or "").partition(":")
    # Ollama's and Bedrock's own ids have colons too.
    if first.lower() in PROVIDERS:
        return first.lower(), rest or None
    if provider := chosen_provider("DEFAULT"):
        return provider, name or None
    lack = f"No provider is set for the model {name!r}" if name else "A deep agent needs a model"
    raise ModelError(
        f"{lack}. Set DEFAULT_PROVIDER to {PROVIDER_CHOICES}, or pass model= "
        "a Strands model or an id such as 'ollama:llama3.2'."
    )
