"""Whom or what a branch works on, where its tools are told that and its model is not."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import is_dataclass
from typing import Any
from uuid import UUID

from pydantic import BaseModel
from strands.multiagent._agent_tool_streamer import _PARENT_LOOP_KEYS

from sennit.agents.branch_input import timeless_digest
from sennit.agents.step_memory import is_inherited

_NAMES_A_THING = re.compile(r"(?:(?:^|_)(?i:id|key|number|name|email)|Id)s?$")
# Code makes up such an id anew each time that it runs.
_NAMES_A_RUN = re.compile(r"(?i)(?:request|trace|span|correlation|run|invocation|session)_?id$")
_RANDOM = re.compile(r"[0-9a-f]{8}")


def subject_of(*states: Mapping[Any, Any] | None) -> list[str]:
    """A digest of each text and id in these. Counts and the like may differ on a replay."""
    return sorted(
        timeless_digest(fact)
        for state in states
        for key, value in [*(state or {}).items()]
        if key not in _PARENT_LOOP_KEYS and not is_inherited(key, value)
        for fact in _facts(str(key), value)
    )


def _facts(key: str, value: Any) -> Iterator[list[str]]:
    if _NAMES_A_RUN.search(key) and _RANDOM.search(str(value)):
        return
    if isinstance(value, str) or _is_id(key, value):
        yield [key, str(value)]
    elif isinstance(value, BaseModel) or is_dataclass(value):
        yield from _facts(key, getattr(value, "__dict__", None))
    elif isinstance(value, dict):
        yield from ([key, name, str(id_)] for name, id_ in [*value.items()] if _is_id(name, id_))


def _is_id(key: object, value: Any) -> bool:
    values = value if isinstance(value, list | tuple) else [value]
    is_named = isinstance(key, str) and bool(_NAMES_A_THING.search(key))
    return is_named and all(isinstance(each, str | int | UUID) for each in values)
