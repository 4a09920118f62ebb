"""The sub-agents that a caller describes, checked."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, SecretStr, ValidationError, field_validator
from strands.models import Model, ModelRouter
from strands.vended_tools.subagent.types import GENERALIST

from sennit.deep.given_tools import read_tools
from sennit.values.cards import Card
from sennit.values.errors import InputError
from sennit.values.settings import Url

Described = Mapping[str, Any] | str | Card
Text = Annotated[str, Field(pattern=r"\S")]


class Local(BaseModel):
    """Runs in this process, with a context of its own."""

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


class Remote(BaseModel):
    """An A2A agent. Its card gives whatever name or description is left out."""

    model_config = ConfigDict(extra="forbid")

    url: Url
    name: Text | None = None
    description: Text | None = None
    token: SecretStr | None = None


GENERAL = Local(
    name="general",
    description="Does any self-contained part of the job, with the same tools as you",
    prompt=GENERALIST.instructions or "",
)


def read_subagents(described: Sequence[Described]) -> tuple[list[Local], list[Remote | Card]]:
    """The local ones, of which the first is the default, and the peers."""
    read = [_read(number, each) for number, each in enumerate(described, 1)]
    names = [each.name for each in read if each.name]
    if twice := next((name for name in names if names.count(name) > 1), None):
        raise InputError(f"Two sub-agents are named {twice!r}. Rename one.")
    local = {each.name: each for each in (GENERAL, *read) if isinstance(each, Local)}
    return list(local.values()), [each for each in read if not isinstance(each, Local)]


def _read(number: int, described: Described) -> Local | Remote | Card:
    if isinstance(described, Card):
        return described
    given = {"url": described} if isinstance(described, str) else described
    if not isinstance(given, Mapping):
        raise InputError(
            f"Sub-agent {number} must be a dict or a URL, not {type(given).__name__}. "
            "An agent that you have built goes in tools=."
        )
    try:
        return (Remote if "url" in given else Local).model_validate(given)
    except ValidationError as error:
        # Pydantic's own message would quote a token.
        first = error.errors()[0]
        field = "".join(f"{part}: " for part in first["loc"][:1])
        raise InputError(
            f"Sub-agent {number}: {field}{first['msg'].removeprefix('Value error, ')}. Give it a "
            "name, a description and a prompt, and perhaps tools and a model; or else a url."
        ) from None
