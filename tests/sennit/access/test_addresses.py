"""Where a service listens, which names and pages may reach it, and what its card says of that."""

from pathlib import Path

import pytest

from sennit.launch.plan import Member
from sennit.testing import Mesh

from .services.vault import vault

CLERK = str(Path(__file__).with_name("services") / "clerk.py")
CARD = "/.well-known/agent-card.json"
PUBLIC = "https://agents.example/teams/clerk"
ROUTES = [("GET", "/health"), ("GET", CARD), ("GET", "/tasks"), ("POST", "/"), ("POST", "/mcp")]


class OnEveryInterface(Member):
    @property
    def command(self):
        return [*super().command, "--host", "0.0.0.0"]


@pytest.fixture(scope="module")
def office(open_office):
    return open_office(vault())


@pytest.fixture
def wildcard(home):
    env = {"SENNIT_AUTH": "token", "SENNIT_ALLOWED_HOSTS": "clerk.sennit.svc"}
    mesh = Mesh(CLERK, env=env)
    mesh.members["clerk"] = OnEveryInterface(**vars(mesh.members["clerk"]))
    with mesh:
        yield mesh


def addresses(card):
    return {card["url"], *(each["url"] for each in card["supportedInterfaces"])}


@pytest.mark.parametrize("host", ["0.0.0.0", "::"])
def test_local_mode_refuses_to_listen_beyond_loopback(home, host, monkeypatch):
    monkeypatch.setattr("sennit.launch.serve.bind", lambda *_: pytest.fail("It would listen."))
    refused = home.shell().call("serve", CLERK, "--host", host, status=2)
    assert "SENNIT_AUTH=token" in refused.stderr


@pytest.mark.parametrize(
    "host",
    [
        "rebound.example",
        "localhost.rebound.example",
        "127.0.0.1.rebound.example:8000",
        "rebound.example@localhost",
        "localhost/rebound.example",
        "localhost:no-port",
        "0.0.0.0:8000",
        "other.sennit.svc",
        "",
    ],
)
def test_unknown_host_is_refused_on_every_kind_of_route(home, host):
    for method, path in ROUTES:
        response = home.send(method, path, headers={"Host": host})
        assert response.status_code == 403
        assert "SENNIT_ALLOWED_HOSTS" in response.json()["detail"]


@pytest.mark.parametrize(
    "host", ["localhost:1234", "[::1]:8000", "clerk.sennit.svc", "Clerk.Sennit.svc:8002"]
)
def test_loopback_and_a_configured_service_name_are_accepted(home, host):
    assert home.send("GET", "/tasks", headers={"Host": host}).status_code == 200
    assert '"local' in home.use_tool("whoami", headers={"Host": host}).text.replace("\\", "")


@pytest.mark.parametrize("origin", ["https://page.example", "null", "http://127.0.0.1:1"])
def test_page_from_another_origin_is_refused(home, origin):
    for method, path in [*ROUTES, ("OPTIONS", "/inquire")]:
        response = home.send(method, path, headers={"Origin": origin})
        assert response.status_code == 403
        assert "access-control-allow-origin" not in response.headers


def test_page_from_the_services_own_or_public_origin_is_accepted(home, strict, unique):
    assert home.send("GET", "/tasks", headers={"Origin": home.url()}).status_code == 200
    public = {"Origin": "https://agents.example"}
    assert strict.send("GET", "/tasks", strict.token(unique), headers=public).status_code == 200


def test_token_mode_checks_the_host_too_except_for_probes(strict, unique):
    def status(path):
        other = {"Host": "other.sennit.svc"}
        return strict.send("GET", path, strict.token(unique), headers=other).status_code

    assert [status(path) for path in ("/tasks", CARD, "/health", "/ready")] == [403, 403, 200, 200]


@pytest.mark.slow
def test_card_of_a_wildcard_listener_names_the_address_that_reached_it(wildcard):
    assert "0.0.0.0" in wildcard.processes["clerk"].args
    assert addresses(wildcard.http.get(CARD).json()) == {f"{wildcard.url()}/"}
    named = wildcard.http.get(CARD, headers={"Host": "clerk.sennit.svc:9000"})
    assert addresses(named.json()) == {"http://clerk.sennit.svc:9000/"}


def test_hop_token_for_a_clusters_service_name_works_at_that_service_alone(office):
    def send(address):
        token = office.hop_token("hr-gateway", "tess", "treasurer", to=address)
        return office.send("GET", "/tasks", token, at="vault", headers={"Host": "vault.sennit.svc"})

    port = office.members["vault"].port
    assert send(f"http://vault.sennit.svc:{port}").status_code == 200
    assert send("http://vault.sennit.svc").status_code == 200
    for neighbour in (f"http://other.sennit.svc:{port}", "http://vault.sennit.svc:81"):
        assert send(neighbour).status_code == 401
        assert "SENNIT_ALLOWED_HOSTS" in send(neighbour).text


@pytest.mark.parametrize("prefix", ["/teams/clerk", ""], ids=["kept", "stripped"])
def test_path_prefix_works_whether_or_not_the_proxy_strips_it(strict, unique, prefix):
    token = strict.hop_token("hr-gateway", unique, to=PUBLIC)
    card = strict.send("GET", prefix + CARD, headers={"Host": "agents.example"})
    assert addresses(card.json()) == {f"{PUBLIC}/"}
    assert strict.send("GET", f"{prefix}/ready").status_code == 200
    assert strict.send("GET", f"{prefix}/tasks").status_code == 401

    for path in {prefix or "/", f"{prefix}/"}:
        for method in ("SendMessage", "SendStreamingMessage", "message/send", "message/stream"):
            assert "completed" in strict.say(method, "echo hi", token, path=path).text.lower()
    body, plain = {"question": "echo hi"}, {"Accept": "text/plain"}
    streamed = strict.send("POST", f"{prefix}/inquire", token, json=body, headers=plain)
    assert streamed.text.strip() == "hi"
    assert unique in strict.use_tool("whoami", token, path=f"{prefix}/mcp").text
    assert "/teams/clerk/openapi.json" in strict.send("GET", f"{prefix}/docs", token).text


@pytest.mark.parametrize("path", ["/teams/clerkhealth", "/health/%2e%2e/tasks", "//tasks"])
def test_path_that_only_looks_open_needs_a_token(strict, path):
    assert strict.send("GET", path).status_code == 401
