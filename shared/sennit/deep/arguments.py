"""Checks the tools and sub-agents that a caller passes to `create_deep_agent`."""

import inspect
from collections.abc import Iterable, Mapping, Sequence
from types import ModuleType
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, SecretStr, ValidationError, field_validator
from strands import Agent, tool
from strands.models import Model, ModelRouter
from strands.tools import ToolProvider
from strands.types.tools import AgentTool
from strands.vended_tools.subagent.types import GENERALIST

from sennit.values.cards import Card
from sennit.values.errors import InputError
from sennit.values.settings import Url

SubagentArgument = Mapping[str, Any] | str | Card
Text = Annotated[str, Field(pattern=r"\S")]


class LocalSpec(BaseModel):
    """A sub-agent that runs in this process, with a context of its own."""

    model_config = ConfigDict(extra="forbid", arbitrary_types_allowed=True)

    name: Text
    description: Text
    prompt: Text
    tools: list[Any] | None = None
    model: Model | ModelRouter | str | None = None

    @field_validator("tools")
    @classmethod
    def _as_strands_tools(cls, tools: list[Any] | None) -> list[Any] | None:
        return tools and read_tools(tools)


class RemoteSpec(BaseModel):
    """An A2A agent. Its card gives whatever name or description is left out."""

    model_config = ConfigDict(extra="forbid")

    url: Url
    name: Text | None = None
    description: Text | None = None
    token: SecretStr | None = None


GENERAL = LocalSpec(
    name="general",
    description="Does any self-contained part of the job, with the same tools as you",
    prompt=GENERALIST.instructions or "",
)


def read_subagents(
    described: Sequence[SubagentArgument],
) -> tuple[list[LocalSpec], list[RemoteSpec | Card]]:
    """The local ones, of which the first is the default, and the peers."""
    read = [_read(number, each) for number, each in enumerate(described, 1)]
    refuse_duplicates("sub-agents", [each.name for each in read if each.name], "Rename one.")
    local = {each.name: each for each in (GENERAL, *read) if isinstance(each, LocalSpec)}
    return list(local.values()), [each for each in read if not isinstance(each, LocalSpec)]


def _read(number: int, described: SubagentArgument) -> LocalSpec | RemoteSpec | Card:
    if isinstance(described, Card):
        return described
    given = {"url": described} if isinstance(described, str) else described
    if not isinstance(given, Mapping):
        raise InputError(
            f"Sub-agent {number} must be a dict or a URL, not {type(given).__name__}. "
            "An agent that you have built goes in tools=."
        )
    try:
        return (RemoteSpec if "url" in given else LocalSpec).model_validate(given)
    except ValidationError as error:
        # Pydantic's own message would quote a token.
        first = error.errors()[0]
        field = "".join(f"{part}: " for part in first["loc"][:1])
        raise InputError(
            f"Sub-agent {number}: {field}{first['msg'].removeprefix('Value error, ')}. Give it a "
            "name, a description and a prompt, and perhaps tools and a model; or else a url."
        ) from None


def read_tools(given: Iterable[Any]) -> list[Any]:
    """Convert tools to the forms that Strands loads. It skips any other with a mere warning."""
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


def refuse_duplicates(what: str, names: list[str], advice: str) -> None:
    if twice := next((name for name in names if names.count(name) > 1), None):
        raise InputError(f"Two {what} are named {twice!r}. {advice}")
