"""What every request passes before any route sees it, so that no route can forget a check."""

import math
import os
from urllib.parse import unquote, urlsplit

from starlette.datastructures import Headers
from starlette.requests import ClientDisconnect, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from sennit.access.addresses import LocalAddress, plain_ip
from sennit.access.issuers import JWKS_PATH
from sennit.access.limits import RateLimit, check_nesting
from sennit.access.verifier import Verifier
from sennit.http.errors import problem
from sennit.service import Service
from sennit.telemetry import metrics
from sennit.values.caller import LOCAL, Caller, calling
from sennit.values.errors import (
    BusyError,
    ForbiddenError,
    SennitError,
    TooLargeError,
    UnauthorizedError,
)
from sennit.values.names import prefix
from sennit.values.settings import Settings

PROBES = ("/health", "/ready")
OPEN = (*PROBES, JWKS_PATH, "/.well-known/agent-card.json")


class Guard:
    """Checks the host, token, rate and body of a request, and sets its caller."""

    def __init__(
        self, app: ASGIApp, service: Service, settings: Settings, verifier: Verifier
    ) -> None:
        self._app = app
        self._name = service.name
        self._has_console = service.name == verifier.front_door
        self._role = os.environ.get(f"{prefix(service.name)}_ROLE") or service.role
        self._settings = settings
        self._verifier = verifier
        self._rate = RateLimit(settings.rate_limit)
        self._prefix = unquote(urlsplit(settings.public_url or "").path)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        # A proxy may or may not have stripped the public address's prefix.
        path = scope["path"]
        if self._prefix and f"{path}/".startswith(f"{self._prefix}/"):
            path = path.removeprefix(self._prefix) or "/"
        scope.update(root_path=self._prefix, path=self._prefix + path)
        is_open = path in OPEN or self._is_console_file(scope["method"], path)
        if not is_open:
            send = _counting(send)
        headers = Headers(scope=scope)
        ip, port = scope["server"]
        local_address = LocalAddress(self._settings, plain_ip(ip), port)
        try:
            if path not in PROBES or self._settings.auth == "local":
                _check_site(local_address, headers)
            if not is_open:
                caller = await self._caller(local_address, headers)
                self._rate.admit(caller.subject)
                receive = await self._checked_body(Request(scope, receive))
        except SennitError as error:
            response = problem(error)
            if isinstance(error, BusyError):
                response.headers["Retry-After"] = str(math.ceil(self._rate.refill_s))
            return await response(scope, receive, send)
        except ClientDisconnect:
            return None
        if is_open:
            return await self._app(scope, receive, send)
        token = calling.set(caller)
        try:
            return await self._app(scope, receive, send)
        finally:
            calling.reset(token)

    def _is_console_file(self, method: str, path: str) -> bool:
        """These are the same for everyone, and a browser needs them to show the sign-in."""
        reads = self._has_console and method in ("GET", "HEAD")
        return reads and (path == "/" or path.startswith("/console/"))

    async def _caller(self, local_address: LocalAddress, headers: Headers) -> Caller:
        local = self._settings.auth == "local"
        scheme, _, token = headers.get("authorization", "").partition(" ")
        if scheme.lower() != "bearer":
            if local:
                return LOCAL
            raise UnauthorizedError(
                "Send a token as 'Authorization: Bearer …', or set SENNIT_TOKEN for the CLI. "
                "`sennit token NAME` makes one."
            )
        caller = await self._verifier.caller(token.strip(), local_address.is_own_address)
        if self._role and not local and self._role not in caller.roles:
            raise ForbiddenError(f"{self._name} needs a token with the {self._role!r} role.")
        return caller

    async def _checked_body(self, request: Request) -> Receive:
        most = self._settings.max_body_bytes
        too_large = TooLargeError(
            f"The body is larger than {most:,} bytes. Send less, or raise SENNIT_MAX_BODY_BYTES."
        )
        if int(request.headers.get("content-length", 0)) > most:
            raise too_large
        body = bytearray()
        async for chunk in request.stream():
            body += chunk
            if len(body) > most:
                raise too_large
        check_nesting(bytes(body))
        unread: list[Message] = [{"type": "http.request", "body": bytes(body)}]

        async def receive() -> Message:
            return unread.pop() if unread else await request.receive()

        return receive


def _counting(send: Send) -> Send:
    async def counted(message: Message) -> None:
        if message["type"] == "http.response.start":
            metrics.requests.labels(message["status"]).inc()
        await send(message)

    return counted


def _check_site(local_address: LocalAddress, headers: Headers) -> None:
    """Keeps web pages, which a browser lets reach loopback, from using the service."""
    host = headers.get("host", "")
    if not local_address.accepts_host(host):
        raise ForbiddenError(
            f"The host name {host[:80]!r} is not this service's. Add it to SENNIT_ALLOWED_HOSTS."
        )
    if (origin := headers.get("origin")) and not local_address.accepts_origin(origin, host):
        raise ForbiddenError(f"Pages from {origin[:80]!r} may not call this service.")
