"""Every place at which Strands acts otherwise within a task. Importing this applies them.

They are on its classes, so they hold for an agent whenever and wherever it was made. Most of them
are private to Strands, which is why Sennit pins its minor version.
"""

from collections.abc import Callable
from functools import partial
from types import ModuleType
from typing import Any

from strands import Agent
from strands.agent._agent_as_tool import _AgentAsTool
from strands.hooks import HookRegistry
from strands.memory.extraction.coordinator import ExtractionCoordinator
from strands.middleware._registry import MiddlewareRegistry
from strands.models._model_proxy import ModelProxy
from strands.multiagent import Swarm
from strands.multiagent.graph import Graph, GraphNode
from strands.multiagent.swarm import SwarmNode
from wrapt import register_post_import_hook

from sennit.agents import (
    goal_step,
    hook_attributes,
    hook_step,
    invocation,
    isolation,
    memory_step,
    model_step,
    nodes,
    per_task,
    refusals,
    sessions,
    tool_step,
)
from sennit.agents.archive import StableIds
from sennit.agents.context import makes_steps
from sennit.engine.patching import wrap_in_task
from sennit.engine.turn import Turn
from sennit.mcp_client import leases


def _steps(wrapper: Callable[..., Any]) -> Callable[..., Any]:
    def call(turn: Turn, original: Any, owner: object, /, *args: Any, **kwargs: Any) -> Any:
        if makes_steps(turn):
            return wrapper(turn, original, owner, *args, **kwargs)
        return original(*args, **kwargs)

    return call


wrap_in_task(ModelProxy, "stream", _steps(model_step.stream))
wrap_in_task(ModelProxy, "structured_output", _steps(model_step.structured_output))
wrap_in_task(MiddlewareRegistry, "invoke", _steps(tool_step.invoke_stage))
wrap_in_task(ExtractionCoordinator, "_write", _steps(memory_step.write))
wrap_in_task(Agent, "stream_async", invocation.stream)
wrap_in_task(Agent, "structured_output_async", invocation.structured_output)
wrap_in_task(HookRegistry, "add_hook", sessions.add_hook)
wrap_in_task(HookRegistry, "get_callbacks_for", hook_attributes.callbacks_for)
wrap_in_task(HookRegistry, "invoke_callbacks_async", hook_step.name_event)
for team in Graph, Swarm:
    wrap_in_task(team, "stream_async", nodes.stream_team)
    wrap_in_task(team, "_execute_node", nodes.execute_node)

for name in "strands.types.content", "strands._context_manager.archive":
    register_post_import_hook(lambda module: setattr(module, "uuid", StableIds), name)

isolation.follow_construction()
wrap_in_task(_AgentAsTool, "__init__", isolation.capture_start)
for node in GraphNode, SwarmNode:
    wrap_in_task(node, "__post_init__", isolation.capture_start)


def _isolate(name: str, module: ModuleType) -> None:
    for cls, attributes in per_task.ATTRIBUTES[name].items():
        for attribute, fresh in attributes.items():
            setattr(getattr(module, cls), attribute, isolation.PerTask(attribute, fresh))


for name in per_task.ATTRIBUTES:
    register_post_import_hook(partial(_isolate, name), name)

# These are slow to import, or few services use them.
register_post_import_hook(goal_step.track, "strands.vended_plugins.goal.plugin")
register_post_import_hook(
    lambda module: wrap_in_task(module.AnthropicModel, "_compact", _steps(model_step.compact)),
    "strands.models.anthropic",
)
register_post_import_hook(
    lambda module: leases.track(module.MCPClient), "strands.tools.mcp.mcp_client"
)
register_post_import_hook(
    lambda module: wrap_in_task(module.BidiAgent, "start", refusals.refuse_bidi),
    "strands.bidi.agent.agent",
)
