"""How a tool call is named as a step, and when a new one might repeat a stored one."""

from functools import partial
from typing import Literal

from strands.middleware import ExecuteToolContext
from strands.types.tools import ToolUse

from sennit.agents.context import AgentRun
from sennit.agents.mcp_tools import is_mcp
from sennit.engine.effects import Effect
from sennit.engine.scopes import current_scope
from sennit.engine.step_keys import is_beside
from sennit.values.results import digest


def step_name_parts(use: ToolUse) -> tuple[str, str]:
    return f"tool:{use['name'][:64]!a}", digest(use["toolUseId"])


async def check_tool_exists(run: AgentRun, context: ExecuteToolContext) -> None:
    """Stop if an upgrade removed the tool. The model would otherwise go on without it."""
    name = context.tool_use["name"]
    if context.tool is None and run.stored and name in {*run.stored.tools} - {*run.now.tools}:
        why = f"it no longer has the tool {name}, which was to run"
        await run.turn.abort(run.turn.replay.diverged(why))


def effect_of(run: AgentRun, context: ExecuteToolContext) -> Effect:
    replay, step, (by_tool, by_id) = (
        run.turn.replay,
        current_scope.get(),
        step_name_parts(context.tool_use),
    )

    def behind() -> str | None:
        assert step.parent
        if step.parent.peek_key("model") in replay.finished:
            return "the model's stored reply, which was written without it"
        # A hook may have renamed the call. Another agent's model may give out the same ids.
        if same_call := replay.ahead(by_id, partial(is_beside, step.key)):
            return same_call
        # An agent that has no calls of its own to replay may be a stored one that has changed.
        return None if run.has_stored_calls else replay.ahead(by_tool, run.is_elsewhere)

    kind: Literal["mcp", "tool"] = "mcp" if is_mcp(context.tool) else "tool"
    function = context.tool if callable(context.tool) else None
    return Effect(kind, context.tool_use["name"], function, context.cancel_signal, behind)
