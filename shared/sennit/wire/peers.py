"""Discovery: peers are given as addresses, and known by their cards."""

import asyncio
import time
from collections.abc import Iterable, Sequence
from http.cookiejar import DefaultCookiePolicy
from typing import Any

import httpx2

from sennit.access.tokens import Signer
from sennit.errors import InputError, UnavailableError
from sennit.service import Card
from sennit.wire.contacts import Contact
from sennit.wire.peer import Peer

SEEK_EVERY_S = 0.5
RETRY_BROKEN_EVERY_S = 5
REFRESH_EVERY_S = 30
# The most that one missing or slow peer may hold up a question for another.
GLANCE_S = 0.2


class Peers:
    def __init__(self, urls: Sequence[str], http: httpx2.AsyncClient, signer: Signer) -> None:
        self.all: list[Peer] = []
        self._http = http
        self._signer = signer
        # A cookie would go to every peer on its host, and from one user's call to the next.
        http.cookies.jar.set_policy(DefaultCookiePolicy(allowed_domains=[]))
        self.add(Contact(url=url) for url in urls)

    def add(self, contacts: Iterable[Contact]) -> None:
        """Before `watch`. A contact replaces an earlier one with its address."""
        added = {contact.url: Peer(contact, self._http, self._signer) for contact in contacts}
        self.all = list(({peer.url: peer for peer in self.all} | added).values())

    async def watch(self) -> None:
        """Keep reading the cards, so that services may start in any order."""

        async def watch_one(peer: Peer) -> None:
            while True:
                await peer.refresh()
                seek_s = SEEK_EVERY_S if peer.absent or peer.slow else RETRY_BROKEN_EVERY_S
                await asyncio.sleep(REFRESH_EVERY_S if peer.card else seek_s)

        await asyncio.gather(*map(watch_one, self.all))

    async def refresh(self) -> None:
        """Read every card now, but wait only briefly for those known to be slow."""
        await asyncio.gather(*(_glance([p]) if p.slow else p.refresh() for p in self.all))

    async def listing(self) -> list[dict[str, Any]]:
        await self.refresh()
        troubles = [peer.trouble or self._name_taken(peer) for peer in self.all]
        return [
            {"name": None, **peer.document}
            | {"address": peer.url, "status": "down" if trouble else "up", "trouble": trouble}
            for peer, trouble in zip(self.all, troubles, strict=True)
        ]

    async def cards(self) -> list[Card]:
        if not any(peer.card for peer in self.all):
            await self._seek()
        # One that has just started must not lose its first question to another.
        recently = time.monotonic() - GLANCE_S / 2
        if due := [p for p in self.all if p.absent and not p.card and p.tried_at < recently]:
            await _glance(due)
        cards = [peer.card for peer in self.all if peer.card and self._known(peer.name) is peer]
        if not cards:
            raise UnavailableError(
                self._unseen()
                or "No agent is set up to answer. Start one, and add its address to SENNIT_PEERS."
            )
        return cards

    async def find(self, name: str) -> Peer | None:
        if self._known(name) is None:
            await self._seek(name)
        return self._known(name)

    async def named(self, name: str) -> Peer:
        if peer := await self.find(name):
            return peer
        names = ", ".join(peer.name for peer in self.all if peer.card) or "none"
        if unseen := self._unseen():
            raise UnavailableError(f"{name} is not among the peers that answer ({names}). {unseen}")
        raise InputError(
            f"There is no agent named {name!r} among the peers ({names}). Check the name, or add "
            "its address to SENNIT_PEERS."
        )

    def configured(self, name: str, url: str) -> Peer | None:
        """The peer of an earlier call, even if it has moved or is down. None if it was removed."""
        return self._known(name) or next(
            (peer for peer in self.all if peer.url == url and peer.card is None), None
        )

    async def _seek(self, name: str | None = None) -> None:
        """Read the cards until the one with this name, or any, is there."""
        for read in asyncio.as_completed([peer.refresh() for peer in self.all]):
            await read
            if any(peer.card and name in (None, peer.name) for peer in self.all):
                return

    def _known(self, name: str) -> Peer | None:
        return next((peer for peer in self.all if peer.card and peer.name == name), None)

    def _name_taken(self, peer: Peer) -> str | None:
        first = self._known(peer.name)
        if first is None or first is peer:
            return None
        return f"{first.url} has the same name. Give this one another in SENNIT_PEERS_FILE."

    def _unseen(self) -> str:
        return " ".join(peer.trouble or "" for peer in self.all if peer.card is None)


async def _glance(peers: Sequence[Peer]) -> None:
    await asyncio.wait([peer.refresh() for peer in peers], timeout=GLANCE_S)
