"""Finds a branch's stored steps by what it was given, since branches begin in any order.

A branch is an agent, a graph or a direct tool call that code starts. Its name ends in digests of
its input. One of them may differ on a replay, as when a prompt holds the time.
"""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import partial
from itertools import count
from typing import Any

from sennit.engine.replay_guard import REPLAY_WAIT_S, in_handler_task
from sennit.engine.scopes import StepScope, current_scope
from sennit.engine.step_keys import ancestors, stem_of
from sennit.engine.turn import Turn
from sennit.values import clock
from sennit.values.results import digest


class _StoredBranches:
    def __init__(self, turn: Turn) -> None:
        # For each kind of branch within a scope, the keys yet to be reached, oldest first.
        self.keys: dict[str, dict[str, None]] = defaultdict(dict)
        # The names of those that another branch has taken for its own.
        self.taken: set[str] = set()
        # Scopes in which a branch waited in vain. Their input changes, so the next need not wait.
        self.changing: set[str] = set()
        finished = turn.replay.finished
        for step in sorted(finished, key=lambda key: finished[key].number):
            for key in (*ancestors(step), step):
                self.keys[key.rpartition(":")[0]][key] = None


@asynccontextmanager
async def branch_scope(turn: Turn, kind: str, *given: Any) -> AsyncIterator[StepScope]:
    """Open a branch's scope from any thread. The caller makes it the current one."""

    async def begin() -> StepScope:
        return turn.open_scope(kind, key=await branch_key(turn, kind, *given))

    scope = await turn.loop.run(begin)
    try:
        yield scope
    finally:
        turn.loop.call(partial(turn.close_scope, scope))


async def branch_key(turn: Turn, kind: str, *given: Any) -> str:
    """The key of the stored branch that this one is, or else a new one."""
    branches, parent = turn.local(_StoredBranches), current_scope.get().key
    marks = [digest(each)[:12] for each in given]
    stem, stored = f"{parent}/{kind}:{'.'.join(marks)}", branches.keys[f"{parent}/{kind}"]

    def free(most_changes: int) -> str | None:
        fits = (key for key in stored if _changes(key, marks) <= most_changes)
        return next((key for key in fits if not turn.replay.has_entered(key)), None)

    def next_key() -> str:
        keys = (f"{stem}#{number}" for number in count(1))
        return next(key for key in keys if not turn.replay.has_entered(key))

    if not free(0):
        if stem in branches.taken:
            await turn.abort(turn.replay.diverged("one branch took the stored steps of another"))
        await wait_for_owners(turn, lambda: free(1) is not None)
        if similar := free(1):
            branches.taken.add(stem_of(similar))
            del stored[similar]
            return similar
    stored.pop(key := next_key(), None)
    return key


async def wait_for_owners(turn: Turn, is_unclaimed: Callable[[], bool]) -> None:
    """Give parallel branches time to claim their own stored steps, before taking any as similar."""
    changing, scope = turn.local(_StoredBranches).changing, current_scope.get().key
    until = clock.monotonic() + min(REPLAY_WAIT_S, turn.seconds_left / 2)
    while not in_handler_task() and scope not in changing and is_unclaimed():
        if clock.monotonic() >= until:
            changing.add(scope)
        await asyncio.sleep(0.01)


def _changes(key: str, marks: list[str]) -> int:
    stored = stem_of(key).rpartition(":")[2].split(".")
    if len(stored) != len(marks):
        return len(marks)
    return sum(old != new for old, new in zip(stored, marks, strict=True))
