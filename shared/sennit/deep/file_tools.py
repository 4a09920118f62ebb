"""A workspace as a model's tools."""

import asyncio

from strands import tool
from strands.types.tools import AgentTool

from sennit.deep.workspace import PAGE_LINES, Workspace


def file_tools(workspace: Workspace) -> list[AgentTool]:
    @tool
    async def ls(path: str = "") -> str:
        """List the files and folders in a folder.

        Args:
            path: The folder. Leave it out for the root.
        """
        return await asyncio.to_thread(workspace.ls, path)

    @tool
    async def glob(pattern: str) -> str:
        """Find files by their paths.

        Args:
            pattern: Such as `*.md`, for any folder, or `src/**/*.{js,ts}`.
        """
        return await asyncio.to_thread(workspace.glob, pattern)

    @tool
    async def grep(pattern: str, path: str = "", glob: str = "*") -> str:
        """Find the lines that match a regular expression.

        Args:
            pattern: The expression, with no look-around. Start it with (?i) to ignore case.
            path: Search only this file or folder.
            glob: Search only the files that fit this, such as `*.py`.
        """
        return await asyncio.to_thread(workspace.grep, pattern, path, glob)

    @tool
    async def read_file(path: str, offset: int = 0, limit: int = PAGE_LINES) -> str:
        """Read a page of a file. The numbers before its lines are not part of it.

        Args:
            path: The file.
            offset: How many lines to skip.
            limit: The most lines to read.
        """
        return await asyncio.to_thread(workspace.read, path, offset, limit)

    # These two never await, so a service stores the change and its step together or not at all.

    @tool
    async def write_file(path: str, content: str) -> str:
        """Create a text file, or replace all of one.

        Args:
            path: The file. Its folders are created.
            content: The whole text.
        """
        return workspace.write(path, content)

    @tool
    async def edit_file(path: str, old: str, new: str, replace_all: bool = False) -> str:
        """Replace some text in a file.

        Args:
            path: The file.
            old: The exact text to replace, with enough around it to occur only once.
            new: What takes its place.
            replace_all: Replace every occurrence instead.
        """
        return workspace.edit(path, old, new, replace_all)

    return [ls, glob, grep, read_file, write_file, edit_file]
