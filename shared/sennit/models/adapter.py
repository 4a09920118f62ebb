"""What a provider's file declares, and how to find it without importing an unused SDK."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING, Any, Literal

from sennit.models.settings import PROVIDERS, ProviderSettings

if TYPE_CHECKING:
    from strands.models import Model
    from strands.types.event_loop import Usage

ErrorKind = Literal["no credentials", "unreachable", "timed out", "cut", "too long", "throttled"]
ErrorClasses = tuple[type[BaseException], ...]
ErrorKinds = Mapping[ErrorKind, ErrorClasses]


@dataclass(frozen=True)
class ErrorResponse:
    """An error that the provider itself sent."""

    status: int | None
    code: str
    message: str
    headers: Mapping[str, str]


@dataclass(frozen=True)
class Adapter:
    """The part of a provider that needs its SDK. Its file names this `ADAPTER`."""

    create: Callable[[ProviderSettings], Model]
    # Strands' own class, so that a model which the user built is recognised too.
    model_class: type[Model]
    cost_usd: Callable[[Any, Usage], float | None]
    # The base classes of all that a call may raise, and what some of them mean.
    errors: ErrorClasses
    error_kinds: ErrorKinds
    # For an SDK whose errors have no `status_code`.
    read_response: Callable[[BaseException], ErrorResponse | None] = lambda _: None


def load_adapter(provider: str) -> Adapter:
    adapter: Adapter = import_module(f"sennit.models.{provider}").ADAPTER
    return adapter


def adapters_in_use() -> Iterator[tuple[str, Adapter]]:
    """By provider. No model or error can come from an SDK that was never imported."""
    for name, provider in PROVIDERS.items():
        if provider.sdk in sys.modules:
            yield name, load_adapter(name)
