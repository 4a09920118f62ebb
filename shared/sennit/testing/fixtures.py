"""Pytest fixtures, loaded as a plugin wherever Sennit is installed."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack
from typing import Any, TypeVar

import pytest

from sennit import testing

T = TypeVar("T", bound=AbstractContextManager[Any])


@pytest.fixture
def harness() -> Iterator[Callable[..., testing.Harness]]:
    """`harness(*services, model=None, env=None)` starts a Harness, which ends with the test."""
    yield from _starter(testing.Harness)


@pytest.fixture
def mesh() -> Iterator[Callable[..., testing.Mesh]]:
    """`mesh(*services, model=None, env=None)` starts a Mesh, which ends with the test."""
    yield from _starter(testing.Mesh)


def _starter(kind: Callable[..., T]) -> Iterator[Callable[..., T]]:
    with ExitStack() as started:
        yield lambda *services, **options: started.enter_context(kind(*services, **options))


@pytest.fixture
def model_server() -> Iterator[testing.ModelServer]:
    """A scripted model on loopback. Set its `script`, and pass it to `mesh` as `model`."""
    with testing.ModelServer([]) as server:
        yield server
