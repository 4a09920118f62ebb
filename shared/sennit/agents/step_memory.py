"""What a tool or a node changed in Strands' objects. A replay skips the step, so it is stored."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from strands import Agent
from strands.agent.invocation_context import InvocationContext
from strands.types._snapshot import Snapshot
from strands.types.session import decode_bytes_values, encode_bytes_values

from sennit.agents.context import agent_tool_scope, current_run
from sennit.agents.isolation import TaskCopies
from sennit.agents.journal import CHANGES, Journals, StateJournal, changes_in
from sennit.agents.members import agents_in
from sennit.engine.scopes import current_scope
from sennit.engine.step_keys import is_within
from sennit.engine.turn import Turn
from sennit.values.results import Usage

_recording: ContextVar[tuple["StepMemory", ...]] = ContextVar("recording", default=())


class StepMemory:
    """Records one step's changes as it runs, or makes them again from its stored outcome."""

    def __init__(
        self,
        turn: Turn,
        agent: Agent | None,
        variables: list[object],
        request: InvocationContext | None,
    ) -> None:
        self.key = ""
        self.request = request
        # What the step spent of the request's `limits`, and the agents that it used.
        self.spent = Usage()
        self.used: dict[str, Agent | dict[str, Any]] = {}
        self._turn = turn
        self._before: dict[StateJournal, dict[str, Any]] | None = None
        journals, outer = turn.local(Journals), _recording.get()
        # A tool may change the state of its own agent, and of any agent above that.
        self.states: dict[Agent, StateJournal] = {**outer[-1].states} if outer else {}
        above = outer[-1].variables if outer else [journals.of_output]
        self.variables: list[StateJournal] = [
            *dict.fromkeys([*above, *map(journals.of_variables, variables)])
        ]
        self._journals = [*self.variables]
        if agent is not None:
            name = _journal_name(journals, agent)
            self.states.setdefault(agent, journals.of_state(agent, name))
            self._journals.append(journals.of_loop(agent, name))
        self._journals += self.states.values()

    @contextmanager
    def recording(self) -> Iterator[None]:
        self.key = current_scope.get().key
        for journal in self._journals:
            # A parallel branch may not yet have replayed changes that this step must see.
            journal.catch_up()
        self._before = {journal: journal.state.before_step() for journal in self._journals}
        token = _recording.set((*_recording.get(), self))
        try:
            yield
        finally:
            _recording.reset(token)

    def changes(self) -> dict[str, Any]:
        assert self._before is not None
        changes = [journal.since(before) for journal, before in self._before.items()]
        members = {
            CHANGES: [change for change in changes if change],
            # Steps within this one, or beside it, may have made the changes that it saw.
            "seen": {journal.run: journal.count for journal in self._journals if journal.count},
            "agents": {name: _snapshot(agent) for name, agent in self.used.items()},
            "spent": self.spent.model_dump(exclude_defaults=True),
        }
        return {name: member for name, member in members.items() if member}

    def replay(self, outcome: dict[str, Any]) -> None:
        if self._before is not None:
            return
        seen = outcome.get("seen") or {each.run: each.number for each in changes_in(outcome)}
        for journal in self._journals:
            journal.catch_up(seen.get(journal.run, 0))
        copies = self._turn.local(TaskCopies)
        for name, stored in outcome.get("agents", {}).items():
            copies.restore(name, Snapshot.from_dict(decode_bytes_values(stored)))
            for memory in _recording.get():
                if not (is_within(name, memory.key) or isinstance(memory.used.get(name), Agent)):
                    memory.used[name] = stored
        if self.request and "spent" in outcome:
            charge(self.request, Usage.model_validate(outcome["spent"]))


def note_use(turn: Turn, agent: Agent) -> None:
    """An agent that is older than a step around this call must remember it after that step."""
    copies = turn.local(TaskCopies)
    copies.of(agent)
    name = copies.names[agent]
    for memory in _recording.get():
        if agent not in memory.states and not is_within(name, memory.key):
            memory.used[name] = agent


def is_inherited(key: str, value: Any) -> bool:
    """Whether a step around this call has it too. A replay may see that with later changes."""
    journals = (j for each in _recording.get() for j in (*each.variables, *each.states.values()))
    held = (journal.state.get(key) for journal in journals)
    return any(each is value or (isinstance(each, str | int) and each == value) for each in held)


def note_spent(request: InvocationContext | None, usage: Usage) -> None:
    """Strands has counted this against a request. A replay of a step around it must do the same."""
    while request:
        for memory in _recording.get():
            if memory.request is request:
                memory.spent += usage
        if request._auxiliary:
            usage = usage.model_copy(update={"model_calls": 0})
        request = request._parent


def charge(request: InvocationContext, usage: Usage) -> None:
    """Count against a request's `limits` what Strands did not see. It has no public way."""
    request._record_usage(
        {
            "inputTokens": usage.input_tokens,
            "outputTokens": usage.output_tokens,
            "totalTokens": usage.tokens,
        }
    )
    for _ in range(usage.model_calls):
        if request._take_turn():
            break
    note_spent(request, usage)


def _journal_name(journals: Journals, agent: Agent) -> str:
    scope, run = current_scope.get(), current_run.get()
    if run and scope is agent_tool_scope.get():
        return journals.inner_name(agent, [each.name for each in agents_in(run.agent)])
    return scope.key if run and run.agent is agent else f"{scope.key}/{agent.name}"


def _snapshot(agent: Agent | dict[str, Any]) -> Any:
    """An agent that only replayed steps have used is known by their snapshot of it."""
    if isinstance(agent, dict):
        return agent
    snapshot = agent.take_snapshot(
        preset="session", include=["system_prompt"], exclude=["conversation_manager_state"]
    )
    return encode_bytes_values(snapshot.to_dict())
