"""One run of a Strands agent within a task."""

import json
from typing import Any

from strands import Agent
from strands.agent import AgentResult
from strands.types.agent import AgentInput
from strands.types.exceptions import (
    ContextWindowOverflowException,
    EventLoopException,
    MaxTokensReachedException,
)
from strands.types.interrupt import InterruptResponseContent

from sennit.agents import conversation
from sennit.agents.steps import Run, make_durable
from sennit.errors import ModelError, SennitError
from sennit.store.records import TaskRecord


async def run_agent(
    run: Run,
    prompt: AgentInput,
    earlier: list[TaskRecord] | None,
    history_tokens: int,
    options: dict[str, Any],
) -> AgentResult:
    task, turn, agent = run.task, run.turn, run.agent
    if earlier is not None:
        conversation.recall(agent, earlier, history_tokens)
    before = [*agent.messages]
    with turn.scope(f"agent:{agent.name}"), make_durable(run):
        result = await _invoke(agent, prompt or conversation.prompt_of(task), options)
        # Strands' own interrupts, from a tool or a hook, are questions to the task's owner.
        while result.stop_reason == "interrupt":
            responses: list[InterruptResponseContent] = []
            for interrupt in result.interrupts or ():
                reason = interrupt.reason or interrupt.name
                reply = await task.ask(reason if isinstance(reason, str) else json.dumps(reason))
                responses.append(
                    {"interruptResponse": {"interruptId": interrupt.id, "response": reply}}
                )
            result = await _invoke(agent, responses, options)
    if earlier is not None:
        turn.record.remembered[agent.name] = conversation.added(agent, before)
    return result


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
            "the limit (ANTHROPIC_MAX_TOKENS for Anthropic)."
        ) from None
    except ContextWindowOverflowException:
        raise ModelError(
            "The question and its tool results do not fit the model's window. Ask for less."
        ) from None
