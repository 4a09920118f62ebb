"""Fetched keys, when their issuer changes them, fails or is pestered."""

import asyncio

import httpx2
import pytest

from sennit.access import issuers
from sennit.access.issuers import DISCOVERY_PATH, RemoteKeys
from sennit.access.keys import Keyring
from sennit.values.errors import UnavailableError


class Issuer:
    def __init__(self, home):
        self.keyring, self.fetches, self.broken = Keyring(home, "issuer"), 0, None
        http = httpx2.AsyncClient(transport=httpx2.MockTransport(self.answer))
        self.remote = RemoteKeys(http, f"http://issuer.test{DISCOVERY_PATH}")

    def answer(self, request):
        if self.broken:
            return self.broken
        if request.url.path == DISCOVERY_PATH:
            return httpx2.Response(200, json={"jwks_uri": "http://issuer.test/keys"})
        self.fetches += 1
        return httpx2.Response(200, json={"keys": self.keyring.public_keys()})


@pytest.fixture
def issuer(tmp_path, monkeypatch):
    monkeypatch.setattr(issuers, "SPACING_S", 0.01)
    return Issuer(tmp_path)


async def test_known_key_is_not_fetched_again(issuer):
    key_id = issuer.keyring.rotate()
    assert [(await issuer.remote.get(key_id)).key_id for _ in range(3)] == [key_id] * 3
    assert issuer.fetches == 1


async def test_flood_of_made_up_key_ids_is_no_flood_at_the_issuer(issuer):
    issuer.keyring.rotate()
    found = await asyncio.gather(*(issuer.remote.get(f"made-up-{n}") for n in range(200)))
    assert found == [None] * 200
    assert issuer.fetches <= 2


async def test_withdrawn_key_stops_working_once_the_copy_is_old(issuer, monkeypatch):
    issuer.keyring.rotate(), issuer.keyring.rotate()
    old = issuer.keyring.ids()[0]
    assert await issuer.remote.get(old)
    issuer.keyring.retire(now=True)
    monkeypatch.setattr(issuers, "FRESH_S", 0)
    assert await issuer.remote.get(old) is None


async def test_token_may_leave_out_the_id_of_an_only_key(issuer, monkeypatch):
    key_id = issuer.keyring.rotate()
    assert (await issuer.remote.get(None)).key_id == key_id
    issuer.keyring.rotate()
    monkeypatch.setattr(issuers, "FRESH_S", 0)
    assert await issuer.remote.get(None) is None


@pytest.mark.parametrize(
    "broken",
    [
        httpx2.Response(500),
        httpx2.Response(200, text="<html>"),
        httpx2.Response(200, json=[]),
        httpx2.Response(200, json={"jwks_uri": "http://[bad"}),
        httpx2.Response(200, json={"jwks_uri": "http://issuer.test/keys", "keys": ["text"]}),
    ],
)
async def test_while_an_issuer_fails_known_keys_work_and_others_get_503(
    issuer, monkeypatch, broken
):
    key_id = issuer.keyring.rotate()
    await issuer.remote.get(key_id)
    issuer.broken = broken
    monkeypatch.setattr(issuers, "FRESH_S", 0)
    assert await issuer.remote.get(key_id)
    with pytest.raises(UnavailableError, match="cannot be read"):
        await issuer.remote.get("new")

    issuer.broken = None
    assert await issuer.remote.get(issuer.keyring.rotate())
