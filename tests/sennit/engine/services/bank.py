"""An MCP server that notes the idempotency key of each call."""

from probe import gate, mark

from sennit import Service, idempotency_key


def build():
    from mcp.server.mcpserver import Context, MCPServer
    from mcp.types import ToolAnnotations

    server = MCPServer("bank")

    @server.tool()
    def book(case: str, ctx: Context, cents: int = 0) -> str:
        mark(case, "booked", key=idempotency_key(), meta=dict(ctx.request_context.meta))
        return "booked"

    @server.tool()
    async def book_slowly(case: str) -> str:
        await gate(case, key=idempotency_key())
        return "booked"

    @server.tool(annotations=ToolAnnotations(read_only_hint=True))
    def read(case: str, cents: int) -> str:
        mark(case, "read")
        return "read"

    return server


service = Service("bank", description="Books", mcp=build)
