"""What a tool may change in memory, each kind as a dict of JSON that a journal can compare."""

import json
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from strands import Agent
from strands.agent.state import AgentState
from strands.multiagent._agent_tool_streamer import _INTERRUPTED_TURNS_KEY, _PARENT_LOOP_KEYS
from strands.types.session import decode_bytes_values, encode_bytes_values


class State(ABC):
    """A view of something that `holder` keeps."""

    # Whether a list in it may be one that code keeps beyond the task.
    may_be_shared = False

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


class Variables(State):
    """The JSON data in a dict, such as `invocation_state`, less Strands' own members."""

    may_be_shared = True

    def now(self) -> dict[str, Any]:
        copied = {}
        for key, value in self._items():
            if isinstance(key, str) and (key not in _PARENT_LOOP_KEYS or key == "request_state"):
                with suppress(TypeError, ValueError):
                    if (copy := json.loads(json.dumps(value))) == value:
                        copied[key] = copy
        return copied

    def set(self, key: str, value: Any) -> None:
        # In place, since the code that passed a list or a dict may read it afterwards.
        held = dict(self._items()).get(key)
        if isinstance(held, list) and isinstance(value, list):
            held[:] = value
        elif isinstance(held, dict) and isinstance(value, dict):
            held.clear()
            held.update(value)
        else:
            self._assign(key, value)

    def delete(self, key: str) -> None:
        self.holder.pop(key, None)

    def _items(self) -> list[tuple[Any, Any]]:
        return [*self.holder.items()]

    def _assign(self, key: str, value: Any) -> None:
        self.holder[key] = value


class Attributes(Variables):
    """The JSON data in the attributes of a graph's node, such as a count of its visits."""

    def delete(self, key: str) -> None:
        """It has become some other object, which only the node's own code can make."""

    def _items(self) -> list[tuple[Any, Any]]:
        return [(name, getattr(self.holder, name)) for name in [*vars(self.holder)]]

    def _assign(self, key: str, value: Any) -> None:
        setattr(self.holder, key, value)


class AgentLoop(State):
    """What steers an agent's loop: its messages and instructions, a cancel, a paused sub-agent."""

    def __init__(self, holder: Agent) -> None:
        super().__init__(holder)
        self._messages: tuple[list[Any], Any] = [], []

    def now(self) -> dict[str, Any]:
        agent = self.holder
        if agent.messages != self._messages[0]:
            self._messages = [*agent.messages], encode_bytes_values(agent.messages)
        paused = agent._interrupt_state.context.get(_INTERRUPTED_TURNS_KEY, {})
        return {
            "messages": self._messages[1],
            "instructions": agent.system_prompt_content,
            "cancel": [agent._deferred_cancel, agent.cancel_signal.is_set(), agent._cancel_message],
            "paused": encode_bytes_values(paused),
        }

    def set(self, key: str, value: Any) -> None:
        agent, value = self.holder, decode_bytes_values(value)
        if key == "messages":
            agent.messages[:] = value
        elif key == "instructions":
            agent.system_prompt = value
        elif key == "paused":
            agent._interrupt_state.context[_INTERRUPTED_TURNS_KEY] = value
        elif value[0] or value[1]:
            agent.cancel(message=value[2], after_current_tools=not value[1])

    def delete(self, key: str) -> None:
        raise KeyError(key)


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
