"""HTTP between the threads of one process: real requests and streamed responses, with no socket."""

import asyncio
import logging
import queue
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import suppress
from functools import cached_property
from typing import Any
from urllib.parse import unquote

import httpx2
from starlette.types import ASGIApp, Message

from sennit.testing.service_thread import ServiceThread

log = logging.getLogger(__name__)

# Each harness has a loopback address in this network, at which nothing listens.
NETWORK = "127.83."
# The harnesses that are open, by host.
hosts: dict[str, Callable[["HttpCall"], None]] = {}

_NO_POOL = httpx2.Limits(max_keepalive_connections=0)


class HttpCall:
    """One request. The service's messages go to `deliver`, and then None once it is over."""

    def __init__(
        self, request: httpx2.Request, deliver: Callable[[Message | None], object]
    ) -> None:
        self.request = request
        self.deliver = deliver
        self._hung_up = asyncio.Event()

    def open(self, service: ServiceThread) -> None:
        def begin() -> None:
            self._serving = asyncio.create_task(self._serve(service.app.asgi))

        self._loop = service.loop
        self._loop.call_soon_threadsafe(begin, context=service.context.copy())

    def hang_up(self) -> None:
        self._loop.call_soon_threadsafe(self._hung_up.set)

    async def _serve(self, app: ASGIApp) -> None:
        request, url = self.request, self.request.url
        unread: list[Message] = [{"type": "http.request", "body": request.content}]
        path = url.raw_path.partition(b"?")[0]

        async def receive() -> Message:
            if not unread:
                await self._hung_up.wait()
            return unread.pop() if unread else {"type": "http.disconnect"}

        async def send(message: Message) -> None:
            self.deliver(message)

        scope = {
            "type": "http",
            "http_version": "1.1",
            "scheme": url.scheme,
            "method": request.method,
            "path": unquote(path),
            "raw_path": path,
            "query_string": url.query,
            "headers": [(name.lower(), value) for name, value in request.headers.raw],
            "server": (url.host, url.port),
        }
        try:
            await app(scope, receive, send)
        except Exception:
            log.exception("A request failed")
        finally:
            self.deliver(None)


class _Body(httpx2.SyncByteStream, httpx2.AsyncByteStream):
    """`take` gives the service's next message: at once for a blocking client, or when awaited."""

    def __init__(self, call: HttpCall, take: Callable[[], Any]) -> None:
        self._call = call
        self._take = take
        self._more = True

    def response(self, start: Message | None) -> httpx2.Response:
        start = _unbroken(start)
        return httpx2.Response(start["status"], headers=start.get("headers"), stream=self)

    def __iter__(self) -> Iterator[bytes]:
        while self._more:
            yield self._chunk(self._take())

    async def __aiter__(self) -> AsyncIterator[bytes]:
        while self._more:
            yield self._chunk(await self._take())

    def close(self) -> None:
        self._call.hang_up()

    async def aclose(self) -> None:
        self.close()

    def _chunk(self, message: Message | None) -> bytes:
        message = _unbroken(message)
        self._more = message.get("more_body", False)
        return b"" if self._call.request.method == "HEAD" else bytes(message.get("body", b""))


def _unbroken(message: Message | None) -> Message:
    if message is None:
        raise httpx2.ReadError("The service broke the connection.")
    return message


class InProcessTransport(httpx2.BaseTransport, httpx2.AsyncBaseTransport):
    """For blocking and async clients alike. It passes calls to other hosts on to the network."""

    def __init__(self, sender: ServiceThread | None = None) -> None:
        self._sender = sender

    def handle_request(self, request: httpx2.Request) -> httpx2.Response:
        if not _is_in_process(request):
            return httpx2.HTTPTransport(limits=_NO_POOL).handle_request(request)
        messages: queue.SimpleQueue[Message | None] = queue.SimpleQueue()

        def take() -> Message | None:
            try:
                return messages.get(timeout=request.extensions.get("timeout", {}).get("read"))
            except queue.Empty:
                raise httpx2.ReadTimeout("The service was silent for too long.") from None

        request.read()
        self._connect(call := HttpCall(request, messages.put))
        return _Body(call, take).response(take())

    async def handle_async_request(self, request: httpx2.Request) -> httpx2.Response:
        if not _is_in_process(request):
            return await self._network.handle_async_request(request)
        messages: asyncio.Queue[Message | None] = asyncio.Queue()
        loop = asyncio.get_running_loop()

        def deliver(message: Message | None) -> None:
            # The client's loop may have closed.
            with suppress(RuntimeError):
                loop.call_soon_threadsafe(messages.put_nowait, message)

        await request.aread()
        self._connect(call := HttpCall(request, deliver))
        try:
            return _Body(call, messages.get).response(await messages.get())
        except BaseException:
            call.hang_up()
            raise

    def _connect(self, call: HttpCall) -> None:
        # The threads of a killed service's tools live on, and must not speak for it.
        if call.request.url.host not in hosts or (self._sender and self._sender.killed):
            raise httpx2.ConnectError("No service runs at this address.")
        hosts[call.request.url.host](call)

    @cached_property
    def _network(self) -> httpx2.AsyncHTTPTransport:
        return httpx2.AsyncHTTPTransport(limits=_NO_POOL)


def _is_in_process(request: httpx2.Request) -> bool:
    return request.url.host.startswith(NETWORK)


def _divert(network: type, method: str) -> None:
    """A client that was given no transport, such as a command's, reaches the harnesses too."""
    usual, ours = getattr(network, method), getattr(InProcessTransport(), method)

    def handle(self: Any, request: httpx2.Request) -> Any:
        return ours(request) if _is_in_process(request) else usual(self, request)

    setattr(network, method, handle)


_divert(httpx2.HTTPTransport, "handle_request")
_divert(httpx2.AsyncHTTPTransport, "handle_async_request")
