"""Serves an MCP server as stateless streamable HTTP."""

from typing import Any

from mcp.server.context import CallNext, HandlerResult, ServerRequestContext
from mcp.server.mcpserver import MCPServer
from mcp.server.streamable_http_manager import StreamableHTTPASGIApp
from mcp.server.transport_security import TransportSecuritySettings
from starlette.routing import Route

from sennit.redaction import redact
from sennit.settings import Settings


def mcp_routes(server: MCPServer, settings: Settings) -> list[Route]:
    """They work while `server.session_manager.run()` is entered."""
    server.middleware.append(_mask_errors)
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


async def _mask_errors(ctx: ServerRequestContext[Any, Any], call_next: CallNext) -> HandlerResult:
    result = await call_next(ctx)
    if isinstance(result, dict) and result.get("isError"):
        for block in result["content"]:
            if "text" in block:
                block["text"] = redact(block["text"])
    return result
