"""Scripted models, and meshes in a test's process or in their own, for our tests and yours."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from sennit.testing.script import ModelRequest, Reply, ToolCall

if TYPE_CHECKING:
    from sennit.testing.harness import Harness
    from sennit.testing.mesh import Mesh
    from sennit.testing.model_server import ModelServer
    from sennit.testing.scripted_model import ScriptedModel

__all__ = ["Harness", "Mesh", "ModelRequest", "ModelServer", "Reply", "ScriptedModel", "ToolCall"]

# Pytest loads this package in every project that has Sennit installed, so it must stay light.
_HOMES = {
    "Harness": "harness",
    "Mesh": "mesh",
    "ModelServer": "model_server",
    "ScriptedModel": "scripted_model",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'sennit.testing' has no attribute {name!r}")
    return getattr(import_module(f"sennit.testing.{_HOMES[name]}"), name)
