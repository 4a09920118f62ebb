"""Rules of MCP that the SDK's server does not keep by itself."""

import pytest
from mcp import Client, types
from mcp.server.mcpserver import MCPServer
from mcp.shared.exceptions import MCPError

from sennit.mcp_server import mcp_routes
from sennit.values.settings import Settings


@pytest.fixture
def server():
    server = MCPServer("prices")

    @server.tool()
    def price(boxes: int) -> int:
        return boxes * 250

    mcp_routes(server, Settings())
    return server


@pytest.mark.parametrize("mode", ["auto", "legacy"])
async def test_an_unknown_name_is_an_error_of_the_protocol(server, mode, caplog):
    async with Client(server, mode=mode) as client:
        with pytest.raises(MCPError, match="There are: price") as tool:
            await client.call_tool("prize", {})
        with pytest.raises(MCPError, match="no prompt 'greet'") as prompt:
            await client.get_prompt("greet")
    assert tool.value.code == prompt.value.code == types.INVALID_PARAMS
    assert "Traceback" not in caplog.text


async def test_a_bad_argument_stays_an_error_of_the_tool(server):
    async with Client(server) as client:
        assert (await client.call_tool("price", {"boxes": "many"})).is_error
