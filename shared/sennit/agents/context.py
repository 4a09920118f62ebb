"""What the steps of one agent's run share."""

from collections.abc import AsyncGenerator, AsyncIterator, Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeVar, cast

from strands import Agent
from strands.middleware import TypedEvent
from strands.types.content import Message

from sennit.agents.answer_stream import Screen
from sennit.agents.identity import AgentDescription
from sennit.engine.replay_guard import in_handler_task
from sennit.engine.scopes import StepScope
from sennit.engine.turn import Turn

T = TypeVar("T")

Events = AsyncGenerator[TypedEvent, None]


@dataclass
class AgentRun:
    """One invocation of an agent, by `task.run` or by any other code."""

    turn: Turn
    agent: Agent
    key: str
    # Whether its text is the task's answer.
    say: bool = False
    screen: Screen | None = None
    # For `task.run`: the agent as it is, and as the stored steps last describe it.
    now: AgentDescription | None = None
    stored: AgentDescription | None = None
    sequential: bool = field(default_factory=in_handler_task)
    # The last reply that went into the answer.
    said: Message | None = None

    def is_elsewhere(self, key: str) -> bool:
        return not key.startswith(f"{self.key}/")

    @cached_property
    def has_stored_calls(self) -> bool:
        return any(key.startswith(f"{self.key}/tool:") for key in self.turn.replay.finished)


# That of `task.run`, which holds for all that it starts, at any depth.
current_retry_s: ContextVar[float | None] = ContextVar("retry_s", default=None)
current_run: ContextVar[AgentRun | None] = ContextVar("run", default=None)
# What the hook under way is about, such as one of several tool calls.
current_event: ContextVar[str] = ContextVar("event", default="")
# The scope of a tool that is an agent. That agent needs no scope of its own.
agent_tool_scope: ContextVar[StepScope | None] = ContextVar("agent_tool_scope", default=None)


@contextmanager
def setting(variable: ContextVar[T], value: T) -> Iterator[None]:
    token = variable.set(value)
    try:
        yield
    finally:
        variable.reset(token)


async def within(
    events: AsyncIterator[T], values: Mapping[ContextVar[Any], Any]
) -> AsyncGenerator[T, None]:
    """Pass `events` on. The variables are set while they are made, and not for their reader."""

    async def with_values(call: Callable[[], Any]) -> Any:
        tokens = [variable.set(value) for variable, value in values.items()]
        try:
            return await call()
        finally:
            for token in tokens:
                token.var.reset(token)

    try:
        while (event := await with_values(lambda: anext(events, _END))) is not _END:
            yield event
    finally:
        await with_values(cast(AsyncGenerator[T, None], events).aclose)


_END: Any = object()


def makes_steps(turn: Turn) -> bool:
    """A task from format 0001 has stored steps only for `task.run`, and must find them again."""
    return turn.record.began_in_format > 1 or current_run.get() is not None
