"""How a service declares itself. Light to import: the CLI reads every declaration."""

from __future__ import annotations

import re
from collections.abc import Awaitable, Callable, Collection, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import TYPE_CHECKING, Any
from zlib import crc32

from sennit.errors import InputError

if TYPE_CHECKING:
    from pathlib import Path

    from mcp.server.mcpserver import MCPServer
    from strands import Agent
    from strands.models import Model

    from sennit.tasks.task import Task

Handler = Callable[["Task"], Awaitable[str | None]]

# The one service whose key vouches for people and their decisions.
GATEWAY = "hr-gateway"
# A name becomes a folder, a database schema, a variable's prefix and a host name.
NAME = re.compile(r"[a-z]([a-z0-9-]{0,38}[a-z0-9])?")


@dataclass(frozen=True)
class Skill:
    """One thing that an agent does, as its card tells callers."""

    name: str
    description: str
    tags: Sequence[str] = ()
    examples: Sequence[str] = ()
    # The media types of the files that it works on. The gateway routes files by them.
    input_modes: Sequence[str] = ()

    def __post_init__(self) -> None:
        _check_lists(str, tags=self.tags, examples=self.examples, input_modes=self.input_modes)


@dataclass(frozen=True)
class Card:
    """What a peer says of itself."""

    name: str
    description: str
    skills: Sequence[Skill]

    @property
    def tool_name(self) -> str:
        """Names this agent as a tool, in characters that every provider and MCP client takes."""
        plain = re.sub(r"[^a-z0-9]", "_", self.name.lower())[:40]
        # Two names that differ only in what was replaced must not become one tool.
        mark = "" if NAME.fullmatch(self.name) else f"_{crc32(self.name.encode()):08x}"
        return f"ask_{plain}{mark}"

    @property
    def tool_description(self) -> str:
        """Tells a model what this agent is for, briefly enough to leave room for the others."""
        lines = [f"{self.name}: {self.description[:400]}"]
        for skill in self.skills:
            example = f' Example: "{skill.examples[0]}"' if skill.examples else ""
            lines.append(f"- {skill.name}: {skill.description}{example}"[:300])
        return "\n".join(lines)[:1024]


@dataclass(frozen=True)
class AgentHandler:
    """The handler of a service that was made from an agent."""

    build: Callable[[Model], Agent]
    approve: Sequence[str]

    async def __call__(self, task: Task) -> None:
        await task.run(self.build(task.model), approve=self.approve)


@dataclass(frozen=True)
class Service:
    """An agent (with a `handler`), an MCP server (with `mcp`), or both.

    `handler`, `mcp` and `check` also take a `"module:name"` string, so that declaring a service
    imports nothing that only running it needs.
    """

    name: str
    _: KW_ONLY
    description: str
    handler: Handler | str | None = None
    mcp: Callable[[], MCPServer] | str | None = None
    skills: Sequence[Skill] = ()
    needs: Sequence[str] = ()
    role: str | None = None
    # Called by other agents only: the gateway of `sennit up` is not told of it.
    internal: bool = False
    version: str = "1.0.0"
    # Its own SENNIT_ variables, so that a misspelling of one stops the start.
    variables: Sequence[str] = ()
    port_offset: int | None = None
    # For `sennit doctor`: returns lines to show, or raises a SennitError.
    check: Callable[[], Sequence[str]] | str | None = None
    # The gateway's, for `sennit ask`: the names of the agents worth starting for a question.
    shortlist: Callable[[str, Sequence[Card]], Sequence[str]] | str | None = None
    # A folder of ES modules that show this agent's results in the console.
    console: Path | None = None

    def __post_init__(self) -> None:
        check_name(self.name)
        if self.handler is None and self.mcp is None:
            raise InputError(f"Service {self.name!r} does nothing. Give it a handler= or an mcp=.")
        _check_lists(Skill, skills=self.skills)
        _check_lists(str, needs=self.needs, variables=self.variables)

    @property
    def folder(self) -> Path:
        """Where in SENNIT_HOME it may keep files of its own, such as a cache. It may not exist."""
        from sennit.settings import load_settings

        return load_settings().home / "stores" / self.name

    @classmethod
    def from_agent(
        cls,
        build: Callable[[Model], Agent],
        *,
        name: str,
        description: str,
        approve: Sequence[str] = (),
        **declaration: Any,
    ) -> Service:
        """Serve a Strands agent. `build` makes a fresh one for each task."""
        _check_lists(str, approve=approve)
        # An agent can be called too, and would take the model for a prompt.
        if hasattr(build, "stream_async"):
            raise InputError("Give a function that builds the agent: lambda model: Agent(…).")
        handler = AgentHandler(build, approve)
        return cls(name, description=description, handler=handler, **declaration)


def _check_lists(kind: type, **given: object) -> None:
    """A lone string would pass for a list of its letters."""
    for argument, value in given.items():
        items = value if isinstance(value, Collection) and not isinstance(value, str) else [None]
        if not all(isinstance(each, kind) for each in items):
            raise InputError(f"{argument}= takes a list of {kind.__name__}, not {value!r}.")


def check_name(name: str) -> None:
    if not NAME.fullmatch(name):
        raise InputError(
            f"{name!r} cannot name a service. Use up to 40 lower-case letters, digits and "
            "hyphens, such as 'order-desk'."
        )


def prefix(name: str) -> str:
    """A service's name as environment variables spell it: EMPLOYEE_AGENT."""
    return name.upper().replace("-", "_")
