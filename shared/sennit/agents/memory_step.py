"""Makes a step of each write by Strands' memory manager, so that a replay does not repeat it."""

from collections.abc import Callable
from typing import Any

from sennit.agents.branch_input import timeless_digest
from sennit.engine.turn import Turn


async def write(
    turn: Turn, save: Callable[..., Any], _: object, store: Any, buffered: list[Any], *args: Any
) -> Any:
    given = store.name, [each.message["content"] for each in buffered]
    name = f"memory:{timeless_digest(given)}"
    return await turn.step(name, lambda: save(store, buffered, *args), "the memory store")
