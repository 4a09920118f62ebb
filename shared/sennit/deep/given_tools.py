"""A caller's tools, in the forms that Strands loads. It skips any other with a mere warning."""

import inspect
from collections.abc import Iterable
from types import ModuleType
from typing import Any

from strands import Agent, tool
from strands.tools import ToolProvider
from strands.types.tools import AgentTool

from sennit.values.errors import InputError


def read_tools(given: Iterable[Any]) -> list[Any]:
    tools: list[Any] = []
    for each in given:
        if isinstance(each, AgentTool | ToolProvider | ModuleType | str | dict):
            tools.append(each)
        elif isinstance(each, Agent):
            # Once, so that it is the same tool for all sub-agents.
            tools.append(each.as_tool())
        elif inspect.isroutine(each) and each.__name__.isidentifier():
            tools.append(tool(each))
        elif isinstance(each, Iterable):
            tools += read_tools(each)
        else:
            raise InputError(
                f"A {type(each).__name__} is among the tools, and cannot be one. "
                "Pass a function that has a name, or a Strands tool."
            )
    return tools
