"""Keeps the references to what Strands' context manager offloads good, on a replay and later."""

import uuid
from collections import Counter
from collections.abc import Iterator
from typing import Any

from strands import Agent
from strands._context_manager.archive import Archive

from sennit.engine.scopes import current_scope
from sennit.engine.turn import Turn, current_turn
from sennit.values.results import digest


class StableIds:
    """Stands in for the module `uuid` where Strands names messages. A replay gets the same ids."""

    def __init__(self, _: Turn) -> None:
        self._given: Counter[str] = Counter()

    @classmethod
    def uuid4(cls) -> uuid.UUID:
        if (turn := current_turn.get()) is None:
            return uuid.uuid4()
        given, scope = turn.local(cls)._given, current_scope.get().key
        given[scope] += 1
        return uuid.UUID(digest(turn.key, given[scope]), version=4)


async def offloaded_from(agent: Agent, messages: Any) -> dict[str, Any]:
    """The entries that these messages refer to, and those that the entries refer to in turn."""
    entries: dict[str, Any] = {}
    if archive := _archive_of(agent):
        references = [*_references_in(messages)]
        while references:
            reference = references.pop()
            for key in {reference, *await archive.keys_of(reference)} - entries.keys():
                if (entry := await archive.retrieve(key)) is not None:
                    entries[key] = entry
                    references += _references_in(entry)
    return entries


async def restore(agent: Agent, entries: dict[str, Any]) -> None:
    if archive := _archive_of(agent):
        await archive.load_snapshot(entries)


def _references_in(value: Any) -> Iterator[str]:
    """Of messages, blocks or a list of either."""
    if isinstance(value, list):
        for member in value:
            yield from _references_in(member)
    elif isinstance(value, dict):
        if reference := value.get("offloaded", {}).get("ref"):
            yield reference
        yield from _references_in(value.get("toolResult", value).get("content"))


def _archive_of(agent: Agent) -> Archive | None:
    return manager._archive_for(agent) if (manager := agent._context_manager) else None
