"""Which provider is on, and a model for it. Light to import: an SDK loads only when it is used."""

from __future__ import annotations

import os
from importlib import import_module
from typing import TYPE_CHECKING

from sennit.models.connection import checked_provider, read_connection, without_secrets

if TYPE_CHECKING:
    from strands.models import Model


def chosen_provider(prefix: str) -> str | None:
    """The provider that `{prefix}_PROVIDER`, or else `DEFAULT_PROVIDER`, names.

    A key alone turns nothing on, so one that happens to be set sends no data anywhere.
    """
    for variable in (f"{prefix}_PROVIDER", "DEFAULT_PROVIDER"):
        if name := os.environ.get(variable, "").strip():
            return None if name.lower() == "none" else checked_provider(name, variable)
    return None


def create_model(provider: str, model_id: str | None = None) -> Model:
    """A model that the tasks of one event loop can share.

    It never retries, raises when its stream is cut, and hangs up when its reader is cancelled.
    """
    connection = read_connection(provider, model_id)
    model: Model = import_module(f"sennit.models.{connection.provider}").create(connection)
    return model


def describe(provider: str) -> str:
    """The model and its address, from the settings alone."""
    connection = read_connection(provider)
    return without_secrets(f"{connection.model_id} at {connection.url or 'Amazon Bedrock'}")
