"""What is sent to a peer, and where."""

import pytest

from sennit import InputError
from sennit.a2a_client.peer_config import PeerConfig, read_peers_file
from sennit.values.redaction import redact


def test_a_stranger_gets_no_token_and_no_cookie(gateway, site, token):
    for _ in range(2):
        assert gateway.ask("Hello", agent="streamed", token=token).state == "completed"
    for headers in site.calls_to("streamed"):
        assert not {"authorization", "x-api-key", "cookie"} & set(headers)


@pytest.mark.parametrize("agent", ["locked", "Renamed"])
def test_a_peer_gets_its_own_credential(gateway, token, agent):
    assert gateway.ask("Hello", agent=agent, token=token).text == "Heard Hello"


@pytest.mark.parametrize("agent", ["shut", "rest-shut"])
def test_a_missing_credential_is_named_as_the_cause(gateway, token, agent):
    result = gateway.ask("Hello", agent=agent, token=token)
    assert result.text == f"{agent} answered HTTP 401. Give it a token in SENNIT_PEERS_FILE."


def test_a_card_that_claims_to_be_ours_learns_nothing_of_the_user(gateway, site, token):
    gateway.ask("Hello", agent="claimant", token=token)
    assert "authorization" not in site.calls_to("claimant")[-1]


def test_a_peer_that_the_operator_names_gets_a_token_that_works_nowhere_else(gateway, site, token):
    gateway.ask("Hello", agent="member", token=token)
    given = site.calls_to("member")[-1]["authorization"].removeprefix("Bearer ")
    assert gateway.http.get("/tasks", headers=gateway.headers(token)).status_code == 200
    assert gateway.http.get("/tasks", headers=gateway.headers(given)).status_code == 401


def test_the_mcp_tools_need_a_token_like_any_other_route(gateway, token):
    ping = {"jsonrpc": "2.0", "id": 1, "method": "ping"}
    accept = {"Accept": "application/json, text/event-stream"}
    assert gateway.http.post("/mcp", json=ping, headers=accept).status_code == 401
    assert gateway.http.post("/mcp", json=ping, headers=gateway.headers(token) | accept).is_success


def test_a_card_that_names_another_origin_is_called_where_it_was_found(gateway, other_site, token):
    assert gateway.ask("Hello", agent="lost", token=token).text == "Heard Hello"
    assert "add it to `follow`" in gateway.ask("Hello", agent="pointer", token=token).text
    assert other_site.calls_to("lost") == other_site.calls_to("pointer") == []


def test_another_origin_is_followed_where_configured(gateway, other_site, token):
    assert gateway.ask("Hello", agent="moved", token=token).text == "Heard Hello"
    assert [said for said, _ in other_site.agents["moved"].heard] == ["Hello"]


@pytest.mark.parametrize(
    ("configured", "on_the_card", "called"),
    [
        ("http://a.test", "http://a.test:80/rpc", "http://a.test:80/rpc"),
        ("http://a.test:9000", "http://0.0.0.0:9000/", "http://a.test:9000/"),
        ("https://a.test", "http://a.test/rpc", "https://a.test/rpc"),
        ("https://a.test/x", "http://localhost:9000/", "https://a.test/x/"),
        ("https://a.test/x", "http://localhost:9000/x/rpc", "https://a.test/x/rpc"),
        ("http://a.test", "http://a.test@b.test/", "http://a.test/"),
        ("http://a.test", "/rpc", "http://a.test/rpc"),
    ],
)
def test_calls_stay_at_the_configured_origin(configured, on_the_card, called):
    assert PeerConfig(url=configured).endpoint(on_the_card) == called


PEER = '[[peer]]\nurl = "http://a.test"\n'


@pytest.mark.parametrize(
    ("content", "says"),
    [
        (None, "cannot be read"),
        ("[[peer", "is not TOML"),
        ('[peer]\nurl = "http://a.test"', "only [[peer]] tables"),
        ('[[peer]]\nurl = "a.test"', "peer 1: url: each address must look like"),
        (PEER + 'tokn = "hunter2hunter2"', "peer 1: tokn"),
        (PEER + 'token = "hunter2\\nhunter2"', "one line of ASCII"),
        (PEER + 'token_env = "SENNIT_TEST_UNSET"', "is not set"),
        (PEER + 'header = "X-Key"', "header needs a token"),
        (PEER + PEER, "peer 2: http://a.test is listed twice"),
    ],
)
def test_a_faulty_peers_file_is_explained_without_its_secrets(tmp_path, content, says):
    path = tmp_path / "peers.toml"
    if content:
        path.write_text(content)
    with pytest.raises(InputError, match="SENNIT_PEERS_FILE") as caught:
        read_peers_file(path)
    assert says in str(caught.value)
    assert "hunter2" not in str(caught.value)


def test_a_token_from_the_file_is_masked_if_a_peer_repeats_it(tmp_path):
    path = tmp_path / "peers.toml"
    path.write_text(PEER + 'token = "only-in-this-file"')
    read_peers_file(path)
    assert redact("Bad key only-in-this-file") == "Bad key [secret]"
