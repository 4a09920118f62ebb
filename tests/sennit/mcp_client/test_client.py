"""Rules of MCP that our client has to keep with a server that is not ours."""

import asyncio

import httpx2
import pytest
from mcp import types
from mcp.server.lowlevel import Server

from sennit import ToolError
from sennit.access.tokens import Signer
from sennit.mcp_client.client import McpClient
from sennit.registry import mcp_url
from sennit.values.caller import LOCAL
from sennit.values.settings import Settings

REGION = {"region": {"type": "string", "x-mcp-header": "Region"}}
TOOLS = [
    types.Tool(name="read", input_schema={"type": "object"}),
    types.Tool(name="query", input_schema={"type": "object", "properties": REGION}),
]


async def list_tools(context, params):
    # An empty cursor is a cursor.
    if params is None or params.cursor is None:
        return types.ListToolsResult(tools=TOOLS[:1], next_cursor="")
    return types.ListToolsResult(tools=TOOLS[1:])


async def call_tool(context, call):
    if call.name == "query":
        region = context.request.headers["Mcp-Param-Region"]
        return types.CallToolResult(content=[types.TextContent(text=region)])
    if call.name == "later":
        return types.InputRequiredResult(request_state="not yet")
    page = types.TextResourceContents(uri="notes://a", text="The page")
    return types.CallToolResult(
        content=[
            types.EmbeddedResource(resource=page),
            types.ResourceLink(name="More", uri="notes://b"),
            types.ImageContent(data="", mime_type="image/png"),
        ]
    )


@pytest.fixture
async def notes(tmp_path, monkeypatch):
    server = Server("notes", on_list_tools=list_tools, on_call_tool=call_tool)
    transport = httpx2.ASGITransport(server.streamable_http_app())
    monkeypatch.setenv("SENNIT_NOTES_URL", "http://127.0.0.1:1")
    signer, running = Signer(Settings(home=tmp_path), "reader"), asyncio.Event()

    async def run():
        async with server.session_manager.run():
            running.set()
            await asyncio.Future()

    serving = asyncio.create_task(run())
    await running.wait()
    yield McpClient("notes", mcp_url("notes"), signer, 30, installed=False, transport=transport)
    serving.cancel()
    await asyncio.wait([serving])


async def test_every_page_of_tools_is_read(notes):
    assert [tool.name for tool in await notes.tools(LOCAL)] == ["read", "query"]


async def test_an_argument_is_repeated_as_a_header_where_its_tool_asks_for_that(notes):
    assert await notes.call(LOCAL, "query", {"region": "north"}) == "north"


async def test_no_part_of_a_result_is_dropped_in_silence(notes):
    lines = (await notes.call(LOCAL, "read", {})).splitlines()
    assert lines == ["The page", "More: notes://b", "[image left out: only text is read]"]


async def test_an_unfinished_result_is_an_error_that_names_the_server(notes):
    with pytest.raises(ToolError, match="notes sent"):
        await notes.call(LOCAL, "later", {})
