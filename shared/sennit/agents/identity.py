"""Which stored run of an agent a run is, when the code may have changed in between.

An agent's name, its place in the handler and its instructions may each change with an upgrade. So
its first model step, and each one after a change, stores a description of the agent.
"""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from itertools import count

from pydantic import BaseModel
from strands import Agent
from strands.types.agent import AgentInput
from strands.types.session import encode_bytes_values

from sennit.agents.branches import wait_for_others
from sennit.agents.members import tool_names
from sennit.engine.replay_guard import in_handler_task
from sennit.engine.scopes import current_scope
from sennit.engine.turn import Turn
from sennit.values.results import digest

# The member of a model step's value that holds the description.
DESCRIPTION = "agent"

# What Strands calls every agent that was given no name.
_NO_NAME = "Strands Agents"
_MODEL_STEP = re.compile(r"((.*)/agent:((?:(?!#\d+/).)*)#\d+)/model#(\d+)", re.DOTALL)


class AgentDescription(BaseModel):
    """What identifies an agent across upgrades. A member that is None was not stored."""

    name: str
    tools: list[str] = []
    instructions: str | None = None
    prompt: str | None = None
    say: bool | None = None

    def changes_in(self, now: "AgentDescription") -> set[str]:
        """The members that differ. Added tools do not count."""
        changed = {
            member
            for member in ("name", "instructions", "prompt", "say")
            if getattr(self, member) not in (None, getattr(now, member))
        }
        return changed if set(self.tools) <= set(now.tools) else changed | {"tools"}

    def may_be(self, now: "AgentDescription") -> bool:
        changes = self.changes_in(now)
        if "name" in changes:
            return changes == {"name"} and bool(self.tools or self.instructions)
        # A helper that was added may have no name either.
        has_other_job = "say" in changes and bool(changes & {"instructions", "prompt"})
        return self.name != _NO_NAME or not (has_other_job or (self.tools and not now.tools))


@dataclass
class StoredRun:
    """An agent's run of which earlier turns left steps."""

    key: str
    description: AgentDescription
    # The run that stored its first model step.
    run: int
    # How the agent that has taken it up differs, once one has.
    changes: set[str] = field(default_factory=set)

    def distance(self, now: AgentDescription) -> tuple[bool, int]:
        return _distance(self.description.changes_in(now))

    def has_other_job_than(self, other: "StoredRun") -> bool:
        mine, theirs = self.description, other.description
        differs = (mine.tools, mine.say) != (theirs.tools, theirs.say)
        return differs and mine.instructions is not None

    def was_mistaken(self, now: AgentDescription, found: "StoredRun | None") -> bool:
        """Whether this run went to another agent, although it is the best match for this one."""
        # An agent that differs in its name alone would have made the same calls.
        if self.changes == {"name"} and self.description.instructions:
            return False
        rivals = [_distance(self.changes), *([found.distance(now)] if found else [])]
        return self.distance(now) < min(rivals)


@dataclass
class _StoredRuns:
    """The stored runs within one step, in the order of their numbers."""

    keys: set[str] = field(default_factory=set)
    free: dict[str, StoredRun] = field(default_factory=dict)
    # Those that an agent has taken up although it differs.
    changed: list[StoredRun] = field(default_factory=list)

    def take(self, run: StoredRun, now: AgentDescription) -> None:
        del self.free[run.key]
        run.changes = run.description.changes_in(now)
        if run.changes:
            self.changed.append(run)


def _distance(changes: set[str]) -> tuple[bool, int]:
    return "name" in changes, len(changes)


def describe(agent: Agent, prompt: AgentInput, say: bool) -> AgentDescription:
    return AgentDescription(
        name=agent.name,
        tools=sorted(tool_names(agent)),
        instructions=digest(agent.system_prompt),
        prompt=digest(repr(encode_bytes_values(prompt))),
        say=say,
    )


async def find_run(
    turn: Turn, now: AgentDescription, *, sole: bool
) -> tuple[str, AgentDescription | None]:
    """The key for this run, and the agent as it was when that run last called its model."""
    parent, name = current_scope.get(), f"agent:{now.name}"
    runs = turn.local(_read_runs)[parent.key]

    def is_only_similar() -> bool:
        stored = [run.description for run in runs.free.values()]
        return all(each.changes_in(now) for each in stored) and any(e.may_be(now) for e in stored)

    if not sole:
        await wait_for_others(turn, is_only_similar)
    while turn.replay.has_entered(key := parent.peek_key(name)):
        parent.next_key(name)
    # A run that followed a failure is found again only by the very same agent and prompt.
    others = [k for k in turn.replay.aftermath & {*runs.free} if runs.free[k].distance(now)[1]]
    hidden = {each: runs.free.pop(each) for each in others}
    found = _choose(runs, key, now, sole=sole)
    runs.free |= hidden
    if mistaken := next((run for run in runs.changed if run.was_mistaken(now, found)), None):
        why = f"a new agent took the stored steps of the agent {mistaken.description.name!r}"
        await turn.abort(turn.replay.diverged(why))
    if found:
        runs.take(found, now)
        return found.key, found.description
    stem, _, first = key.rpartition("#")
    keys = (f"{stem}#{number}" for number in count(int(first)))
    return next(k for k in keys if k not in runs.keys and not turn.replay.has_entered(k)), None


def _choose(runs: _StoredRuns, key: str, now: AgentDescription, *, sole: bool) -> StoredRun | None:
    """The stored run at this key, unless another matches this agent better."""
    here = runs.free.get(key)
    if here and not here.description.changes_in(now):
        return here
    if not in_handler_task():
        # Parallel branches begin in any order.
        same = (run for run in runs.free.values() if not run.description.changes_in(now))
        if run := next((run for run in same if run.description.prompt), None):
            return run
    free = [run for run in runs.free.values() if sole or run.description.may_be(now)]
    if here and here in free:
        # Descriptions from different runs may differ only because the code was upgraded.
        free = [run for run in free if run.run == here.run or run.has_other_job_than(here)]
        return min([here, *free], key=lambda run: run.distance(now))
    stem = key.rpartition("#")[0] + "#"
    if key not in runs.keys and any(other.startswith(stem) for other in runs.free):
        # A later one is stored, so this one began beside it, and was cut off before any reply.
        return None
    return min(free, key=lambda run: run.distance(now), default=None)


def _read_runs(turn: Turn) -> dict[str, _StoredRuns]:
    """The stored runs of agents, by the key of the step within which they ran."""
    found = filter(None, map(_MODEL_STEP.fullmatch, turn.replay.finished))
    by_parent: dict[str, _StoredRuns] = defaultdict(_StoredRuns)
    for step in sorted(found, key=lambda step: (len(step[1]), step[1], int(step[4]))):
        key, parent, name = step.group(1, 2, 3)
        runs, stored = by_parent[parent], turn.replay.finished[step[0]]
        runs.keys.add(key)
        run = runs.free.setdefault(key, StoredRun(key, AgentDescription(name=name), stored.run))
        value = stored.value or {}
        if DESCRIPTION in value:
            run.description = AgentDescription.model_validate(value[DESCRIPTION])
        elif run.description.instructions is None and "stop" in value:
            # In format 0001, all that is known of an agent's tools is those that it called.
            blocks = value["stop"][1]["content"]
            run.description.tools += [b["toolUse"]["name"] for b in blocks if "toolUse" in b]
    return by_parent
