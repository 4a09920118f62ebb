"""The MCP tools. They are async because they never block, which saves a hop to a thread."""

import logging
from typing import Annotated, Any

from mcp.server.mcpserver import Context, MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import CallToolResult, InputRequiredResult, ToolAnnotations
from pydantic import Field

from employee_mcp import limits, service
from employee_mcp.directory import Directory
from employee_mcp.load import load_configured
from employee_mcp.report import SAMPLE_NOTICE, report_lines
from employee_mcp.suggestions import suggest
from employee_mcp.wire import Clause, Page, Report, SkillPage, Text

log = logging.getLogger(__name__)

Offset = Annotated[int, Field(ge=0, description="How many to skip: the last page's next_offset.")]
Limit = Annotated[
    int, Field(ge=0, le=limits.PAGE, description="The page size. 0 gives only the total.")
]


class _StrictServer(MCPServer):
    """The SDK drops an unknown argument, so a misspelt filter would match everyone."""

    async def call_tool(
        self, name: str, arguments: dict[str, Any], context: Context[Any, Any] | None = None
    ) -> CallToolResult | InputRequiredResult:
        for tool in await self.list_tools():
            known = tool.input_schema["properties"]
            if tool.name == name and not arguments.keys() <= known.keys():
                raise ToolError(f"{name} takes only these arguments: {', '.join(known) or 'none'}.")
        return await super().call_tool(name, arguments, context)


def create_server() -> MCPServer:
    """Load the directory that the settings name, and serve it. Raises `InputError`."""
    directory, report = load_configured()
    server = serve_directory(directory, report)
    for line in report_lines(report):
        log.info("%s", line)
    return server


def serve_directory(directory: Directory, report: Report) -> MCPServer:
    instructions = "A read-only directory of employees and their skills."
    server = _StrictServer(
        service.name,
        version=service.version,
        description=service.description,
        instructions=f"{instructions} {SAMPLE_NOTICE}" if directory.about.sample else instructions,
    )
    tool = server.tool(annotations=ToolAnnotations(read_only_hint=True, open_world_hint=False))

    @tool
    async def get_skills(
        offset: Offset = 0,
        limit: Annotated[int, Field(ge=0, le=limits.SKILL_PAGE)] = limits.SKILL_PAGE,
    ) -> SkillPage:
        """List every skill that at least one employee has, with how many have it."""
        return directory.list_skills(offset, limit)

    @tool
    async def get_employees_with_skill(
        skill: Annotated[Text, Field(description="As get_skills names it, in any letter case.")],
        offset: Offset = 0,
        limit: Limit = 50,
    ) -> Page:
        """List the employees who have one skill, with their full names and all their skills.

        Fails, and suggests similar skills, when no one has it.
        """
        if not directory.knows(skill):
            similar = ", ".join(suggest(skill, directory.skills))
            hint = f"Similar skills: {similar}." if similar else "get_skills lists them all."
            raise ToolError(f"No one has the skill {skill!r}. {hint}")
        return directory.search([Clause(has=[skill])], offset=offset, limit=limit)

    @tool
    async def search_employees(
        any_of: Annotated[
            list[Clause] | None,
            Field(
                max_length=limits.CLAUSES,
                description="A person matches when any one clause does. Leave out for everyone.",
            ),
        ] = None,
        name: Annotated[
            str | None,
            Field(
                max_length=3 * limits.TEXT_LENGTH,
                description='An id, a full name, a label such as "M. Garcia", or whole words of '
                "a name. Case and accents do not matter.",
            ),
        ] = None,
        offset: Offset = 0,
        limit: Limit = 50,
    ) -> Page:
        """Find or count employees by a combination of skills, by name, or both.

        "Python and either AWS or Docker, but not Java" is
        any_of=[{"has": ["Python"], "has_one_of": [["AWS", "Docker"]], "lacks": ["Java"]}].
        Name skills as get_skills does, in any letter case. A skill that no one has matches no
        one, and comes back in unknown_skills.
        """
        return directory.search(any_of or (), name or "", offset, limit)

    @tool
    async def describe_directory() -> Report:
        """Say which files were loaded, which columns were used or ignored, and any warnings."""
        return report

    return server
