"""Serves an MCP server as stateless streamable HTTP."""

from mcp.server.mcpserver import MCPServer
from mcp.server.streamable_http_manager import StreamableHTTPASGIApp
from mcp.server.transport_security import TransportSecuritySettings
from starlette.routing import Route

from sennit.settings import Settings


def mcp_routes(server: MCPServer, settings: Settings) -> list[Route]:
    """They work while `server.session_manager.run()` is entered."""
    server.streamable_http_app(
        stateless_http=True,
        json_response=True,
        max_request_body_size=settings.max_body_bytes,
        # Our guard checks Host and Origin for every route alike.
        transport_security=TransportSecuritySettings(enable_dns_rebinding_protection=False),
    )
    endpoint = StreamableHTTPASGIApp(server.session_manager)
    # A stateless server has nothing to push, so the spec's answer to GET is 405.
    return [Route(path, endpoint, methods=["POST"]) for path in ("/mcp", "/mcp/")]
