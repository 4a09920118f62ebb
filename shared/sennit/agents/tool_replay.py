"""How a tool call is named as a step, and when a new one might repeat a stored one."""

from functools import partial
from typing import Literal

from strands import Agent
from strands.middleware import ExecuteToolContext
from strands.types.tools import ToolUse

from sennit.agents.context import current_run
from sennit.agents.mcp_tools import is_mcp
from sennit.engine.effects import Effect
from sennit.engine.scopes import current_scope
from sennit.engine.step_keys import is_beside, names_of
from sennit.engine.turn import Turn
from sennit.values.results import digest


def step_name_parts(use: ToolUse) -> tuple[str, str]:
    return f"tool:{use['name'][:64]!a}", digest(use["toolUseId"])


def is_direct(agent: Agent, use: ToolUse) -> bool:
    """Whether code made this call, as with `agent.tool.name()`, and not the model."""
    paused = agent._interrupt_state.pending_tool_execution
    replies = (message for message in reversed(agent.messages) if message["role"] == "assistant")
    reply = paused.assistant_message if paused else next(replies, None)
    asked = [block["toolUse"] for block in reply["content"] if "toolUse" in block] if reply else []
    return all(each["toolUseId"] != use["toolUseId"] for each in asked)


async def check_tool_exists(turn: Turn, context: ExecuteToolContext) -> None:
    """Stop if an upgrade removed the tool. The model would otherwise go on without it."""
    name, run = context.tool_use["name"], current_run.get()
    was_ours = run and run.now and run.stored and name in {*run.stored.tools} - {*run.now.tools}
    if context.tool is None and (was_ours or _was_approved_here(turn)):
        why = f"it no longer has the tool {name}, which was to run"
        await turn.abort(turn.replay.diverged(why))


def _was_approved_here(turn: Turn) -> bool:
    here = f"{current_scope.get().key}/approval#1"
    return any(reply.place and reply.place.key == here for reply in turn.record.approvals)


def effect_of(turn: Turn, context: ExecuteToolContext, direct: bool) -> Effect:
    replay, step, run = turn.replay, current_scope.get(), current_run.get()
    by_tool, by_id = step_name_parts(context.tool_use)

    def behind() -> str | None:
        assert step.parent
        # In format 0001, a deep agent's delegation left only the steps within it.
        has_begun = any(f"{step.key}/{name}#1" in replay.finished for name in ("count", "model"))
        if direct:
            # The same call, around which an upgrade has put a step or taken one away.
            return replay.ahead(names_of(step.key)[1], lambda other: not is_beside(step.key, other))
        if has_begun or run is None:
            return None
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
