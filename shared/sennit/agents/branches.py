"""Finds a branch's stored steps by what it was given, since branches begin in any order.

A branch is an agent, a graph or a direct tool call that code starts. That code runs again on a
replay, and may then give it something else: the same job in other words, or the next job of a list.
"""

import asyncio
from collections import defaultdict, deque
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from functools import partial
from itertools import count
from typing import Any

from sennit.agents.branch_input import BranchInput, numbers_in, words_in
from sennit.engine.replay_guard import REPLAY_WAIT_S, in_handler_task
from sennit.engine.scopes import StepScope, current_scope
from sennit.engine.step_keys import ancestors, name_of, parent_of, stem_of
from sennit.engine.turn import Turn
from sennit.values import clock


@dataclass(eq=False)
class _StoredBranch:
    key: str
    marks: list[str]
    timeless: str
    words: list[str]
    subject: list[list[str]]
    heard: list[str]
    # The numbers of its first and last steps.
    first: int
    last: int = 0
    # The arguments of the tool calls that it made, or was about to.
    calls: list[Any] = field(default_factory=list)
    has_effects: bool = False
    # A later branch has begun without it, so the code no longer starts it.
    is_passed: bool = False

    def is_job_of(self, now: BranchInput) -> bool | None:
        """By the words that its calls took from its input. None if they do not settle it."""
        called, gone = words_in(self.calls), set(self.words) - now.words
        used = called & set(self.words)
        if used and used <= gone and self.timeless != now.timeless:
            return False
        # A call may spell an id otherwise: INV-1001 for 1001.
        has_changed = used & gone or numbers_in(called) & numbers_in(gone) - numbers_in(now.words)
        is_same = self.timeless == now.timeless or (used and not has_changed)
        return True if is_same and self.has_subject_of(now) else None

    def has_subject_of(self, now: BranchInput) -> bool:
        digests = {each for fact in now.facts for each in (fact.exact, fact.timeless)}
        if any(map(digests.isdisjoint, self.subject)):
            return False
        gone = set(self.heard) - now.heard - now.words
        # A replay skips what a finished step told an agent, so it may only have heard less.
        if not gone or now.heard <= set(self.heard):
            return True
        return self.has_effects and gone.isdisjoint(words_in(self.calls))


class _StoredBranches:
    def __init__(self, turn: Turn) -> None:
        # Those yet to be reached, oldest first, by their scope and kind.
        self.free: dict[str, dict[str, _StoredBranch]] = defaultdict(dict)
        # The steps that mark their ends and those of nodes, oldest first, by the scope around them.
        self.ends: dict[str, deque[str]] = defaultdict(deque)
        # The names of those that a branch with another input has taken.
        self.taken: set[str] = set()
        # Scopes in which a wait was in vain, so that the next one is left out.
        self.changed: set[str] = set()
        branches: dict[str, _StoredBranch] = {}
        for key, step in sorted(turn.replay.finished.items(), key=lambda each: each[1].number):
            name, parent = name_of(key), parent_of(key)
            if name == "begin":
                branch = branches[parent] = _StoredBranch(parent, **step.value, first=step.number)
                self.free[parent.rpartition(":")[0]][parent] = branch
                if name_of(parent).startswith("tool:"):
                    branch.calls, branch.has_effects = [branch.words], True
            elif name == "end":
                self.ends[parent_of(parent)].append(key)
            calls = _calls_in(step.value) if name == "model" else []
            for around in filter(None, map(branches.get, (*ancestors(key), key))):
                around.last = step.number
                around.calls += calls
                around.has_effects |= bool(calls) or name.startswith("step:")


@asynccontextmanager
async def branch_scope(turn: Turn, kind: str, given: BranchInput) -> AsyncIterator[StepScope]:
    """Open a branch's scope from any thread. The caller makes it the current one."""

    async def begin() -> StepScope:
        scope = turn.open_scope(kind, key=await branch_key(turn, kind, given))
        mark_begin(turn, scope, given)
        return scope

    scope = await turn.loop.run(begin)
    try:
        yield scope
    finally:
        turn.loop.call(partial(turn.close_scope, scope))


async def branch_key(turn: Turn, kind: str, now: BranchInput) -> str:
    """The key of the stored branch that this one is, or else a new one."""
    stored, prefix = turn.local(_StoredBranches), f"{current_scope.get().key}/{kind}"
    free, stem = stored.free[prefix], f"{prefix}:{now.exact}"

    def next_key() -> str:
        keys = (f"{stem}#{number}" for number in count(1))
        return next(key for key in keys if not turn.replay.has_entered(key))

    def similar() -> list[_StoredBranch]:
        return [each for each in free.values() if not each.is_passed and _is_similar(each, now)]

    alike = (b for b in free.values() if (b.marks, b.timeless) == (now.marks, now.timeless))
    same = (branch for branch in alike if branch.has_subject_of(now))
    found = free.get(next_key()) or next(same, None)
    if found is None:
        if stem in stored.taken:
            await turn.abort(turn.replay.diverged("one branch took the stored steps of another"))
        await wait_for_others(turn, lambda: bool(similar()))
        if found := await _choose(turn, similar(), now):
            stored.taken.add(stem_of(found.key))
    if found is None:
        return next_key()
    del free[found.key]
    for earlier in free.values():
        if earlier.first > found.first:
            break
        if earlier.last < found.first:
            _pass(turn, earlier)
    return found.key


def mark_begin(turn: Turn, scope: StepScope, given: BranchInput) -> None:
    value = {
        "marks": given.marks,
        "timeless": given.timeless,
        "words": sorted(given.words),
        "subject": given.subject,
        "heard": sorted(given.heard),
    }
    turn.mark(scope, "begin", value)


async def end_in_order(turn: Turn, scope: StepScope) -> None:
    """A replayed branch is quick, but code may act on which of several ended first."""
    assert scope.parent
    ends, own = turn.local(_StoredBranches).ends[scope.parent.key], scope.peek_key("end")

    def is_early() -> bool:
        while ends and turn.replay.has_reached(ends[0]):
            ends.popleft()
        return bool(ends) and ends[0] != own

    async def end() -> None:
        if is_early():
            await wait_for_others(turn, is_early, scope.parent)
            # Lets the code that waits for the earlier one hear of its end first.
            await asyncio.sleep(0.01)
        turn.mark(scope, "end")

    await turn.loop.run(end)


async def wait_for_others(
    turn: Turn, is_due: Callable[[], bool], scope: StepScope | None = None
) -> None:
    """Give parallel branches time to reach stored steps that are theirs."""
    changed, key = turn.local(_StoredBranches).changed, (scope or current_scope.get()).key
    until = clock.monotonic() + min(REPLAY_WAIT_S, turn.seconds_left / 2)
    while not in_handler_task() and key not in changed and is_due():
        if clock.monotonic() >= until:
            changed.add(key)
        await asyncio.sleep(0.005)


def _is_similar(stored: _StoredBranch, now: BranchInput) -> bool:
    """The same doer with another job, or the same job with one change to the doer."""
    changes = sum(old != new for old, new in zip(stored.marks, now.marks, strict=True))
    return changes <= (stored.timeless == now.timeless)


async def _choose(
    turn: Turn, similar: list[_StoredBranch], now: BranchInput
) -> _StoredBranch | None:
    # Of those that ran side by side, their order tells nothing.
    beside = [each for each in similar if each.first <= similar[0].last]
    beside.sort(key=lambda each: len(now.words.symmetric_difference(each.words)))
    for stored in beside + similar[len(beside) :]:
        if is_same := stored.is_job_of(now):
            return stored
        if is_same is None and stored.has_effects:
            why = (
                "a tool, agent or graph is called with another input than before, and may repeat "
                "what that did. Get input that can change in a task.step"
            )
            await turn.abort(turn.replay.diverged(why))
        _pass(turn, stored)
    return None


def _pass(turn: Turn, branch: _StoredBranch) -> None:
    branch.is_passed = True
    turn.replay.pass_over(branch.key)


def _calls_in(reply: Any) -> list[Any]:
    blocks = reply["stop"][1]["content"] if reply and "stop" in reply else []
    return [block["toolUse"]["input"] for block in blocks if "toolUse" in block]
