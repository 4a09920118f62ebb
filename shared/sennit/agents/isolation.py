"""Gives each task its own copy of all that a run changes in a Strands object.

Code may share one agent or graph among callers. So within a task, these attributes start as the
constructor left them, or as they were set outside any task, and no other task sees them change.
"""

import threading
import weakref
from collections import Counter
from collections.abc import Callable
from copy import copy, deepcopy
from typing import Any

from strands import Agent
from strands.handlers import PrintingCallbackHandler, null_callback_handler
from strands.multiagent.graph import GraphState
from strands.multiagent.swarm import SwarmState
from strands.types._snapshot import Snapshot

from sennit.engine.scopes import current_scope
from sennit.engine.turn import Turn, current_turn
from sennit.values.results import digest

Fresh = Callable[[Any], Any]


def _same(value: Any) -> Any:
    return value


def _empty(value: Any) -> Any:
    return type(value)()


def _quiet(handler: Any) -> Any:
    # Strands' default would print every caller's answer into the service's log.
    return null_callback_handler if type(handler) is PrintingCallbackHandler else handler


def _each(fresh: Fresh, names: str) -> dict[str, Fresh]:
    return dict.fromkeys(names.split(), fresh)


_TEAM = {
    "_interrupt_state": _empty,
    **_each(_same, "_current_invocation_context _invocation_start_time _resume_from_session"),
}

# By module and class: each attribute, and how a task's first value of it is made.
PER_TASK: dict[str, dict[str, dict[str, Fresh]]] = {
    "strands.agent.agent": {
        "Agent": {
            **_each(deepcopy, "messages state _system_prompt_content _interrupt_state"),
            **_each(deepcopy, "_model_state"),
            **_each(_empty, "event_loop_metrics _cancel_signal"),
            **_each(_same, "_external_cancel_signal _deferred_cancel _cancel_message"),
            **_each(_same, "_invoking_depth _direct_tool_calls trace_span"),
            **_each(_same, "_checkpoint _checkpoint_cycle_index _checkpoint_resume_position"),
            # Summarising swaps these two for the length of a call.
            **_each(_same, "tool_registry _default_structured_output_model"),
            "_concurrency": lambda controller: type(controller)(controller.mode),
            "callback_handler": _quiet,
        }
    },
    "strands.agent._agent_as_tool": {"_AgentAsTool": {"_lock": lambda _: threading.Lock()}},
    "strands.agent._agent_delegation": {"AgentDelegation": {"_state": _empty}},
    "strands.agent.conversation_manager": {
        "ConversationManager": {"removed_message_count": _same},
        "SlidingWindowConversationManager": _each(_same, "_pin_first_applied _model_call_count"),
        "SummarizingConversationManager": {
            **_each(_same, "_pin_first_applied _summary_message"),
            **_each(_same, "_truncation_budget _overflowed_range_fingerprint"),
        },
    },
    "strands.tools.registry": {"ToolRegistry": {"dynamic_tools": copy}},
    "strands.multiagent.graph": {
        "Graph": {
            **_TEAM,
            **_each(_empty, "_resume_next_nodes _current_invocation_state"),
            "state": lambda _: GraphState(),
        },
        "GraphNode": _each(_same, "execution_status result execution_time"),
    },
    "strands.multiagent.swarm": {
        "Swarm": {
            **_TEAM,
            "_turn": _same,
            "shared_context": deepcopy,
            "state": lambda _: SwarmState(current_node=None, task=""),
        }
    },
    "strands.vended_interventions.cedar.cedar_authorization": {
        "CedarAuthorization": {"_call_counts": _empty}
    },
    "strands.vended_plugins.goal.plugin": {"GoalLoop": {"_runs": _empty}},
    "strands.vended_plugins.steering.core.handler": {
        "SteeringHandler": {"steering_context": deepcopy}
    },
}


class PerTask:
    """An attribute with a value for each task. Outside a task it is an ordinary one."""

    def __init__(self, name: str, fresh: Fresh) -> None:
        self._name = name
        self._fresh = fresh

    def __get__(self, instance: object, _: type | None = None) -> Any:
        if instance is None:
            return self
        name, shared = self._name, vars(instance)
        if name not in shared:
            raise AttributeError(name)
        if (turn := current_turn.get()) is None:
            return shared[name]
        own = turn.local(TaskCopies).of(instance)
        return own[name] if name in own else own.setdefault(name, self._fresh(shared[name]))

    def __delete__(self, instance: object) -> None:
        del vars(instance)[self._name]

    def __set__(self, instance: object, value: Any) -> None:
        turn, shared = current_turn.get(), vars(instance)
        # The first value is the constructor's.
        if turn is None or self._name not in shared:
            shared[self._name] = value
        else:
            turn.local(TaskCopies).of(instance)[self._name] = value


class TaskCopies:
    """One turn's values of those attributes, and a name for each agent that a replay gives too."""

    def __init__(self, _: Turn) -> None:
        self._values: dict[int, tuple[weakref.ref[Any], dict[str, Any]]] = {}
        self._made: Counter[str] = Counter()
        self.names: weakref.WeakKeyDictionary[Agent, str] = weakref.WeakKeyDictionary()
        self._agents: weakref.WeakValueDictionary[str, Agent] = weakref.WeakValueDictionary()
        # For shared agents that this turn has yet to touch.
        self._snapshots: dict[str, Snapshot] = {}

    def of(self, instance: object) -> dict[str, Any]:
        # By id, since graphs' nodes are equal if their names are.
        values, address = self._values, id(instance)
        if address not in values:
            gone = weakref.ref(instance, lambda _: values.pop(address, None))
            values.setdefault(address, (gone, {}))
            if isinstance(instance, Agent) and instance not in self.names:
                self._meet_shared(instance)
        return values[address][1]

    def add_made(self, agent: Agent) -> None:
        self._made[scope := current_scope.get().key] += 1
        self._add(agent, f"{scope}/made#{self._made[scope]}")

    def is_shared(self, agent: Agent) -> bool:
        self.of(agent)
        return self.names[agent].startswith("shared:")

    def restore(self, name: str, snapshot: Snapshot) -> None:
        if agent := self._agents.get(name):
            agent.load_snapshot(snapshot)
        else:
            self._snapshots[name] = snapshot

    def _meet_shared(self, agent: Agent) -> None:
        fields = vars(agent)
        tools = sorted(fields["tool_registry"].registry) if "tool_registry" in fields else []
        name = f"shared:{digest(agent.name, repr(fields['_system_prompt_content']), tools)}"
        self._add(agent, name)
        if snapshot := self._snapshots.pop(name, None):
            agent.load_snapshot(snapshot)

    def _add(self, agent: Agent, name: str) -> None:
        self.names[agent], self._agents[name] = name, agent


def construct(
    turn: Turn, init: Callable[..., None], agent: Agent, /, *args: Any, **kwargs: Any
) -> None:
    copies = turn.local(TaskCopies)
    copies.add_made(agent)
    init(*args, **kwargs)
    # What plugins did to it belongs to its start too, should a later task get this agent.
    vars(agent).update(own := copies.of(agent))
    own.clear()


def isolate_attributes(node: object) -> None:
    """A node of your own keeps its counters and the like per task, as an agent does its state."""
    for name in [*vars(node)]:
        if not hasattr(type(node), name):
            setattr(type(node), name, PerTask(name, _same))
