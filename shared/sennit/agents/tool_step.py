"""Middleware that makes each tool call a step, with what it changed in the agents' states."""

import json
from collections.abc import Callable, Iterator
from contextlib import aclosing, contextmanager
from contextvars import ContextVar
from functools import partial
from typing import Any, Literal, cast

from strands import Agent
from strands.interrupt import Interrupt, InterruptException
from strands.middleware import ExecuteToolContext, ToolResultEvent, TypedEvent
from strands.types.session import decode_bytes_values, encode_bytes_values
from strands.types.tools import ToolResult, ToolUse

from sennit.agents.family import is_made_of_steps
from sennit.agents.journal import CHANGES, Journal, changes_in
from sennit.agents.mcp_tools import is_mcp, with_key
from sennit.agents.steps import Events, Run, current_run
from sennit.redaction import redact
from sennit.results import digest
from sennit.tasks.effects import Effect
from sennit.tasks.replay import is_beside
from sennit.tasks.replay_guard import wait_until_safe
from sennit.tasks.requests import approval
from sennit.tasks.turn import passage

Proceed = Callable[[ExecuteToolContext], Events]

# Of the agent whose tool runs, and of those above it: a tool may change the state of any.
_journals: ContextVar[tuple[Journal, ...]] = ContextVar("journals", default=())


async def tool_step(context: ExecuteToolContext, proceed: Proceed) -> Events:
    if context.tool is not None and context.tool.tool_type == "structured_output":
        # It only hands the model's stored reply to the agent, so it must run on a replay too.
        async for event in proceed(context):
            yield event
        return
    run, use = current_run.get(), context.tool_use
    name, doing = ":".join(_name_parts(use)), f"the tool {use['name']}"
    with _journaled(run, cast(Agent, context.agent)):
        if is_made_of_steps(context.tool):
            with run.turn.scope(name, doing):
                events = await _run_its_steps(run, context, proceed)
        else:
            outcome = await run.turn.step(name, lambda: _call_tool(run, context, proceed), doing)
            events = [_taken_up(outcome)]
    for event in events:
        yield event


def _name_parts(use: ToolUse) -> tuple[str, str]:
    return f"tool:{use['name'][:64]!a}", digest(use["toolUseId"])


@contextmanager
def _journaled(run: Run, agent: Agent) -> Iterator[None]:
    above = () if agent is run.agent else _journals.get()
    token = _journals.set((*above, run.journal(agent)))
    try:
        yield
    finally:
        _journals.reset(token)


async def _run_its_steps(
    run: Run, context: ExecuteToolContext, proceed: Proceed
) -> list[TypedEvent]:
    if refusal := await _refusal(run, context.tool_use):
        return [ToolResultEvent(refusal)]
    events = [event async for event in proceed(context) if _ends_a_tool(event)]
    if any(isinstance(event, ToolResultEvent) for event in events):
        # In a step, so that a replay does not count it again.
        await run.turn.step("count", lambda: _count_call(run), rejoins=True)
    return events


def _ends_a_tool(event: TypedEvent) -> bool:
    return isinstance(event, ToolResultEvent) or "tool_interrupt_event" in event


async def _call_tool(run: Run, context: ExecuteToolContext, proceed: Proceed) -> dict[str, Any]:
    if refusal := await _refusal(run, context.tool_use):
        return {"result": refusal}
    effect = _effect(run, context)
    # A direct call, `agent.tool.name()`, has a new id each time, and so is no sign of a change.
    if context.invocation_context is not None:
        await _check_tool(run, context)
        await wait_until_safe(run.turn, effect, in_line=run.in_line)
    call = run.turn.begin(effect)
    context = context.replace(tool=with_key(context.tool, run.turn.key))
    for journal in _journals.get():
        # A parallel branch may not yet have replayed changes that this call must see.
        journal.catch_up()
    before = {journal: journal.now() for journal in _journals.get()}
    async with aclosing(proceed(context)) as events:
        async for event in events:
            if isinstance(event, ToolResultEvent):
                result = event.tool_result
            elif raised := event.get("tool_interrupt_event"):
                return {"interrupt": raised["interrupts"][0].to_dict()}
    await _count_call(run)
    call.succeeded = result["status"] == "success"
    for block in result["content"] if result["status"] == "error" else ():
        if "text" in block:
            block["text"] = redact(block["text"])
    changes = [change for journal, state in before.items() if (change := journal.since(state))]
    return {"result": encode_bytes_values(result), CHANGES: changes}


async def _check_tool(run: Run, context: ExecuteToolContext) -> None:
    """The model would be told that the tool is unknown, and go on as if nothing were wrong."""
    name = context.tool_use["name"]
    if context.tool is None and run.stored and name in {*run.stored.tools} - {*run.now.tools}:
        why = f"it no longer has the tool {name}, which was to run"
        await run.turn.abort(run.turn.replay.diverged(why))


def _effect(run: Run, context: ExecuteToolContext) -> Effect:
    replay, step, (by_tool, by_id) = run.turn.replay, passage.get(), _name_parts(context.tool_use)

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


def _taken_up(outcome: dict[str, Any]) -> ToolResultEvent:
    """A step's result, once the states are as the step left them."""
    if "interrupt" in outcome:
        raise InterruptException(Interrupt(**outcome["interrupt"]))
    journals = {journal.run: journal for journal in _journals.get()}
    for change in changes_in(outcome):
        # An upgrade may have removed an inner agent.
        if journal := journals.get(change.run):
            journal.catch_up(change.number)
    return ToolResultEvent(decode_bytes_values(outcome["result"]))


async def _count_call(run: Run) -> None:
    """At a call's end, since a tool that waits for a person starts more than once."""
    run.turn.record.hop.tool_calls += 1


async def _refusal(run: Run, use: ToolUse) -> ToolResult | None:
    """Wait for an approver, if the tool needs one. None if the call may go ahead."""
    if use["name"] not in run.approve and not _was_decided(run, use["name"]):
        return None
    arguments = use["input"] if isinstance(use["input"], dict) else {"input": use["input"]}
    decision = await approval(
        run.turn,
        f"{run.turn.record.hop.agent} wants to run {use['name']} with {json.dumps(arguments)}",
        ("approve", "deny"),
        use["name"],
        arguments,
        covers="tool",
    )
    if decision.text == "approve":
        return None
    text = "A person denied this call, so it was not run. Do not try it again; tell the user."
    return {"toolUseId": use["toolUseId"], "status": "error", "content": [{"text": text}]}


def _was_decided(run: Run, tool: str) -> bool:
    """Whatever `approve=` says by now: this very call was put to a person, or the tool denied."""
    record, here = run.turn.record, passage.get().peek_key("approval")
    for reply in record.approvals:
        request, place = reply.decision.request, reply.place
        by_agent = place.covers == "tool" if place else request.choices == ["approve", "deny"]
        binds = reply.decision.text != "approve" or (place is not None and place.key == here)
        if by_agent and binds and (request.agent, request.tool) == (record.hop.agent, tool):
            return True
    return False
