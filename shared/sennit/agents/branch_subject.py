"""Whom or what a branch works on, where its tools are told that and its model is not."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import is_dataclass
from typing import Any
from uuid import UUID

from pydantic import BaseModel
from strands.multiagent._agent_tool_streamer import _PARENT_LOOP_KEYS

from sennit.agents.branch_input import Fact, timeless_digest
from sennit.agents.step_memory import is_inherited
from sennit.values.results import digest

_NAMES_A_THING = re.compile(r"(?:(?:^|_)(?i:id|key|number|name|email)|Id)s?$")
_CHANGES = re.compile(r"(?i)(?:token|secret|password|authorization|dir|status|time|stamp|_at)$")
# With a random value, code is likely to have made it up.
_NAMES_A_RUN = re.compile(r"(?i)(?:request|trace|span|correlation|run|invocation|session|job)_?id$")
_RANDOM = re.compile(r"[0-9a-f]{8}")


def facts_in(*states: Mapping[Any, Any] | None) -> list[Fact]:
    """Each text and id in these. Counts, statuses and the like may differ on a replay."""
    return sorted(
        Fact(
            digest(key, name, text),
            timeless_digest([key, name, text]),
            is_own=not is_inherited(key, value),
            is_made_up=bool(_NAMES_A_RUN.search(name) and _RANDOM.search(text)),
        )
        for state in states
        for key, value in [*(state or {}).items()]
        if isinstance(key, str) and key not in _PARENT_LOOP_KEYS and not _CHANGES.search(key)
        for name, text in _texts(key, value)
    )


def _texts(key: str, value: Any) -> Iterator[tuple[str, str]]:
    if isinstance(value, str) or _is_id(key, value):
        yield key, str(value)
    elif isinstance(value, BaseModel) or is_dataclass(value):
        yield from _texts(key, getattr(value, "__dict__", None))
    elif isinstance(value, dict):
        yield from ((name, str(id_)) for name, id_ in [*value.items()] if _is_id(name, id_))


def _is_id(key: object, value: Any) -> bool:
    values = value if isinstance(value, list | tuple) else [value]
    is_named = isinstance(key, str) and bool(_NAMES_A_THING.search(key))
    return is_named and all(isinstance(each, str | int | UUID) for each in values)
