"""What a tool may change in memory, each kind as a dict of JSON that a journal can compare."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from copy import deepcopy
from difflib import SequenceMatcher
from typing import Any, cast

from strands import Agent
from strands.agent.state import AgentState
from strands.multiagent._agent_tool_streamer import _INTERRUPTED_TURNS_KEY
from strands.types.content import Message, Messages
from strands.types.session import decode_bytes_values, encode_bytes_values


class State(ABC):
    """A view of something that `holder` keeps."""

    def __init__(self, holder: Any) -> None:
        self.holder = holder

    @abstractmethod
    def now(self) -> dict[str, Any]:
        """A copy, to read only."""

    @abstractmethod
    def set(self, key: str, value: Any) -> None: ...

    @abstractmethod
    def delete(self, key: str) -> None: ...

    def get(self, key: str) -> Any:
        return self.now().get(key)

    def before_step(self) -> dict[str, Any]:
        return self.now()


class AgentsState(State):
    """`agent.state`, less any part that belongs to another agent."""

    def __init__(self, holder: Agent) -> None:
        super().__init__(holder)
        self._cached = CachedState(self._own)

    def now(self) -> dict[str, Any]:
        return self._cached()

    def get(self, key: str) -> Any:
        return self._own().get(key)

    def set(self, key: str, value: Any) -> None:
        self._own().set(key, value)

    def delete(self, key: str) -> None:
        self._own().delete(key)

    def _own(self) -> AgentState:
        # A deep agent's sub-agent keeps most of its state in its lead's.
        own: AgentState = getattr(self.holder.state, "own", self.holder.state)
        return own


class AgentLoop(State):
    """What steers an agent's loop: its messages and instructions, a cancel, a paused sub-agent."""

    def __init__(self, holder: Agent) -> None:
        super().__init__(holder)
        # By each message's id: a copy, which shows an edit in place, and its JSON.
        self._copies: dict[int, tuple[Message, Any]] = {}

    def now(self) -> dict[str, Any]:
        agent = self.holder
        self._copies = {id(message): self._copy_of(message) for message in agent.messages}
        paused = agent._interrupt_state.context.get(_INTERRUPTED_TURNS_KEY, {})
        return {
            "messages": [self._copies[id(message)][1] for message in agent.messages],
            "instructions": agent.system_prompt_content,
            "cancel": [agent._deferred_cancel, agent.cancel_signal.is_set(), agent._cancel_message],
            "paused": encode_bytes_values(paused),
        }

    def set(self, key: str, value: Any) -> None:
        agent, value = self.holder, decode_bytes_values(value)
        if key == "messages":
            agent.messages[:] = _reusing(agent.messages, value)
        elif key == "instructions":
            agent.system_prompt = value
        elif key == "paused":
            agent._interrupt_state.context[_INTERRUPTED_TURNS_KEY] = value
        elif value[0] or value[1]:
            agent.cancel(message=value[2], after_current_tools=not value[1])

    def delete(self, key: str) -> None:
        raise KeyError(key)

    def _copy_of(self, message: Message) -> tuple[Message, Any]:
        known = self._copies.get(id(message))
        if known and known[0] == message:
            return known
        return deepcopy(message), encode_bytes_values(message)


def _reusing(held: Messages, wanted: Messages) -> Messages:
    """Messages that are kept or edited stay the same objects, by which a run tells its own."""
    old, new = ([repr((each["role"], each["content"])) for each in side] for side in (held, wanted))
    messages = [*wanted]
    for _, start, end, new_start, new_end in SequenceMatcher(None, old, new, False).get_opcodes():
        if end - start == new_end - new_start:
            messages[new_start:new_end] = held[start:end]
    for message, now in zip(messages, wanted, strict=True):
        if message is not now:
            cast(dict[str, Any], message).clear()
            message.update(now)
    return messages


class CachedState:
    """Strands copies a state at every read. This gives one copy, to read only, until it changes."""

    def __init__(self, state: Callable[[], AgentState]) -> None:
        # Looked up each time, since restoring a session replaces the state object.
        self._state = state
        self._last: tuple[object, dict[str, Any]] = None, {}

    def __call__(self) -> dict[str, Any]:
        state, last = self._state(), self._last
        # Private, but Strands has no public sign of a change. Without it, a search of 1,000
        # virtual files would copy them all for each one, at 1 ms a copy.
        if (version := (state, state._get_version())) != last[0]:
            last = self._last = version, state.get()
        return last[1]
