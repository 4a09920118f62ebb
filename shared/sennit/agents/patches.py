"""Every place at which Strands acts otherwise within a task. Importing this applies them.

They are on its classes, so they hold for an agent whenever and wherever it was made. Most of them
are private to Strands, which is why Sennit pins its minor version.
"""

from functools import partial
from types import ModuleType

from strands import Agent
from strands.hooks import HookRegistry
from strands.middleware._registry import MiddlewareRegistry
from strands.models._model_proxy import ModelProxy
from strands.multiagent import Swarm
from strands.multiagent.graph import Graph
from wrapt import register_post_import_hook

from sennit.agents import (
    invocation,
    isolation,
    model_step,
    nodes,
    refusals,
    sessions,
    tool_step,
)
from sennit.engine.patching import wrap_in_task
from sennit.mcp_client import leases

wrap_in_task(ModelProxy, "stream", model_step.stream)
wrap_in_task(ModelProxy, "structured_output", model_step.structured_output)
wrap_in_task(MiddlewareRegistry, "invoke", tool_step.invoke_stage)
wrap_in_task(Agent, "__init__", isolation.construct)
wrap_in_task(Agent, "stream_async", invocation.stream)
wrap_in_task(Agent, "structured_output_async", invocation.structured_output)
wrap_in_task(HookRegistry, "add_hook", sessions.add_hook)
for team in Graph, Swarm:
    wrap_in_task(team, "stream_async", nodes.stream_team)
    wrap_in_task(team, "_execute_node", nodes.execute_node)


def _isolate(name: str, module: ModuleType) -> None:
    for cls, attributes in isolation.PER_TASK[name].items():
        for attribute, fresh in attributes.items():
            setattr(getattr(module, cls), attribute, isolation.PerTask(attribute, fresh))


for name in isolation.PER_TASK:
    register_post_import_hook(partial(_isolate, name), name)

# These two are slow to import, and few services use them.
register_post_import_hook(
    lambda module: leases.track(module.MCPClient), "strands.tools.mcp.mcp_client"
)
register_post_import_hook(
    lambda module: wrap_in_task(module.BidiAgent, "start", refusals.refuse_bidi),
    "strands.bidi.agent.agent",
)
