"""How a service declares itself. Light to import: the CLI reads every declaration."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import TYPE_CHECKING, Any

from sennit.values.cards import Card, Skill, check_lists
from sennit.values.errors import InputError
from sennit.values.names import check_name

if TYPE_CHECKING:
    from pathlib import Path

    from mcp.server.mcpserver import MCPServer
    from pydantic import BaseModel
    from strands import Agent
    from strands.models import Model

    from sennit.task import Task
    from sennit.values.results import Result

Handler = Callable[["Task"], Awaitable[str | None]]


@dataclass(frozen=True)
class AgentHandler:
    """The handler of a service that was made from an agent."""

    build: Callable[[Model], Agent]
    approve: Sequence[str]

    async def __call__(self, task: Task) -> None:
        await task.run(self.build(task.model), approve=self.approve)


@dataclass(frozen=True, kw_only=True)
class Route:
    """A POST route that an installed agent adds to the front door, with a body of its own shape.

    The request has the question in `field`. `answer` gets the result of a task that has completed
    or waits for a reply, and returns a `response`.
    """

    path: str
    description: str
    field: str
    example: str
    response: type[BaseModel]
    answer: Callable[[Result], BaseModel]


@dataclass(frozen=True, kw_only=True)
class FileOption:
    """An option of `sennit ask`, `up` and `doctor` that gives an installed service its files."""

    flag: str
    # Gets their paths, joined as in PATH.
    variable: str
    # What they are, such as "your price list".
    what: str
    help: str


@dataclass(frozen=True)
class Service:
    """An agent (with a `handler`), an MCP server (with `mcp`), or both.

    `handler`, `mcp`, `check` and `routes` also take `"module:name"` strings, so that declaring a
    service imports nothing that only running it needs.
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
    routes: Sequence[Route | str] = ()
    file_option: FileOption | None = None
    # Variables that keep it off the network. `sennit.testing` sets them.
    offline_env: Mapping[str, str] = field(default_factory=dict, hash=False)

    def __post_init__(self) -> None:
        check_name(self.name)
        if self.handler is None and self.mcp is None:
            raise InputError(f"Service {self.name!r} does nothing. Give it a handler= or an mcp=.")
        check_lists(Skill, skills=self.skills)
        check_lists(str, needs=self.needs, variables=self.variables)

    @property
    def folder(self) -> Path:
        """Where in SENNIT_HOME it may keep files of its own, such as a cache. It may not exist."""
        from sennit.values.settings import load_settings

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
        check_lists(str, approve=approve)
        # An agent can be called too, and would take the model for a prompt.
        if hasattr(build, "stream_async"):
            raise InputError("Give a function that builds the agent: lambda model: Agent(…).")
        handler = AgentHandler(build, approve)
        return cls(name, description=description, handler=handler, **declaration)
