"""Discovery: peers are given as addresses, and known by their cards."""

import asyncio
from collections.abc import Sequence

import httpx2

from sennit.access.tokens import Signer
from sennit.errors import InputError, UnavailableError
from sennit.service import Card
from sennit.wire.peer import Peer

SEEK_EVERY_S = 0.5
REFRESH_EVERY_S = 30


class Peers:
    def __init__(self, urls: Sequence[str], http: httpx2.AsyncClient, signer: Signer) -> None:
        self.all = [Peer(url, http, signer) for url in urls]

    async def watch(self) -> None:
        """Keep reading the cards, so that services may start in any order."""

        async def watch_one(peer: Peer) -> None:
            while True:
                await peer.refresh()
                await asyncio.sleep(REFRESH_EVERY_S if peer.card else SEEK_EVERY_S)

        await asyncio.gather(*map(watch_one, self.all))

    async def refresh(self) -> None:
        await asyncio.gather(*(peer.refresh() for peer in self.all))

    async def cards(self) -> list[Card]:
        if not any(peer.card for peer in self.all):
            await self.refresh()
        cards = {peer.card.name: peer.card for peer in reversed(self.all) if peer.card}
        if not cards:
            raise UnavailableError(
                self._unseen()
                or "No agent is set up to answer. Start one, and add its address to SENNIT_PEERS."
            )
        return list(cards.values())[::-1]

    async def find(self, name: str) -> Peer | None:
        if self._known(name) is None:
            await self.refresh()
        return self._known(name)

    async def named(self, name: str) -> Peer:
        if peer := await self.find(name):
            return peer
        if unseen := self._unseen():
            raise UnavailableError(f"{name} cannot be found. {unseen}")
        names = ", ".join(peer.name for peer in self.all) or "none"
        raise InputError(
            f"There is no agent named {name!r} among the peers ({names}). Check the name, or add "
            "its address to SENNIT_PEERS."
        )

    def configured(self, name: str, url: str) -> Peer | None:
        """The peer of an earlier call, even if it has moved or is down. None if it was removed."""
        return self._known(name) or next(
            (peer for peer in self.all if peer.url == url and peer.card is None), None
        )

    def _known(self, name: str) -> Peer | None:
        return next((peer for peer in self.all if peer.card and peer.name == name), None)

    def _unseen(self) -> str:
        return " ".join(peer.trouble or "" for peer in self.all if peer.card is None)
