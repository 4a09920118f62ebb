"""Whether anything may yet change or withhold an agent's reply, which then must not stream."""

from functools import partial
from typing import Any

from strands import Agent
from strands.hooks import AfterInvocationEvent, AfterModelCallEvent, MessageAddedEvent
from strands.middleware import ExecuteToolStage

# Their hooks and middleware leave a reply as it is. Of any other code, that cannot be known.
_HARMLESS = (
    "sennit.agents.sessions",
    "sennit.deep.",
    "strands._context_manager.",
    "strands.agent.",
    "strands.memory.",
    "strands.models.",
    "strands.retry.",
    "strands.session.",
    "strands.vended_plugins.cost_estimator.",
)


def is_guarded(agent: Agent, model: Any) -> bool:
    hooks = [
        entry.callback
        for event in (AfterModelCallEvent, MessageAddedEvent, AfterInvocationEvent)
        for entry in agent.hooks._registered_callbacks.get(event, ())
    ]
    middleware = [
        entry.handler
        for stage, entries in agent._middleware_registry._handlers.items()
        for entry in entries
        if stage is not ExecuteToolStage and entry.phase != "input"
    ]
    methods: list[Any] = [type(agent).__call__, type(agent).invoke_async, type(agent).stream_async]
    config = model.get_config()
    has_guardrail = isinstance(config, dict) and bool(config.get("guardrail_id"))
    return has_guardrail or not all(map(_is_harmless, (*hooks, *middleware, *methods)))


def _is_harmless(code: Any) -> bool:
    code = code.func if isinstance(code, partial) else code
    return str(getattr(code, "__module__", "")).startswith(_HARMLESS)
