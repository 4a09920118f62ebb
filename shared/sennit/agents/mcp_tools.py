"""MCP tools in a Strands agent: those of `task.mcp_tools`, and those of Strands' own client."""

from copy import copy
from functools import partial
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any, cast

from strands.tools.tools import PythonAgentTool
from strands.types.tools import AgentTool, ToolResult, ToolResultContent, ToolUse

from sennit.engine.turn import Turn
from sennit.mcp_client.calls import call_tool, list_tools
from sennit.values.errors import SennitError, ToolError
from sennit.values.idempotency import META_KEY

if TYPE_CHECKING:
    from sennit.mcp_client.client import McpClient


class _ServerTool(PythonAgentTool):
    """Calls an MCP server on one person's behalf."""


async def strands_tools(server: "McpClient", turn: Turn) -> list[AgentTool]:
    async def call(use: ToolUse, /, **_: Any) -> ToolResult:
        try:
            value = await call_tool(turn, server, use["name"], use["input"])
        except SennitError as error:
            if not isinstance(error, ToolError):
                # A model told that the server is down would answer without the facts.
                turn.stop(error)
            failure: ToolResultContent = {"text": str(error)}
            return {"toolUseId": use["toolUseId"], "status": "error", "content": [failure]}
        block: ToolResultContent = {"text": value} if isinstance(value, str) else {"json": value}
        return {"toolUseId": use["toolUseId"], "status": "success", "content": [block]}

    return [
        _ServerTool(
            tool.name,
            {
                "name": tool.name,
                "description": tool.description or tool.name,
                "inputSchema": {"json": tool.input_schema},
            },
            call,
        )
        for tool in await list_tools(turn, server)
    ]


def is_mcp(tool: AgentTool | None) -> bool:
    return isinstance(tool, _ServerTool) or hasattr(tool, "mcp_client")


def with_key(tool: AgentTool | None, key: str) -> AgentTool | None:
    """A tool of Strands' MCPClient, as a copy whose call carries this idempotency key."""
    # Checked first, since the MCP SDK is slow to import.
    if not hasattr(tool, "mcp_client"):
        return tool
    from strands.tools.mcp import MCPAgentTool

    if type(tool) is not MCPAgentTool:
        return tool
    # A call's own metadata replaces the client's, which Strands has no public way to read.
    meta = {**(tool.mcp_client._meta or {}), META_KEY: key}
    keyed, call = copy(tool), partial(tool.mcp_client.call_tool_async, meta=meta)
    keyed.mcp_client = cast(Any, SimpleNamespace(call_tool_async=call))
    return keyed
