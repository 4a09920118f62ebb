"""The attributes of Strands' objects that a run changes. Each task has its own values of them."""

import threading
from collections.abc import Callable
from copy import copy, deepcopy
from typing import Any

from strands.handlers import PrintingCallbackHandler, null_callback_handler
from strands.multiagent.graph import GraphState
from strands.multiagent.swarm import SwarmState

Fresh = Callable[[Any], Any]


def same(value: Any) -> Any:
    return value


def _empty(value: Any) -> Any:
    return type(value)()


def _quiet(handler: Any) -> Any:
    # Strands' default would print every caller's answer into the service's log.
    return null_callback_handler if type(handler) is PrintingCallbackHandler else handler


def _each(fresh: Fresh, names: str) -> dict[str, Fresh]:
    return dict.fromkeys(names.split(), fresh)


# What Strands resets an agent to. It only reads them.
_START = _each(same, "_initial_messages _initial_state _initial_system_prompt _initial_model_state")
_TEAM = {
    "_interrupt_state": _empty,
    **_each(same, "_current_invocation_context _invocation_start_time _resume_from_session"),
}

# By module and class: each attribute, and how a task's first value of it is made.
ATTRIBUTES: dict[str, dict[str, dict[str, Fresh]]] = {
    "strands.agent.agent": {
        "Agent": {
            **_each(deepcopy, "messages state _system_prompt_content _interrupt_state"),
            **_each(deepcopy, "_model_state"),
            **_each(_empty, "event_loop_metrics _cancel_signal"),
            **_each(same, "_external_cancel_signal _deferred_cancel _cancel_message"),
            **_each(same, "_invoking_depth _direct_tool_calls trace_span"),
            **_each(same, "_checkpoint _checkpoint_cycle_index _checkpoint_resume_position"),
            # Summarising swaps these two for the length of a call.
            **_each(same, "tool_registry _default_structured_output_model"),
            "_concurrency": lambda controller: type(controller)(controller.mode),
            "callback_handler": _quiet,
        }
    },
    "strands.agent._agent_as_tool": {
        "_AgentAsTool": {**_START, "_lock": lambda _: threading.Lock()}
    },
    "strands.agent._agent_delegation": {"AgentDelegation": {"_state": _empty}},
    "strands.agent.conversation_manager": {
        "ConversationManager": {"removed_message_count": same},
        "SlidingWindowConversationManager": _each(same, "_pin_first_applied _model_call_count"),
        "SummarizingConversationManager": {
            **_each(same, "_pin_first_applied _summary_message"),
            **_each(same, "_truncation_budget _overflowed_range_fingerprint"),
        },
    },
    "strands.tools.registry": {"ToolRegistry": _each(copy, "registry dynamic_tools")},
    "strands.memory.extraction.coordinator": {
        "ExtractionCoordinator": {
            **_each(_empty, "_pending _chains _background"),
            **_each(copy, "_next_seq _marks"),
        }
    },
    "strands.multiagent.graph": {
        "Graph": {
            **_TEAM,
            **_each(_empty, "_resume_next_nodes _current_invocation_state"),
            "state": lambda _: GraphState(),
        },
        "GraphNode": _START | _each(same, "execution_status result execution_time"),
    },
    "strands.multiagent.swarm": {
        "SwarmNode": _START,
        "Swarm": {
            **_TEAM,
            "_turn": same,
            "shared_context": deepcopy,
            "state": lambda _: SwarmState(current_node=None, task=""),
        },
    },
    "strands.vended_interventions.cedar.cedar_authorization": {
        "CedarAuthorization": {"_call_counts": _empty}
    },
    "strands.vended_plugins.goal.plugin": {"GoalLoop": {"_runs": _empty}},
    "strands.vended_plugins.steering.core.handler": {
        "SteeringHandler": {"steering_context": deepcopy}
    },
}
