"""One peer: its card, and the calls that we make to it."""

import asyncio
import json
from collections.abc import AsyncGenerator, AsyncIterator, Iterator
from contextlib import contextmanager, suppress
from typing import Any
from urllib.parse import quote

import httpx2
from a2a.client import Client, ClientCallContext, ClientConfig, ClientFactory
from a2a.client.card_resolver import parse_agent_card
from a2a.client.errors import A2AClientError
from a2a.types import a2a_pb2 as pb
from a2a.utils import errors as rpc
from google.protobuf.json_format import ParseError

from sennit.access.addresses import host_and_port
from sennit.access.caller import Caller
from sennit.access.tokens import Signer
from sennit.errors import NotFoundError, SennitError, UnavailableError, error_for
from sennit.problems import error_in
from sennit.results import Result
from sennit.service import Card, Skill
from sennit.wire import codec
from sennit.wire.card import CARD_PATH, EXTENSION
from sennit.wire.messages import Content, Envelope
from sennit.wire.reading import Reading

CARD_TIMEOUT_S = 2
MAX_CARD_BYTES = 256 * 1024
BRIEF_TIMEOUT_S = 10
POLL_S = 0.25


class Dropped(UnavailableError):
    """The connection broke after the message was sent, so the peer may have accepted it."""


class Peer:
    def __init__(self, url: str, http: httpx2.AsyncClient, signer: Signer) -> None:
        self.url = url
        # The last good card is kept while the peer is down, and `trouble` says that it is.
        self.card: Card | None = None
        self.document: dict[str, Any] = {}
        self.trouble: str | None = f"No agent has answered at {url} yet."
        self.is_ours = False
        self._http = http
        self._signer = signer
        self._client: Client | None = None
        self._streams = False

    @property
    def name(self) -> str:
        return self.card.name if self.card else self.url

    async def refresh(self) -> None:
        try:
            async with asyncio.timeout(CARD_TIMEOUT_S):
                body = await self._fetch_card()
            if self._client is None or json.loads(body) != self.document:
                self._adopt(body)
        except (httpx2.TransportError, TimeoutError):
            self.trouble = str(self._down())
        except (httpx2.HTTPError, SennitError, ParseError, ValueError, RecursionError) as error:
            self.trouble = f"The card at {self.url} cannot be used: {error}"
        else:
            self.trouble = None

    async def exchange(
        self, caller: Caller, content: Content, envelope: Envelope, accepted_as: str | None
    ) -> AsyncGenerator[tuple[Result, str]]:
        """The peer's task and its latest progress, as they change, until it ends or waits."""
        client = await self._ready()
        reading = Reading(self.name, envelope.message_id)
        # Our agents take a repeated message as a rejoin; another's might start a second task.
        if accepted_as and not self.is_ours and envelope.task_id is None:
            updates = self._poll(client, caller, accepted_as)
        else:
            request = pb.SendMessageRequest(
                message=codec.to_message(content, envelope, ours=self.is_ours),
                configuration={"return_immediately": not self._streams},
            )
            updates = client.send_message(request, context=self._context(caller))
        with self._translated():
            async for update in updates:
                yield reading.read(update)
            if reading.result.state == "working" and not self.is_ours and reading.result.task_id:
                async for update in self._poll(client, caller, reading.result.task_id):
                    yield reading.read(update)
        if reading.result.state == "working":
            raise Dropped(f"{self.name} closed its stream early.")

    async def cancel(self, caller: Caller, task_id: str) -> None:
        client = await self._ready()
        with self._translated(), suppress(rpc.TaskNotCancelableError):
            context = self._context(caller, BRIEF_TIMEOUT_S)
            await client.cancel_task(pb.CancelTaskRequest(id=task_id), context=context)

    async def erase(self, caller: Caller, context_id: str) -> None:
        """A2A has no way to erase, so only Sennit agents can be asked."""
        await self._ready()
        if not self.is_ours:
            return
        try:
            response = await self._http.delete(
                f"{self.url}/contexts/{quote(context_id, safe='')}",
                headers=self._signer.hop_headers(caller, self.url),
            )
        except httpx2.TransportError:
            raise self._down() from None
        if response.is_error and response.status_code != 404:
            raise error_in(response, self.name)

    async def _poll(
        self, client: Client, caller: Caller, task_id: str
    ) -> AsyncIterator[pb.StreamResponse]:
        while True:
            context = self._context(caller, BRIEF_TIMEOUT_S)
            task = await client.get_task(pb.GetTaskRequest(id=task_id), context=context)
            yield pb.StreamResponse(task=task)
            if task.status.state not in (pb.TASK_STATE_SUBMITTED, pb.TASK_STATE_WORKING):
                return
            await asyncio.sleep(POLL_S)

    async def _ready(self) -> Client:
        if self._client is None:
            await self.refresh()
        if self._client is None:
            raise UnavailableError(self.trouble)
        return self._client

    async def _fetch_card(self) -> bytes:
        body = b""
        async with self._http.stream("GET", self.url + CARD_PATH) as response:
            async for chunk in response.aiter_bytes():
                if len(body := body + chunk) > MAX_CARD_BYTES:
                    raise ValueError(f"it is larger than {MAX_CARD_BYTES // 1024} KB.")
        if not response.is_success:
            raise error_in(httpx2.Response(response.status_code, content=body), self.name)
        return body

    def _adopt(self, body: bytes) -> None:
        card = parse_agent_card(json.loads(body))
        if not card.name:
            raise ValueError("it has no name.")
        ours = any(extension.uri == EXTENSION for extension in card.capabilities.extensions)
        for interface in card.supported_interfaces:
            # A card cannot send our calls to a place that nobody configured.
            if ours or host_and_port(interface.url) != host_and_port(self.url):
                interface.url = f"{self.url}/"
        self._client = ClientFactory(ClientConfig(httpx_client=self._http)).create(card)
        skills = [Skill(s.name, s.description, [*s.tags], [*s.examples]) for s in card.skills]
        self.card = Card(card.name, card.description, skills)
        self.document, self.is_ours = json.loads(body), ours
        self._streams = card.capabilities.streaming

    def _context(self, caller: Caller, timeout_s: float | None = None) -> ClientCallContext:
        headers = self._signer.hop_headers(caller, self.url) if self.is_ours else {}
        return ClientCallContext(service_parameters=headers, timeout=timeout_s)

    def _down(self) -> UnavailableError:
        who = f"{self.name} does not answer" if self.card else "No agent answers"
        return UnavailableError(f"{who} at {self.url}. Start it, or correct SENNIT_PEERS.")

    @contextmanager
    def _translated(self) -> Iterator[None]:
        try:
            yield
        except A2AClientError as error:
            cause = error.__cause__ or error.__context__
            if isinstance(cause, httpx2.ConnectError | httpx2.ConnectTimeout):
                raise self._down() from None
            if isinstance(cause, httpx2.TransportError):
                raise Dropped(f"The connection to {self.name} broke.") from None
            if isinstance(cause, httpx2.HTTPStatusError):
                raise error_in(cause.response, self.name) from None
            raise SennitError(f"{self.name} sent something that is not A2A: {error}") from None
        except rpc.TaskNotFoundError:
            raise NotFoundError(f"{self.name} no longer has this task. Ask again.") from None
        except rpc.A2AError as error:
            code = (error.data or {}).get("code")
            if code is None:
                raise SennitError(f"{self.name} refused the call: {error.message}") from None
            raise error_for(code, error.message) from None
