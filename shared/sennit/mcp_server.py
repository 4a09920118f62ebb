"""Serves an MCP server as stateless streamable HTTP."""

from functools import partial
from typing import Any

from mcp import types
from mcp.server.context import CallNext, HandlerResult, ServerRequestContext
from mcp.server.mcpserver import MCPServer
from mcp.server.streamable_http_manager import StreamableHTTPASGIApp
from mcp.server.transport_security import TransportSecuritySettings
from mcp.shared.exceptions import MCPError
from starlette.routing import Route

from sennit.values.idempotency import META_KEY, received_key
from sennit.values.redaction import redact
from sennit.values.settings import Settings


def mcp_routes(server: MCPServer, settings: Settings) -> list[Route]:
    """They work while `server.session_manager.run()` is entered."""
    server.middleware.extend([_take_key, _mask_errors, partial(_refuse_unknown_names, server)])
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


async def _take_key(ctx: ServerRequestContext[Any, Any], call_next: CallNext) -> HandlerResult:
    key = (ctx.meta or {}).get(META_KEY)
    received_key.set(key if isinstance(key, str) else None)
    return await call_next(ctx)


async def _mask_errors(ctx: ServerRequestContext[Any, Any], call_next: CallNext) -> HandlerResult:
    result = await call_next(ctx)
    if isinstance(result, dict) and result.get("isError"):
        for block in result["content"]:
            if "text" in block:
                block["text"] = redact(block["text"])
    return result


async def _refuse_unknown_names(
    server: MCPServer, ctx: ServerRequestContext[Any, Any], call_next: CallNext
) -> HandlerResult:
    """MCP counts these as invalid parameters. The SDK reports a tool's failure, or a crash."""

    def check(kind: str, names: list[str]) -> None:
        if (name := (ctx.params or {}).get("name")) not in names:
            known = ", ".join(names) or "none"
            raise MCPError(
                types.INVALID_PARAMS, f"There is no {kind} {name!r}. There are: {known}."
            )

    if ctx.method == "prompts/get":
        check("prompt", [prompt.name for prompt in await server.list_prompts()])
    result = await call_next(ctx)
    # Afterwards, so that a call that works does not pay for the listing.
    if ctx.method == "tools/call" and isinstance(result, dict) and result.get("isError"):
        check("tool", [tool.name for tool in await server.list_tools()])
    return result
