"""An agent that any code invokes within a task gets a scope, in which its calls are steps."""

from collections.abc import AsyncGenerator, AsyncIterator, Callable
from contextlib import aclosing, asynccontextmanager
from contextvars import ContextVar
from typing import Any

from strands import Agent
from strands.agent import AgentResult

from sennit.agents.branch_input import BranchInput
from sennit.agents.branch_subject import facts_in
from sennit.agents.branches import branch_scope, end_in_order
from sennit.agents.context import (
    AgentRun,
    agent_tool_scope,
    current_event,
    current_run,
    makes_steps,
    within,
)
from sennit.agents.journal import Journals
from sennit.agents.model_events import text_of
from sennit.agents.refusals import refuse_if_unsafe
from sennit.agents.sessions import open_session
from sennit.agents.step_memory import note_use
from sennit.agents.team_run import current_node
from sennit.engine.scopes import current_scope
from sennit.engine.turn import Turn


async def stream(
    turn: Turn,
    start: Callable[..., AsyncIterator[Any]],
    agent: Agent,
    /,
    prompt: Any = None,
    **options: Any,
) -> AsyncGenerator[Any, None]:
    async def events() -> AsyncGenerator[Any, None]:
        if makes_steps(turn):
            await open_session(turn, agent)
        if (state := options.get("invocation_state")) is not None:
            # Now, before Strands' events refer to its members too.
            turn.local(Journals).of_variables(state)
        async with aclosing(start(prompt, **options)) as stream:  # type: ignore[type-var]
            async for event in stream:
                if isinstance(event.get("result"), AgentResult) and agent.memory_manager:
                    # What it has yet to save would be lost with the task.
                    await agent.memory_manager.flush()
                yield event

    run = _run_of(turn, agent, prompt, options.get("invocation_state"))
    async with run as values, aclosing(within(events(), values)) as stream:
        async for event in stream:
            if isinstance(event.get("result"), AgentResult) and current_scope in values:
                await end_in_order(turn, values[current_scope])
            yield event


async def structured_output(
    turn: Turn, call: Callable[..., Any], agent: Agent, /, output_model: type, prompt: Any = None
) -> Any:
    async def events() -> AsyncGenerator[Any, None]:
        yield await call(output_model, prompt)

    async with _run_of(turn, agent, [output_model.__name__, prompt]) as values:
        [output] = [event async for event in within(events(), values)]
    return output


@asynccontextmanager
async def _run_of(
    turn: Turn, agent: Agent, prompt: Any, variables: dict[str, Any] | None = None
) -> AsyncIterator[dict[ContextVar[Any], Any]]:
    """Gives the values that the context variables have while the agent runs."""
    await refuse_if_unsafe(turn, agent)
    note_use(turn, agent)
    scope, run, node = current_scope.get(), current_run.get(), current_node.get()
    if scope is agent_tool_scope.get() or (run and run.agent is agent and run.key == scope.key):
        yield {}
        return
    if turn.record.began_in_format == 1:
        yield {current_run: None}
        return
    if node and node.executor is agent:
        node.team.recall(agent)
        if scope is node.scope:
            yield {current_run: AgentRun(turn, agent, scope.key), current_node: None}
            return
    async with branch_scope(turn, "invoke", _input_of(agent, prompt, variables)) as scope:
        yield {
            current_scope: scope,
            current_run: AgentRun(turn, agent, scope.key),
            current_node: None,
        }


def _input_of(agent: Agent, prompt: Any, variables: dict[str, Any] | None) -> BranchInput:
    who = [agent.name, sorted(agent.tool_registry.registry), current_event.get()]
    given = [agent.system_prompt, _without_ids(prompt)]
    if agent._session_manager:
        # On a replay, its messages and state hold what this task has since added.
        session = {"session_id": getattr(agent._session_manager, "session_id", None)}
        return BranchInput(who, given, facts_in(variables, session))
    # The record of a direct tool call has a random id, but not in its text.
    history = [text_of(message["content"]) for message in agent.messages]
    return BranchInput(who, given, facts_in(variables, agent.state.get()), history)


def _without_ids(prompt: Any) -> Any:
    """A message that was in a conversation has an id, which may be new on a replay."""
    if isinstance(prompt, list):
        return [each.get("content", each) if isinstance(each, dict) else each for each in prompt]
    return prompt
