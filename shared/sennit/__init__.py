"""Sennit turns Strands agents into A2A services that can be trusted with real work."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from sennit.errors import InputError, ModelError, SennitError, ToolError, UnavailableError
from sennit.service import Card, Service, Skill

if TYPE_CHECKING:
    from sennit.access.caller import Caller, current_caller
    from sennit.cli.connection import Connection, connect
    from sennit.results import Decision, File, Result
    from sennit.tasks.task import Task, current_task
    from sennit.tools.keys import idempotency_key

__all__ = [
    "Caller",
    "Card",
    "Connection",
    "Decision",
    "File",
    "InputError",
    "ModelError",
    "Result",
    "SennitError",
    "Service",
    "Skill",
    "Task",
    "ToolError",
    "UnavailableError",
    "connect",
    "current_caller",
    "current_task",
    "idempotency_key",
]

# Imported on first use, so that the CLI can read a service's declaration quickly.
_HOMES = {
    "Caller": "sennit.access.caller",
    "current_caller": "sennit.access.caller",
    "Connection": "sennit.cli.connection",
    "connect": "sennit.cli.connection",
    "Decision": "sennit.results",
    "File": "sennit.results",
    "Result": "sennit.results",
    "Task": "sennit.tasks.task",
    "current_task": "sennit.tasks.task",
    "idempotency_key": "sennit.tools.keys",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'sennit' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)
