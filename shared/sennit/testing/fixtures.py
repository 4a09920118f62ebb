"""Pytest fixtures, loaded as a plugin wherever Sennit is installed."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import ExitStack
from typing import Any

import pytest

from sennit import testing


@pytest.fixture
def mesh() -> Iterator[Callable[..., testing.Mesh]]:
    """`mesh(*services, model=None, env=None)` starts a Mesh, which ends with the test."""
    with ExitStack() as started:

        def start(*services: Any, **options: Any) -> testing.Mesh:
            return started.enter_context(testing.Mesh(*services, **options))

        yield start


@pytest.fixture
def model_server() -> Iterator[testing.ModelServer]:
    """A scripted model on loopback. Set its `script`, and pass it to `mesh` as `model`."""
    with testing.ModelServer([]) as server:
        yield server
