"""A running sub-agent."""

from collections.abc import AsyncGenerator
from contextlib import aclosing
from typing import Any, cast

from strands import Agent
from strands.agent.state import AgentState
from strands.types.agent import AgentInput

from sennit.agents.state import SharedState
from sennit.deep.out_of_budget import OUT_OF_BUDGET, subagent_report


class SubAgent(Agent):
    """Has its own messages and plan, and shares the rest of the deep agent's state."""

    def __init__(self, lead: Agent, depth: int, **options: Any) -> None:
        self._lead = lead
        self.depth = depth
        super().__init__(**options)

    @property
    def state(self) -> AgentState:
        return self._shared_state

    @state.setter
    def state(self, own: AgentState) -> None:
        # Strands sets it again when it resumes a sub-agent that was interrupted.
        self._shared_state = SharedState(own, self._lead)

    async def stream_async(
        self, prompt: AgentInput = None, **options: Any
    ) -> AsyncGenerator[Any, None]:
        events = super().stream_async(prompt, **options)
        async with aclosing(cast(AsyncGenerator[Any, None], events)) as stream:
            async for event in stream:
                if (result := event.get("result")) and result.stop_reason in OUT_OF_BUDGET:
                    # Strands passes on nothing from a child that ends at a limit.
                    text = subagent_report(self.name, self.state.get("todos") or [], self.messages)
                    result.stop_reason = "end_turn"
                    result.message = {"role": "assistant", "content": [{"text": text}]}
                yield event
