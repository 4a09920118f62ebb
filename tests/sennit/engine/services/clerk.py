"""A stock Strands agent, as a user would wrap one."""

import asyncio

from probe import gate, mark
from strands import Agent, ToolContext, tool

from sennit import Service, current_task


@tool(context=True)
async def look_up(case: str, item: str, tool_context: ToolContext, pause: float = 0) -> str:
    """Look an item up."""
    await asyncio.sleep(pause)
    mark(case, item, key=current_task().key)
    tool_context.agent.state.set(item, "seen")
    return f"found {item}"


@tool(context=True)
async def hold(case: str, tool_context: ToolContext) -> str:
    """Wait for the test."""
    await gate(case, key=current_task().key)
    return f"held after {'+'.join(sorted(tool_context.agent.state.get()))}"


def build(model):
    colleague = Agent(
        model=model, name="colleague", system_prompt="colleague", tools=[look_up, hold]
    )
    return Agent(model=model, tools=[look_up, hold, colleague.as_tool()])


service = Service.from_agent(build, name="clerk", description="Looks things up")
