"""Middleware that makes each tool call a step, with what it changed in the agents' states."""

from collections.abc import Callable, Iterator
from contextlib import aclosing, contextmanager
from contextvars import ContextVar
from typing import Any, cast

from strands import Agent
from strands.interrupt import Interrupt, InterruptException
from strands.middleware import ExecuteToolContext, ToolResultEvent, TypedEvent
from strands.types.session import decode_bytes_values, encode_bytes_values

from sennit.agents.agent_tree import is_made_of_steps
from sennit.agents.context import AgentRun, Events, current_run
from sennit.agents.journal import CHANGES, StateJournal, changes_in
from sennit.agents.mcp_tools import with_key
from sennit.agents.tool_approval import denial_of
from sennit.agents.tool_replay import check_tool_exists, effect_of, step_name_parts
from sennit.engine.replay_guard import wait_until_safe
from sennit.store import transitions
from sennit.values.redaction import redact

Proceed = Callable[[ExecuteToolContext], Events]

# The journals of the agent whose tool runs and of those above it. A tool may change any of them.
_journals: ContextVar[tuple[StateJournal, ...]] = ContextVar("journals", default=())


async def tool_step(context: ExecuteToolContext, proceed: Proceed) -> Events:
    if context.tool is not None and context.tool.tool_type == "structured_output":
        # It only hands the model's stored reply to the agent, so it must run on a replay too.
        async for event in proceed(context):
            yield event
        return
    run, use = current_run.get(), context.tool_use
    name, doing = ":".join(step_name_parts(use)), f"the tool {use['name']}"
    with _journaled(run, cast(Agent, context.agent)):
        if is_made_of_steps(context.tool):
            with run.turn.scope(name, doing):
                events = await _run_its_steps(run, context, proceed)
        else:
            outcome = await run.turn.step(name, lambda: _call_tool(run, context, proceed), doing)
            events = [_apply_outcome(outcome)]
    for event in events:
        yield event


@contextmanager
def _journaled(run: AgentRun, agent: Agent) -> Iterator[None]:
    above = () if agent is run.agent else _journals.get()
    token = _journals.set((*above, run.journal(agent)))
    try:
        yield
    finally:
        _journals.reset(token)


async def _run_its_steps(
    run: AgentRun, context: ExecuteToolContext, proceed: Proceed
) -> list[TypedEvent]:
    if denial := await denial_of(run, context.tool_use):
        return [ToolResultEvent(denial)]
    events = [event async for event in proceed(context) if _ends_a_tool(event)]
    if any(isinstance(event, ToolResultEvent) for event in events):
        # In a step, so that a replay does not count it again.
        await run.turn.step("count", lambda: _count_call(run), rejoins=True)
    return events


def _ends_a_tool(event: TypedEvent) -> bool:
    return isinstance(event, ToolResultEvent) or "tool_interrupt_event" in event


async def _call_tool(
    run: AgentRun, context: ExecuteToolContext, proceed: Proceed
) -> dict[str, Any]:
    if denial := await denial_of(run, context.tool_use):
        return {"result": denial}
    effect = effect_of(run, context)
    # A direct call, `agent.tool.name()`, has a new id each time, and so is no sign of a change.
    if context.invocation_context is not None:
        await check_tool_exists(run, context)
        await wait_until_safe(run.turn, effect, sequential=run.sequential)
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


def _apply_outcome(outcome: dict[str, Any]) -> ToolResultEvent:
    """Bring the agents' states to where the step left them, and give its result."""
    if "interrupt" in outcome:
        raise InterruptException(Interrupt(**outcome["interrupt"]))
    journals = {journal.run: journal for journal in _journals.get()}
    for change in changes_in(outcome):
        # An upgrade may have removed an inner agent.
        if journal := journals.get(change.run):
            journal.catch_up(change.number)
    return ToolResultEvent(decode_bytes_values(outcome["result"]))


async def _count_call(run: AgentRun) -> None:
    """Counted at a call's end, since a tool that waits for a person starts more than once."""
    transitions.count(run.turn.record, tool_calls=1)
