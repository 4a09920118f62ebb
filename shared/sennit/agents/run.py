"""One run of a Strands agent within a task."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from weakref import WeakSet

from strands import Agent
from strands.agent import AgentResult
from strands.handlers import PrintingCallbackHandler, null_callback_handler
from strands.middleware import ExecuteToolStage, InvokeModelStage
from strands.types.agent import AgentInput
from strands.types.exceptions import (
    ContextWindowOverflowException,
    EventLoopException,
    MaxTokensReachedException,
)
from strands.types.interrupt import InterruptResponseContent

from sennit.agents import conversation
from sennit.agents.agent_tree import agent_tree, check_approve
from sennit.agents.context import AgentRun, current_run
from sennit.agents.identity import describe, find_run
from sennit.agents.model_step import model_step
from sennit.agents.tool_step import tool_step
from sennit.engine.requests import question
from sennit.store import transitions
from sennit.store.records import TaskRecord
from sennit.values.errors import ModelError, SennitError
from sennit.values.messages import Content

_with_middleware: WeakSet[Agent] = WeakSet()


async def run_agent(
    run: AgentRun,
    prompt: AgentInput,
    message: Content,
    earlier: list[TaskRecord] | None,
    history_tokens: int,
    options: dict[str, Any],
) -> AgentResult:
    """With no prompt, the agent gets the task's message."""
    turn, agent = run.turn, run.agent
    check_approve(agent, run.approve)
    run.now = describe(agent, prompt, run.say)
    run.key, run.stored = await find_run(turn, run.now, sole=run.sole)
    if earlier is not None:
        names = None if run.sole else [agent.name, (run.stored or run.now).name]
        conversation.recall(agent, names, earlier, history_tokens)
    before = [*agent.messages]
    with turn.scope("agent", key=run.key), _durable(run):
        result = await _invoke(agent, prompt or conversation.prompt_of(message), options)
        # Strands' own interrupts, from a tool or a hook, are questions to the task's owner.
        while result.stop_reason == "interrupt":
            responses: list[InterruptResponseContent] = []
            for interrupt in result.interrupts or ():
                reason = interrupt.reason or interrupt.name
                reply = await question(
                    turn, reason if isinstance(reason, str) else json.dumps(reason)
                )
                responses.append(
                    {"interruptResponse": {"interruptId": interrupt.id, "response": reply}}
                )
            result = await _invoke(agent, responses, options)
    if earlier is not None:
        transitions.remember(turn.record, agent.name, conversation.added(agent, before))
    return result


@contextmanager
def _durable(run: AgentRun) -> Iterator[None]:
    """Make steps of the calls of this agent, and of the agents that are its tools."""
    for agent in agent_tree(run.agent):
        if agent not in _with_middleware:
            _with_middleware.add(agent)
            agent.add_middleware(InvokeModelStage, model_step)
            agent.add_middleware(ExecuteToolStage, tool_step)
        if type(agent.callback_handler) is PrintingCallbackHandler:
            # Strands' default would print every caller's answer into the service's log.
            agent.callback_handler = null_callback_handler
    token = current_run.set(run)
    try:
        yield
        run.journal(run.agent).catch_up()
    finally:
        current_run.reset(token)


async def _invoke(agent: Agent, prompt: AgentInput, options: dict[str, Any]) -> AgentResult:
    try:
        try:
            return await agent.invoke_async(prompt, **options)
        except EventLoopException as wrapped:
            if isinstance(wrapped.original_exception, SennitError):
                raise wrapped.original_exception from None
            raise
    except MaxTokensReachedException:
        raise ModelError(
            "The model reached its limit on output before it finished. Ask for less, or raise "
            "the limit (ANTHROPIC_MAX_TOKENS for Anthropic, OLLAMA_CONTEXT_LENGTH for Ollama)."
        ) from None
    except ContextWindowOverflowException:
        raise ModelError(
            "The question and its tool results do not fit the model's window. Ask for less."
        ) from None
