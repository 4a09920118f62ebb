"""Python values as JSON, for what Strands passes around as objects: results, outputs and errors.

A class is found among those that are loaded. Nothing is imported or run on the word of the store.
"""

from base64 import b64decode, b64encode
from collections.abc import Iterator
from dataclasses import fields
from enum import Enum
from typing import Any

from pydantic import BaseModel
from pydantic_core import to_jsonable_python
from strands.agent import AgentResult
from strands.interrupt import Interrupt
from strands.multiagent.base import MultiAgentResult, NodeResult
from strands.telemetry.metrics import EventLoopMetrics

from sennit.values.redaction import redact

_KIND = "sennit.kind"
_RESULTS = (MultiAgentResult, NodeResult, AgentResult, Interrupt)
_BASES: dict[str, Any] = {
    base.__name__: base for base in (bytes, BaseException, BaseModel, Enum, *_RESULTS)
}
# They refer to the live agents and nodes of one run.
_LIVE = {
    "metrics",
    "invocation_context",
    "execution_order",
    "edges",
    "entry_points",
    "node_history",
}


def freeze(value: Any) -> Any:
    if isinstance(value, dict):
        return {str(key): freeze(member) for key, member in value.items()}
    if isinstance(value, list | tuple):
        return [freeze(member) for member in value]
    base = next((name for name, base in _BASES.items() if isinstance(value, base)), None)
    if base is None:
        return to_jsonable_python(value, fallback=lambda other: f"<{type(other).__name__}>")
    return {_KIND: base, "class": _name_of(type(value)), "value": _content(value)}


def thaw(value: Any) -> Any:
    if isinstance(value, list):
        return [thaw(member) for member in value]
    if not isinstance(value, dict):
        return value
    if _KIND not in value:
        return {key: thaw(member) for key, member in value.items()}
    base, content = _BASES[value[_KIND]], value["value"]
    # An upgrade may have removed the class.
    cls = next((each for each in _family(base) if _name_of(each) == value["class"]), None)
    if base is bytes:
        return b64decode(content)
    if base is BaseException:
        error = (cls or Exception).__new__(cls or Exception)
        error.args = (content,)
        return error
    if cls is None:
        return thaw(content)
    if base is BaseModel:
        return cls.model_validate(content, strict=False, by_name=True)
    if base is Enum:
        return cls(content)
    metrics = {"metrics": EventLoopMetrics()} if base is AgentResult else {}
    return cls(**thaw(content), **metrics)


def _content(value: Any) -> Any:
    if isinstance(value, bytes):
        return b64encode(value).decode()
    if isinstance(value, BaseException):
        return redact(str(value))
    if isinstance(value, BaseModel):
        return value.model_dump(mode="json", round_trip=True, by_alias=False)
    if isinstance(value, Enum):
        return value.value
    names = (field.name for field in fields(value) if field.init and field.name not in _LIVE)
    return {name: freeze(getattr(value, name)) for name in names}


def _name_of(cls: type) -> str:
    return f"{cls.__module__}:{cls.__qualname__}"


def _family(cls: type) -> Iterator[Any]:
    yield cls
    # Newest first: a function may define the same class at each call.
    subclasses: list[type] = type.__subclasses__(cls)
    for subclass in reversed(subclasses):
        yield from _family(subclass)
