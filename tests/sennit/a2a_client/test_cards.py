"""Discovery, against cards that are wrong in every way that we could think of."""

import asyncio
import gzip
import json

import httpx2
import pytest
from starlette.responses import JSONResponse, RedirectResponse, Response, StreamingResponse

from sennit.a2a_client.peer import CARD_TIMEOUT_S
from sennit.a2a_client.peer_config import PeerConfig
from sennit.a2a_client.peers import Peers
from sennit.access.tokens import Signer
from sennit.launch.ports import free_ports
from sennit.values.caller import LOCAL
from sennit.values.errors import SennitError, UnavailableError
from sennit.values.messages import Content, Envelope
from sennit.values.settings import Settings

from ...loop_clock import advance_loop

CARD = {"name": "odd", "url": "/", "protocolVersion": "0.3.0"}


@pytest.fixture
async def peers_at(tmp_path):
    # These peers speak plain HTTP, and loading certificates takes longer than a test.
    async with httpx2.AsyncClient(trust_env=False, verify=False) as http:
        yield lambda *urls: Peers(
            [PeerConfig(url=url) for url in urls],
            http,
            Signer(Settings(home=tmp_path), "hr-gateway"),
            30,
        )


async def endless():
    async def chunks():
        while True:
            yield b" " * 65_536
            await asyncio.sleep(0)

    return StreamingResponse(chunks())


BAD_CARDS = {
    "html": (Response("<html>"), "not JSON"),
    "list": (JSONResponse([]), "JSON object"),
    "deep": (Response("[" * 100_000), "not JSON"),
    "nan": (Response(json.dumps(CARD | {"x": float("nan")})), "not JSON"),
    "endless": (endless, "larger than 256 KB"),
    "packed": (Response(gzip.compress(b"{}"), headers={"Content-Encoding": "gzip"}), "not JSON"),
    "nameless": (JSONResponse(CARD | {"name": " "}), "its name must be"),
    "escape": (JSONResponse(CARD | {"name": "a\x1b[2J"}), "its name must be"),
    "mistyped": (JSONResponse(CARD | {"skills": 7}), "Invalid agent card structure"),
    "grpc": (JSONResponse(CARD | {"preferredTransport": "GRPC"}), "neither JSONRPC nor"),
    "missing": (Response(status_code=404), "HTTP 404"),
    "private": (Response(status_code=401), "Give it a token in SENNIT_PEERS_FILE"),
    "redirect": (RedirectResponse("/good/.well-known/agent-card.json"), "HTTP 307"),
}


@pytest.mark.parametrize("name", BAD_CARDS)
async def test_a_bad_card_is_its_own_peers_trouble(site, peers_at, name):
    response, says = BAD_CARDS[name]
    peers = peers_at(site.card(name, response), site.agent("good"))
    bad, good = await peers.listing()
    assert (bad["status"], good["status"]) == ("down", "up")
    assert says in bad["trouble"]
    assert [card.name for card in await peers.cards()] == ["good"]


async def test_a_question_does_not_wait_for_a_slow_card(site, peers_at):
    peers = peers_at(site.silent("stuck"), site.agent("good"))
    assert [card.name for card in await peers.cards()] == ["good"]
    assert not peers.all[0].slow, "Its time was already up."
    advance_loop(CARD_TIMEOUT_S)
    assert "did not send its card" in (await peers.listing())[0]["trouble"]


async def test_the_first_of_two_peers_with_one_name_keeps_it(site, other_site, peers_at):
    peers = peers_at(site.agent("twin"), other_site.agent("twin"))
    assert "has the same name" in (await peers.listing())[1]["trouble"]
    assert (await peers.named("twin")).url == f"{site.url}/twin"
    assert len(await peers.cards()) == 1


async def test_a_peer_may_start_late_and_keeps_its_last_good_card(site, peers_at):
    peers = peers_at(f"{site.url}/late")
    with pytest.raises(UnavailableError, match="HTTP 404"):
        await peers.cards()
    site.agent("late")
    assert (await peers.named("late")).card
    site.card("late", Response("<html>"))
    [listed] = await peers.listing()
    assert (listed["name"], listed["status"]) == ("late", "down")


async def test_an_address_where_nothing_listens_is_explained(peers_at):
    with pytest.raises(UnavailableError, match="Start it, or correct SENNIT_PEERS"):
        await peers_at(f"http://127.0.0.1:{free_ports(1)[0]}").cards()


@pytest.mark.parametrize("version", ["0.3.0", "1.0"])
@pytest.mark.parametrize("streams", [False, True])
@pytest.mark.parametrize(
    "body",
    [
        "<html>",
        "[]",
        "null",
        "{}",
        '{"jsonrpc": "2.0", "id": 1, "result": {}}',
        '{"jsonrpc": "2.0", "id": 1, "result": 7}',
        '{"jsonrpc": "2.0", "id": 1, "error": "no"}',
        '{"jsonrpc": "2.0", "id": 1, "error": {"code": -32603, "message": "no"}}',
    ],
)
async def test_an_answer_that_is_not_a2a_is_an_error_that_names_the_peer(
    site, peers_at, version, streams, body
):
    card = CARD | {"protocolVersion": version, "capabilities": {"streaming": streams}}
    url = site.card("odd", JSONResponse(card))
    site.answer("odd", Response(body, media_type="application/json"))
    peer = await peers_at(url).named("odd")
    with pytest.raises(SennitError, match="odd") as caught:
        async for _ in peer.exchange(LOCAL, Content("Hello"), Envelope(message_id="m"), None):
            pass
    assert not isinstance(caught.value, UnavailableError), "It would be sent again."
