"""Which tokens open a service: the gateway's, an OIDC provider's, and no others."""

import time

import jwt
import pytest
from cryptography.hazmat.primitives.asymmetric import rsa

from sennit.access.keys import Keyring
from sennit.access.tokens import person_token

CARD = "/.well-known/agent-card.json"


def with_payload_of(token, other):
    header, _, signature = token.split(".")
    return ".".join([header, other.split(".")[1], signature])


@pytest.fixture(scope="module")
def office(open_office):
    return open_office("employee-mcp")


@pytest.fixture(scope="module")
def bad_tokens(office, issuer, tmp_path_factory):
    """Each with a part of the reason that its bearer is given."""
    claims, key_id = issuer.claims("eve", "hr"), {"kid": issuer.key_id}
    foreign_key = rsa.generate_private_key(65537, 2048)
    public_key = issuer.documents["/keys"]["keys"][0]["n"]
    other_home = tmp_path_factory.mktemp("other-home")
    edited = with_payload_of(office.token("eve"), office.token("eve", "hr"))
    return {
        "expired": (person_token(Keyring(office.home, "hr-gateway"), "eve", ["hr"], -1), "expired"),
        "expired OIDC": (issuer.token("eve", "hr", exp=time.time() - 1), "expired"),
        "never expiring": (issuer.token("eve", "hr", exp=None), "incomplete"),
        "not valid yet": (issuer.token("eve", "hr", nbf=time.time() + 3000), "not valid yet"),
        "unsigned": (jwt.encode(claims, None, "none", key_id), "not signed"),
        "public key as a secret": (jwt.encode(claims, public_key, "HS256", key_id), "not signed"),
        "wrong audience": (issuer.token("eve", "hr", aud="payroll"), "another audience"),
        "our audience from OIDC": (issuer.token("eve", "hr", aud="sennit"), "another audience"),
        "no audience": (issuer.token("eve", "hr", aud=None), "incomplete"),
        "a neighbour's hop": (
            office.hop_token("hr-gateway", "eve", "hr", to=office.url("relay")),
            "another audience",
        ),
        "another mesh's key": (
            person_token(Keyring(other_home, "hr-gateway"), "eve", ["hr"], 600),
            "key is unknown",
        ),
        "another issuer": (issuer.token("eve", "hr", iss=f"{issuer.url}/x"), "key is unknown"),
        "issuer as a path": (issuer.token("eve", iss="sennit:../keys/relay"), "key is unknown"),
        "another key, same id": (jwt.encode(claims, foreign_key, "RS256", key_id), "wrongly"),
        "edited": (edited, "wrongly signed"),
        "no subject": (issuer.token("eve", "hr", sub=None), "incomplete"),
        "subject of two lines": (issuer.token("eve\nboss", "hr"), "not printable"),
        "not a token": ("letmein", "malformed"),
    }


@pytest.mark.parametrize("at", ["hr-gateway", "clerk", "employee-mcp"])
def test_bad_tokens_get_401_with_the_reason(office, bad_tokens, at):
    for name, (token, reason) in bad_tokens.items():
        response = office.send("POST", "/mcp", token, at=at, json={})
        assert (name, response.status_code) == (name, 401)
        assert reason in response.json()["detail"], name
        assert response.headers["WWW-Authenticate"] == "Bearer"
        assert token not in response.text


def test_token_command_prints_a_working_token_and_nothing_else(office, unique):
    printed = office.shell().call("token", unique, "--role", "approver", "--role", "hr")
    [token] = printed.stdout.splitlines()
    assert (printed.returncode, printed.stderr) == (0, "")
    caller = office.ask("who", agent="clerk", token=token).data["task"]
    assert (caller["subject"], caller["roles"]) == (unique, ["hr"])
    assert office.send("GET", "/approvals", token).status_code == 200


@pytest.mark.parametrize("arguments", [[""], ["ann", "--hours", "0"]])
def test_token_command_refuses_to_make_a_useless_token(office, arguments):
    printed = office.shell().call("token", *arguments, status=2)
    assert (printed.returncode, printed.stdout) == (2, "")
    assert printed.stderr.startswith("error: ")


def test_oidc_token_gives_its_subject_and_roles(office, issuer):
    token = issuer.token("olga", "hr", aud=["account", "staff-portal"], nbf=time.time() + 30)
    caller = office.ask("who", agent="clerk", token=token).data["task"]
    assert (caller["subject"], caller["roles"]) == ("olga", ["hr"])


def test_oidc_providers_new_key_works_at_once_and_its_old_one_stops(office, issuer, monkeypatch):
    monkeypatch.setattr("sennit.access.issuers.SPACING_S", 0.05)
    old = issuer.token("olga")
    assert office.send("GET", "/tasks", old, at="relay").status_code == 200
    before = issuer.key, issuer.key_id, issuer.documents["/keys"]
    issuer.rotate()
    try:
        assert office.send("GET", "/tasks", issuer.token("olga"), at="relay").status_code == 200
        refused = office.send("GET", "/tasks", old, at="relay")
        assert refused.status_code == 401
        assert "key is unknown" in refused.text
    finally:
        issuer.key, issuer.key_id, issuer.documents["/keys"] = before


def test_local_mode_refuses_a_bad_token_rather_than_ignore_it(home):
    assert home.send("GET", "/tasks").status_code == 200
    assert home.send("GET", "/tasks", "letmein").status_code == 401


def test_card_declares_its_schemes_to_both_versions_of_a2a(office, issuer):
    from a2a.client.card_resolver import parse_agent_card
    from a2a.compat.v0_3.types import AgentCard

    discovery = f"{issuer.url}/.well-known/openid-configuration"
    card = parse_agent_card(office.send("GET", CARD).json())
    assert card.security_schemes["bearer"].http_auth_security_scheme.scheme == "bearer"
    oidc = card.security_schemes["oidc"].open_id_connect_security_scheme
    assert oidc.open_id_connect_url == discovery
    assert [list(each.schemes) for each in card.security_requirements] == [["bearer"], ["oidc"]]

    older = AgentCard.model_validate(office.send("GET", CARD).json())
    assert older.security_schemes["bearer"].root.scheme == "bearer"
    assert older.security_schemes["oidc"].root.open_id_connect_url == discovery
    assert older.security == [{"bearer": []}, {"oidc": []}]


def test_card_declares_only_the_schemes_in_use(strict, home):
    assert list(strict.send("GET", CARD).json()["securitySchemes"]) == ["bearer"]
    assert "securitySchemes" not in home.send("GET", CARD).json()
