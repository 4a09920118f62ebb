"""Which stored run of an agent a run is, when the code may have changed in between.

An agent's name, its place in the handler and its instructions may each change with an upgrade. So
its first model step, and each one after a change, stores a description of the agent.
"""

import re
from collections import defaultdict
from dataclasses import dataclass
from weakref import WeakKeyDictionary

from pydantic import BaseModel
from strands import Agent
from strands.types.agent import AgentInput
from strands.types.session import encode_bytes_values

from sennit.agents.family import tool_names
from sennit.results import digest
from sennit.tasks.turn import Turn, passage

# The member of a model step's value that holds the description.
DESCRIPTION = "agent"

_MODEL_STEP = re.compile(r"((.*)/agent:((?:(?!#\d+/).)*)#\d+)/model#(\d+)", re.DOTALL)


class Description(BaseModel):
    """What is None was not stored."""

    name: str
    tools: list[str] = []
    instructions: str | None = None
    prompt: str | None = None
    say: bool | None = None

    def changes_in(self, now: "Description") -> set[str]:
        """More tools are no change."""
        changed = {
            member
            for member in ("name", "instructions", "prompt", "say")
            if getattr(self, member) not in (None, getattr(now, member))
        }
        return changed if set(self.tools) <= set(now.tools) else changed | {"tools"}

    def may_be(self, now: "Description") -> bool:
        changes = self.changes_in(now)
        if "name" in changes:
            return changes == {"name"} and bool(self.tools or self.instructions)
        # Strands gives every unnamed agent one name, so a helper that was added may have it too.
        has_other_job = "say" in changes and bool(changes & {"instructions", "prompt"})
        return not (has_other_job or (self.tools and not now.tools))


@dataclass
class StoredRun:
    key: str
    description: Description
    # How the agent that has taken it up differs, once one has.
    changes: set[str] | None = None


_stored_runs: WeakKeyDictionary[Turn, dict[str, list[StoredRun]]] = WeakKeyDictionary()


def describe(agent: Agent, prompt: AgentInput, say: bool) -> Description:
    return Description(
        name=agent.name,
        tools=sorted(tool_names(agent)),
        instructions=digest(agent.system_prompt),
        prompt=digest(repr(encode_bytes_values(prompt))),
        say=say,
    )


async def find_run(turn: Turn, now: Description, *, sole: bool) -> tuple[str, Description | None]:
    """The key for this run, and the agent as it was when that run last called its model."""
    if turn not in _stored_runs:
        _stored_runs[turn] = _read_runs(turn)
    parent = passage.get()
    runs = _stored_runs[turn][parent.key]

    def distance(run: StoredRun) -> tuple[bool, int]:
        changes = run.description.changes_in(now)
        return "name" in changes, len(changes)

    free = [run for run in runs if run.changes is None and (sole or run.description.may_be(now))]
    best = min(free, key=distance, default=None)
    for run in runs:
        # An agent that differs in its name alone would have made the same calls.
        if not run.changes or (run.changes == {"name"} and run.description.instructions):
            continue
        closer = distance(run) < ("name" in run.changes, len(run.changes))
        if closer and (best is None or distance(run) < distance(best)):
            why = f"a new agent took the stored steps of the agent {run.description.name!r}"
            await turn.abort(turn.replay.diverged(why))
    if best:
        best.changes = best.description.changes_in(now)
        return best.key, best.description
    stored = {run.key for run in runs}
    while (key := parent.next_key(f"agent:{now.name}")) in stored:
        pass
    return key, None


def _read_runs(turn: Turn) -> dict[str, list[StoredRun]]:
    """By the key of the step within which they ran, in the order of their numbers."""
    found = filter(None, map(_MODEL_STEP.fullmatch, turn.replay.finished))
    runs: dict[str, StoredRun] = {}
    by_parent: dict[str, list[StoredRun]] = defaultdict(list)
    for step in sorted(found, key=lambda step: (len(step[1]), step[1], int(step[4]))):
        key, parent, name = step.group(1, 2, 3)
        if key not in runs:
            runs[key] = StoredRun(key, Description(name=name))
            by_parent[parent].append(runs[key])
        run, value = runs[key], turn.replay.finished[step[0]].value or {}
        if DESCRIPTION in value:
            run.description = Description.model_validate(value[DESCRIPTION])
        elif run.description.instructions is None and "stop" in value:
            # In format 0001, all that is known of an agent's tools is those that it called.
            blocks = value["stop"][1]["content"]
            run.description.tools += [b["toolUse"]["name"] for b in blocks if "toolUse" in b]
    return by_parent
