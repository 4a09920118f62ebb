"""Makes each tool call a step. It runs within the agent's own middleware, next to the tool."""

from collections.abc import Callable
from contextlib import aclosing
from functools import partial
from typing import Any, cast

from strands import Agent
from strands.interrupt import Interrupt, InterruptException
from strands.middleware import ExecuteToolContext, ExecuteToolStage, ToolResultEvent, TypedEvent
from strands.types._events import ToolInterruptEvent
from strands.types.session import decode_bytes_values, encode_bytes_values

from sennit.agents.branch_input import BranchInput
from sennit.agents.branches import branch_key, mark_begin
from sennit.agents.context import Events, agent_tool_scope, current_run
from sennit.agents.mcp_tools import with_key
from sennit.agents.step_memory import StepMemory, note_use
from sennit.agents.stored_values import freeze, thaw
from sennit.agents.tool_approval import denial_of
from sennit.agents.tool_replay import check_tool_exists, effect_of, is_direct, step_name_parts
from sennit.agents.tool_search import find_tools
from sennit.engine.replay_guard import in_handler_task, wait_until_safe
from sennit.engine.scopes import current_scope
from sennit.engine.turn import Turn
from sennit.mcp_client import leases
from sennit.store import transitions
from sennit.values.redaction import redact

Proceed = Callable[[ExecuteToolContext], Events]


def invoke_stage(
    turn: Turn, invoke: Callable[..., Events], _: object, stage: Any, context: Any, terminal: Any
) -> Events:
    is_tool = stage is ExecuteToolStage
    return invoke(stage, context, partial(_tool_step, turn, terminal) if is_tool else terminal)


async def _tool_step(turn: Turn, proceed: Proceed, context: ExecuteToolContext) -> Events:
    if context.tool is not None and context.tool.tool_type == "structured_output":
        # It only hands the model's stored reply to the agent, so it must run on a replay too.
        async for event in proceed(context):
            yield event
    else:
        yield await turn.loop.run(_ToolCall(turn, context, proceed).finish)


class _ToolCall:
    def __init__(self, turn: Turn, context: ExecuteToolContext, proceed: Proceed) -> None:
        self._turn, self._context, self._proceed = turn, context, proceed
        self._agent, self._use = cast(Agent, context.agent), context.tool_use
        self._is_direct = is_direct(self._agent, self._use)
        self._given = BranchInput([], self._use["input"])
        self._has_run = False
        self._error: Exception | None = None

    async def finish(self) -> TypedEvent:
        turn, use, context = self._turn, self._use, self._context
        note_use(turn, self._agent)
        # A direct call's `invocation_state` is its arguments.
        variables: list[object] = [] if self._is_direct else [context.invocation_state]
        memory = StepMemory(turn, self._agent, variables, context.invocation_context)
        by_tool, by_id = step_name_parts(use)
        # A direct call has a new id each time, so it is found by its arguments.
        key = await branch_key(turn, by_tool, self._given) if self._is_direct else None
        work, doing = partial(self._call, memory), f"the tool {use['name']}"
        outcome = await turn.step(f"{by_tool}:{by_id}", work, doing, key=key)
        memory.replay(outcome)
        if "tools" in outcome and not self._has_run:
            await self._change_tools(**outcome["tools"])
        if "interrupt" in outcome:
            raised = [outcome["interrupt"], *outcome.get("more_interrupts", ())]
            return ToolInterruptEvent(use, [Interrupt(**each) for each in raised])
        result = decode_bytes_values(outcome["result"])
        if self._is_direct:
            result["toolUseId"] = use["toolUseId"]
        if not self._has_run and result["status"] == "success" and _is_handoff(context.tool):
            [_ async for _ in self._proceed(context)]
        return ToolResultEvent(result, exception=self._error or thaw(outcome.get("error")))

    async def _call(self, memory: StepMemory) -> dict[str, Any]:
        turn, context, scope = self._turn, self._context, current_scope.get()
        self._has_run = True
        if self._is_direct:
            mark_begin(turn, scope, self._given)
        if denial := await denial_of(turn, context):
            return {"result": denial}
        effect = effect_of(turn, context, self._is_direct)
        await check_tool_exists(turn, context)
        await wait_until_safe(turn, effect, sequential=_is_sequential())
        call = turn.begin(effect)
        await leases.keep_running(context.tool)
        tools = set(self._agent.tool_registry.registry)
        is_agent = context.tool is not None and context.tool.tool_type == "agent"
        token = agent_tool_scope.set(scope if is_agent else None)
        try:
            with memory.recording():
                outcome = await self._run(context.replace(tool=with_key(context.tool, turn.key)))
        finally:
            agent_tool_scope.reset(token)
        if not getattr(context.tool, "_preserve_context", True):
            # An agent as a tool starts afresh at each call, so its messages need not be stored.
            inner = cast(Any, context.tool).agent
            memory.used = {name: used for name, used in memory.used.items() if used is not inner}
        if "result" in outcome:
            call.succeeded = outcome["result"]["status"] == "success"
            # At its end, since a tool that waits for a person starts more than once. Format 0001
            # counted a deep agent's delegations in a step of their own.
            if scope.peek_key("count") not in turn.replay.finished:
                transitions.count(turn.record, tool_calls=1)
        now = self._agent.tool_registry.registry.keys()
        if tools != now:
            outcome["tools"] = {"added": sorted(now - tools), "removed": sorted(tools - now)}
        return outcome | memory.changes()

    async def _change_tools(self, added: list[str], removed: list[str]) -> None:
        """The tool changed its agent's tools. A parallel call may have seen that, and stored it."""
        registry = self._agent.tool_registry
        for name in registry.registry.keys() & removed:
            registry.remove(name)
        if missing := set(added) - registry.registry.keys():
            found = find_tools(self._agent)
            if lost := missing - found.keys():
                why = f"it no longer has the tool {min(lost)}, which {self._use['name']} had loaded"
                await self._turn.abort(self._turn.replay.diverged(why))
            registry.process_tools([found[name] for name in sorted(missing)])

    async def _run(self, context: ExecuteToolContext) -> dict[str, Any]:
        try:
            async with aclosing(self._proceed(context)) as events:
                async for event in events:
                    if isinstance(event, ToolResultEvent):
                        result, self._error = event.tool_result, event.exception
                    elif isinstance(event, ToolInterruptEvent):
                        first, *more = (each.to_dict() for each in event.interrupts)
                        return {"interrupt": first, "more_interrupts": more}
        except InterruptException as raised:
            return {"interrupt": raised.interrupt.to_dict()}
        for block in result["content"] if result["status"] == "error" else ():
            if "text" in block:
                block["text"] = redact(block["text"])
        error = {"error": freeze(self._error)} if self._error else {}
        return {"result": encode_bytes_values(result), **error}


def _is_sequential() -> bool:
    return run.sequential if (run := current_run.get()) else in_handler_task()


def _is_handoff(tool: object) -> bool:
    """A swarm's own tool only sets the next node in memory, so a replay must call it again."""
    return getattr(tool, "__module__", "") == "strands.multiagent.swarm"
