"""A scripted model behind the providers' real wire formats, for services in other processes."""

import json
import socket
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any, Self

from sennit.testing.script import Player, Reply, Script, tokens_of
from sennit.testing.wire.anthropic import AnthropicExchange
from sennit.testing.wire.bedrock import BedrockExchange
from sennit.testing.wire.exchange import Exchange
from sennit.testing.wire.ollama import OllamaExchange
from sennit.testing.wire.openai import OpenAIExchange
from sennit.values.errors import InputError

# By provider: how its path ends, and its wire format.
_WIRES: dict[str, tuple[str, type[Exchange]]] = {
    "anthropic": ("/v1/messages", AnthropicExchange),
    "bedrock": ("/converse-stream", BedrockExchange),
    "ollama": ("/api/chat", OllamaExchange),
    "openai": ("/chat/completions", OpenAIExchange),
}


class ModelServer(Player):
    """Serves a script on a free loopback port, for as long as its `with` block lasts.

    Each connection has a thread, so a script that is a function may block. If the script raises
    or runs out, the call gets a 400 that says so.
    """

    def __init__(
        self, script: Script = (), first_token_s: float = 0, tokens_per_s: float | None = None
    ) -> None:
        super().__init__(script)
        self.first_token_s = first_token_s
        self.tokens_per_s = tokens_per_s

    def __enter__(self) -> Self:
        self._listener = _Listener(self)
        self.url = f"http://127.0.0.1:{self._listener.server_address[1]}"
        threading.Thread(target=self._listener.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._listener.shutdown()
        self._listener.server_close()
        for connection in self._listener.connections.copy():
            with suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)

    @property
    def open_streams(self) -> int:
        """Responses that have not ended, and whose client is still there."""
        return len(self._listener.streams)

    def env(self, provider: str = "openai") -> dict[str, str]:
        """The variables that point a service at this server."""
        if not hasattr(self, "url"):
            raise InputError("This ModelServer has not been started. Use it in a `with` block.")
        return {
            "DEFAULT_PROVIDER": provider,
            "AWS_EC2_METADATA_DISABLED": "true",
            **_WIRES[provider][1].env(self.url),
        }


class _Listener(ThreadingHTTPServer):
    request_queue_size = 256

    def __init__(self, model: ModelServer) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.model = model
        self.connections: set[socket.socket] = set()
        self.streams: set[socket.socket] = set()


class _Handler(BaseHTTPRequestHandler):
    server: _Listener
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self) -> None:
        with self._listed_in(self.server.connections), suppress(ConnectionError):
            super().handle()

    def log_message(self, format: str, *args: Any) -> None:
        """Tests read `requests` instead."""

    def do_POST(self) -> None:
        path = self.path.partition("?")[0]
        wire = next((wire for end, wire in _WIRES.values() if path.endswith(end)), None)
        if wire is None:
            self.send_error(404)
            return
        length = int(self.headers["Content-Length"])
        if len(body := self.rfile.read(length)) < length:
            # The client was killed as it sent its request.
            raise ConnectionResetError
        exchange = wire(path, json.loads(body))
        with self._listed_in(self.server.streams):
            try:
                reply = self.server.model.reply_to(exchange.request)
            except Exception as error:
                reply = Reply(status=400, error=f"{type(error).__name__}: {error}")
            if reply.status != 200 and reply.cut_after is None:
                self._wait_until(time.monotonic() + (reply.first_token_s or 0))
                ending = self._refusal(exchange, reply)
            else:
                ending = self._stream(exchange, reply)
        # Sent last, so that a client that has its answer never finds the stream still counted.
        self.wfile.write(ending)

    def _refusal(self, exchange: Exchange, reply: Reply) -> bytes:
        body = json.dumps(exchange.error_body(reply)).encode()
        headers = {"Content-Type": "application/json", "Content-Length": str(len(body))}
        if reply.retry_after_s is not None:
            headers["Retry-After"] = f"{reply.retry_after_s:g}"
        self._begin(reply.status, headers | exchange.error_headers(reply))
        return body

    def _stream(self, exchange: Exchange, reply: Reply) -> bytes:
        model = self.server.model
        first_token_s = model.first_token_s if reply.first_token_s is None else reply.first_token_s
        token_s = 1 / model.tokens_per_s if model.tokens_per_s else 0
        token_s = token_s if reply.word_s is None else reply.word_s
        start = time.monotonic() + first_token_s
        self._begin(200, {"Content-Type": exchange.content_type, "Transfer-Encoding": "chunked"})
        self.wfile.write(_chunk(exchange.opening()))
        self._wait_until(start)
        tokens = list(tokens_of(reply))
        for index, token in enumerate(tokens[: reply.cut_after]):
            self._wait_until(start + index * token_s)
            self.wfile.write(_chunk(exchange.token(token)))
        if reply.cut_after is None:
            exchange.request.finished = True
            last = exchange.closing(reply, len(tokens))
        elif reply.drop_connection:
            raise ConnectionAbortedError
        else:
            last = b"" if reply.status == 200 else exchange.error_event(reply)
        return _chunk(last) + b"0\r\n\r\n"

    def _begin(self, status: int, headers: dict[str, str]) -> None:
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()

    def _wait_until(self, moment: float) -> None:
        """Sleep, but notice at once when the client hangs up."""
        if (seconds := moment - time.monotonic()) <= 0:
            return
        self.connection.settimeout(seconds)
        try:
            # A client that waits for its answer sends nothing, so only a hang-up ends this early.
            self.connection.recv(1)
        except TimeoutError:
            self.connection.settimeout(None)
        else:
            raise ConnectionResetError

    @contextmanager
    def _listed_in(self, sockets: set[socket.socket]) -> Iterator[None]:
        sockets.add(self.connection)
        try:
            yield
        finally:
            sockets.discard(self.connection)


def _chunk(data: bytes) -> bytes:
    return b"%x\r\n%b\r\n" % (len(data), data) if data else b""
