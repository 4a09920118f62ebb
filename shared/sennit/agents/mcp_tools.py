"""An MCP server's tools as Strands tools that call it on one person's behalf."""

from typing import Any

from strands.tools.tools import PythonAgentTool
from strands.types.tools import AgentTool, ToolResult, ToolResultContent, ToolUse

from sennit.access.caller import Caller
from sennit.errors import SennitError, ToolError
from sennit.tasks.turn import Turn
from sennit.tools.client import ToolServer


async def strands_tools(server: ToolServer, caller: Caller, turn: Turn) -> list[AgentTool]:
    async def call(use: ToolUse, /, **_: Any) -> ToolResult:
        try:
            value = await server.call(caller, use["name"], use["input"])
        except SennitError as error:
            if not isinstance(error, ToolError):
                # A model told that the server is down would answer without the facts.
                turn.stop(error)
            failure: ToolResultContent = {"text": str(error)}
            return {"toolUseId": use["toolUseId"], "status": "error", "content": [failure]}
        block: ToolResultContent = {"text": value} if isinstance(value, str) else {"json": value}
        return {"toolUseId": use["toolUseId"], "status": "success", "content": [block]}

    return [
        PythonAgentTool(
            tool.name,
            {
                "name": tool.name,
                "description": tool.description or tool.name,
                "inputSchema": {"json": tool.input_schema},
            },
            call,
        )
        for tool in await server.tools(caller)
    ]
