"""Calls an MCP server. No session is kept, so its restart breaks nothing."""

from collections.abc import Awaitable, Callable
from contextvars import ContextVar
from typing import Any, TypeVar, cast

import httpx2
from mcp import Client, types
from mcp.client.streamable_http import streamable_http_client
from mcp.shared.exceptions import MCPError
from mcp_types.version import MODERN_PROTOCOL_VERSIONS
from pydantic import ValidationError

from sennit.access.tokens import NotInMeshError, Signer
from sennit.telemetry.traces import trace_headers
from sennit.values import clock
from sennit.values.caller import Caller
from sennit.values.errors import BusyError, SennitError, ToolError, UnavailableError
from sennit.values.idempotency import META_KEY
from sennit.values.names import mcp_variable
from sennit.values.problems import error_in
from sennit.values.retry import RetryPolicy

T = TypeVar("T")
Note = Callable[[str], object]

SERVER_RETRY = RetryPolicy(first_s=0.2, longest_s=5)
TOOLS_FRESH_S = 60
MAX_PAGES = 100

_caller: ContextVar[Caller] = ContextVar("mcp_caller")


class _Refused503(UnavailableError):
    """It answered 503. After a proxy's 502 or 504, the server may have had the call."""


_NOT_TAKEN = (httpx2.ConnectError, httpx2.ConnectTimeout, _Refused503, BusyError, NotInMeshError)


class McpClient:
    """Lists and calls one server's tools for a caller. An `installed` server is of this mesh."""

    def __init__(
        self,
        name: str,
        url: str,
        signer: Signer,
        wait_s: float,
        *,
        installed: bool,
        transport: httpx2.AsyncBaseTransport | None = None,
    ) -> None:
        self._name = name
        self._url = url
        self._base = url.removesuffix("/mcp")
        self._signer = signer
        self._wait_s = wait_s
        self._installed = installed
        self._mode = "auto"
        self._tools: dict[Caller, list[types.Tool]] = {}
        self._listed_at = 0.0
        self._http = httpx2.AsyncClient(
            timeout=httpx2.Timeout(None, connect=3),
            trust_env=False,
            transport=transport,
            event_hooks={"request": [self._sign], "response": [self._check]},
        )

    @property
    def _in_mesh(self) -> bool:
        return self._installed or self._signer.is_in_mesh(self._name, self._base)

    async def answers(self) -> bool:
        try:
            await self._http.get(f"{self._base}/health", timeout=2)
        except (httpx2.HTTPError, SennitError):
            return False
        return True

    async def tools(
        self, caller: Caller, note: Note | None = None, *, patient: bool = False
    ) -> list[types.Tool]:
        if clock.monotonic() - self._listed_at > TOOLS_FRESH_S:
            self._tools, self._listed_at = {}, clock.monotonic()
        if (tools := self._tools.get(caller)) is None:
            tools = self._tools[caller] = await self._send(caller, self._every_page, note, patient)
        return tools

    async def call(
        self,
        caller: Caller,
        tool: str,
        arguments: dict[str, Any],
        key: str | None = None,
        note: Note | None = None,
        *,
        patient: bool = False,
    ) -> Any:
        meta = cast(types.RequestParamsMeta, {META_KEY: key}) if key else None
        params = types.CallToolRequestParams(name=tool, arguments=arguments, _meta=meta)
        result = await self._send(caller, lambda client: _call(client, params), note, patient)
        if result.structured_content is not None and not result.is_error:
            return result.structured_content
        text = "\n".join(map(_as_text, result.content))
        if result.is_error:
            raise ToolError(text)
        return text

    async def _every_page(self, client: Client) -> list[types.Tool]:
        tools: list[types.Tool] = []
        cursor = None
        for _ in range(MAX_PAGES):
            page = await client.list_tools(cursor=cursor)
            tools += page.tools
            if (cursor := page.next_cursor) is None:
                return tools
        raise ToolError(f"{self._name} lists more than {MAX_PAGES} pages of tools.")

    async def _send(
        self,
        caller: Caller,
        request: Callable[[Client], Awaitable[T]],
        note: Note | None,
        patient: bool,
    ) -> T:
        """A server that is absent may be restarting; one that fails is not retried.

        A `patient` call has no limit of its own, while the server cannot have taken it.
        """

        async def attempt() -> T:
            transport = streamable_http_client(self._url, http_client=self._http)
            async with Client(transport, mode=self._mode, cache=None) as client:
                version = client.protocol_version
                self._mode = version if version in MODERN_PROTOCOL_VERSIONS else "legacy"
                return await request(client)

        def on_failure(raised: Exception, seconds: float) -> float:
            error = _innermost(raised)
            waits = patient and isinstance(error, _NOT_TAKEN)
            if isinstance(error, MCPError) and error.code != types.CONNECTION_CLOSED:
                raise ToolError(f"{self._name} refused the call: {error.message}")
            if isinstance(error, ValidationError):
                raise ToolError(f"{self._name} sent something that is not a finished MCP result.")
            if not (waits or isinstance(error, httpx2.TransportError | MCPError)):
                raise error
            if clock.monotonic() >= give_up_at and not waits:
                raise UnavailableError(
                    f"{self._name} does not answer at {self._url}. Start it, or correct "
                    f"{mcp_variable(self._name)}."
                )
            if note:
                coming = f"Waiting for {self._name} to come back"
                note(str(error) if isinstance(error, NotInMeshError) else coming)
            return seconds

        _caller.set(caller)
        give_up_at = clock.monotonic() + self._wait_s
        return await SERVER_RETRY.run(attempt, on_failure)

    async def _sign(self, request: httpx2.Request) -> None:
        request.headers.update(trace_headers())
        if (caller := _caller.get(None)) and self._in_mesh:
            request.headers.update(self._signer.hop_headers(caller, self._base))

    async def _check(self, response: httpx2.Response) -> None:
        """The SDK would report these without their status."""
        if response.status_code == 401 and not self._in_mesh:
            raise NotInMeshError(self._name, self._base)
        if response.status_code in (401, 403, 413, 421, 429) or response.is_server_error:
            await response.aread()
            kinds = {429: BusyError, 503: _Refused503}
            error = error_in(response, self._name)
            raise kinds.get(response.status_code, type(error))(str(error))


async def _call(client: Client, params: types.CallToolRequestParams) -> types.CallToolResult:
    try:
        # Client.call_tool would list the tools again each time, to check the result's schema.
        return await client.session.send_request(
            types.CallToolRequest(params=params), types.CallToolResult
        )
    except MCPError as error:
        if error.code != types.HEADER_MISMATCH:
            raise
    # The tool wants some arguments repeated as headers, and only its listing says which.
    return await client.call_tool(params.name, params.arguments, meta=params.meta)


def _as_text(block: types.ContentBlock) -> str:
    match block:
        case types.TextContent(text=text):
            return text
        case types.EmbeddedResource(resource=types.TextResourceContents(text=text)):
            return text
        case types.ResourceLink():
            return f"{block.name}: {block.uri}"
    return f"[{block.type} left out: only text is read]"


def _innermost(error: BaseException) -> BaseException:
    return _innermost(error.exceptions[0]) if isinstance(error, BaseExceptionGroup) else error
