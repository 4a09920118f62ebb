"""The agents and tools that work for an agent."""

from collections.abc import Iterator, Sequence

from strands import Agent
from strands.types.tools import AgentTool

from sennit.values.errors import BrokenError

_MARK = "_sennit_made_of_steps"


def made_of_steps(tool: AgentTool) -> AgentTool:
    """Mark a tool that works in steps of its own. A replay runs it again, to count their cost."""
    setattr(tool, _MARK, True)
    return tool


def is_made_of_steps(tool: AgentTool | None) -> bool:
    return hasattr(tool, _MARK)


class DelegatingAgent(Agent):
    """An agent that builds sub-agents as it needs them, and passes its middleware on to them."""

    subagent_tools: Sequence[AgentTool] = ()


def agent_tree(agent: Agent) -> Iterator[Agent]:
    """This agent, and those that are its tools."""
    yield agent
    for tool in tools_of(agent):
        # Strands' class for an agent as a tool is private.
        if isinstance(inner := getattr(tool, "agent", None), Agent):
            yield from agent_tree(inner)


def tools_of(agent: Agent) -> list[AgentTool]:
    lent = agent.subagent_tools if isinstance(agent, DelegatingAgent) else ()
    return [*agent.tool_registry.registry.values(), *lent]


def tool_names(agent: Agent) -> set[str]:
    return {tool.tool_name for member in agent_tree(agent) for tool in tools_of(member)}


def check_approve(agent: Agent, approve: Sequence[str]) -> None:
    """A typo there would let the tool run with no approval at all."""
    if unknown := set(approve) - (tools := tool_names(agent)):
        raise BrokenError(
            f"approve= names {', '.join(sorted(unknown))}, but the agent's tools are: "
            f"{', '.join(sorted(tools)) or 'none'}."
        )
