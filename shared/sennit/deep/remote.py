"""Reaches a peer by its URL: as a step of the running task, or directly where there is none."""

import asyncio
import uuid
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import aclosing, asynccontextmanager, suppress

import httpx2

from sennit.a2a_client.peer import Peer
from sennit.a2a_client.peer_config import PeerConfig
from sennit.access.tokens import Signer
from sennit.deep.arguments import RemoteSpec
from sennit.task import Task, running
from sennit.values.caller import LOCAL
from sennit.values.cards import Card
from sennit.values.errors import InputError, SennitError, UnavailableError
from sennit.values.messages import CallBudget, Content, Envelope
from sennit.values.results import ENDED, Result
from sennit.values.settings import load_settings


def card_of(remote: RemoteSpec) -> Card:
    if remote.name and remote.description:
        return Card(remote.name, remote.description, [])

    async def read() -> Card:
        async with _open_peer(remote) as peer:
            return await _card(peer)

    known = _configured(task, remote).card if (task := running.get(None)) else None
    # In a thread, since this one may already run an event loop.
    with ThreadPoolExecutor(1) as thread:
        card = known or thread.submit(lambda: asyncio.run(read())).result()
    return Card(remote.name or card.name, remote.description or card.description, card.skills)


async def ask(remote: RemoteSpec, question: str, tokens: int | None, depth: int) -> Result:
    if task := running.get(None):
        peer = _configured(task, remote)
        return await task.call((await _card(peer)).name, question)
    timeout_s = load_settings().timeout_s
    budget = CallBudget(timeout_s=timeout_s, max_tokens=tokens, depth=depth)
    envelope = Envelope(message_id=uuid.uuid4().hex, budget=budget)
    result = None
    async with _open_peer(remote) as peer:
        try:
            updates = peer.exchange(LOCAL, Content(question), envelope, None)
            async with asyncio.timeout(timeout_s), aclosing(updates):
                async for result, _ in updates:  # noqa: B007
                    pass
        except TimeoutError:
            raise SennitError(f"{peer.name} took longer than SENNIT_TIMEOUT_S allows.") from None
        finally:
            # Outside a service no one can take up a task that still works or waits.
            if result and result.task_id and result.state not in ENDED:
                with suppress(SennitError):
                    await peer.cancel(LOCAL, result.task_id)
    assert result
    return result


def _configured(task: Task, remote: RemoteSpec) -> Peer:
    for peer in task._peers.all:
        if peer.url == remote.url:
            return peer
    raise InputError(f"{remote.url} is not a peer of this service. Add it to SENNIT_PEERS.")


async def _card(peer: Peer) -> Card:
    if peer.card is None:
        await peer.refresh()
    if peer.card is None:
        remedy = f"No agent answers at {peer.url}. Start it, or correct the sub-agent's url."
        raise UnavailableError(remedy if peer.absent else peer.trouble)
    return peer.card


@asynccontextmanager
async def _open_peer(remote: RemoteSpec) -> AsyncIterator[Peer]:
    settings = load_settings()
    # A script is no service, so it signs nothing: it sends the token that it was given, or none.
    signer = Signer(settings.model_copy(update={"auth": "local"}), "script")
    timeout = httpx2.Timeout(settings.timeout_s, connect=3)
    async with httpx2.AsyncClient(timeout=timeout, trust_env=False) as http:
        yield Peer(PeerConfig(url=remote.url, token=remote.token), http, signer)
