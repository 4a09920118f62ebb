"""What `build` gets when no model is set, since an agent may bring its own."""

from typing import Any, NoReturn

from strands.models import Model

from sennit.values.errors import SennitError


class NoModel(Model):
    """Any call raises the error that says how to set a model."""

    def __init__(self, error: SennitError) -> None:
        self.error = error
        self._config: dict[str, Any] = {}

    def get_config(self) -> dict[str, Any]:
        return self._config

    def update_config(self, **model_config: Any) -> None:
        self._config.update(model_config)

    def stream(self, *_: Any, **__: Any) -> NoReturn:
        raise self.error

    structured_output = stream
