"""Sennit turns Strands agents into A2A services that can be trusted with real work."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from sennit.hooks import once
from sennit.service import FileOption, Route, Service
from sennit.values.approve import Approve
from sennit.values.cards import Card, Skill
from sennit.values.errors import InputError, ModelError, SennitError, ToolError, UnavailableError
from sennit.values.schedule import Schedule

if TYPE_CHECKING:
    from sennit.cli.connection import Connection, connect
    from sennit.task import Task, current_task
    from sennit.values.caller import Caller, current_caller
    from sennit.values.idempotency import idempotency_key
    from sennit.values.results import Decision, File, Result

__all__ = [
    "Approve",
    "Caller",
    "Card",
    "Connection",
    "Decision",
    "File",
    "FileOption",
    "InputError",
    "ModelError",
    "Result",
    "Route",
    "Schedule",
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
    "once",
]

# Imported on first use, so that the CLI can read a service's declaration quickly.
_HOMES = {
    "Caller": "sennit.values.caller",
    "current_caller": "sennit.values.caller",
    "Connection": "sennit.cli.connection",
    "connect": "sennit.cli.connection",
    "Decision": "sennit.values.results",
    "File": "sennit.values.results",
    "Result": "sennit.values.results",
    "Task": "sennit.task",
    "current_task": "sennit.task",
    "idempotency_key": "sennit.values.idempotency",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'sennit' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)
