"""Who asked is known at every hop, and decides what they may reach."""

import json
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import jwt
import pytest

from sennit.access.keys import RETIRE_AFTER_S
from sennit.testing import Reply, ToolCall
from sennit.values.errors import ForbiddenError

from .services.vault import vault


@pytest.fixture(scope="module")
def office(open_office):
    return open_office("employee-agent", vault())


def test_specialist_two_hops_down_knows_who_asked(office):
    told = office.ask("who", agent="relay", token=office.token("ann", "hr", "approver")).data
    caller = {"subject": "ann", "roles": ["hr"], "via": "relay"}
    assert told == {"task": caller, "step": caller}


def test_mcp_tool_knows_who_asked(office):
    told = office.ask("mcp whoami", agent="relay", token=office.token("ann", "hr")).text
    assert json.loads(told) == {"subject": "ann", "roles": ["hr"], "via": "relay"}


def test_two_callers_on_one_agent_never_meet_in_a_model_call_or_a_tool(office, model, unique):
    names = [f"{unique}-{letter}" for letter in "abcd"]
    overlap = threading.Barrier(len(names), timeout=60)

    def script(request):
        if not request.tool_results:
            overlap.wait()
        return "".join(request.tool_results) or Reply(tools=[ToolCall("whoami")])

    def talk(name):
        options = {"agent": "relay", "token": office.token(name), "context_id": unique}
        return [office.ask(f"model {name} says {n}", **options).text for n in ("one", "two")]

    model.script, before = script, len(model.requests)
    with ThreadPoolExecutor(len(names)) as pool:
        answers = list(pool.map(talk, names))

    assert answers == [[json.dumps([name, name])] * 2 for name in names]
    heard = [" ".join(m.text for m in request.messages) for request in model.requests[before:]]
    assert [sum(name in text for name in names) for text in heard] == [1] * 16
    assert sum("says one" in text and "says two" in text for text in heard) == 8


def test_each_hop_gets_a_short_lived_token_for_that_peer_and_never_the_users(office, issuer):
    users = issuer.token("olga", "hr", "approver")
    # The listener notes the token, and answers 404.
    assert office.ask("hello", agent="listener", token=users).state == "failed"
    sent = issuer.authorizations[-1].removeprefix("Bearer ")

    claims = jwt.decode(sent, options={"verify_signature": False})
    assert (claims["iss"], claims["aud"]) == ("sennit:hr-gateway", issuer.url)
    assert (claims["sub"], claims["roles"]) == ("olga", ["hr"])
    assert claims["exp"] <= time.time() + 60
    for service in office.members:
        assert office.send("GET", "/tasks", sent, at=service).status_code == 401


def test_directory_needs_a_token_with_its_role(office):
    def status(token):
        return office.use_tool("get_skills", token, at="employee-mcp").status_code

    assert [status(None), status(office.token("ann"))] == [401, 403]
    assert (
        "Python" in office.use_tool("get_skills", office.token("ann", "hr"), at="employee-mcp").text
    )


def test_directorys_role_holds_through_the_agents_in_front_of_it(office):
    def ask(*roles):
        question, token = "who knows Python?", office.token("ann", *roles)
        return office.ask(question, agent="employee-agent", token=token)

    # First with the role, so that anything that an agent caches is there to be leaked.
    assert ask("hr").data["total"] > 0
    try:
        refused = ask()
    except ForbiddenError as error:
        assert "'hr' role" in str(error)
    else:
        assert (refused.state, refused.error.code, refused.data) == ("failed", "forbidden", {})
        assert "'hr' role" in refused.text


def test_agents_role_is_a_403_at_the_gateway(office):
    with pytest.raises(ForbiddenError, match="vault needs a token with the 'treasurer' role"):
        office.ask("hello", agent="vault", token=office.token("ann"))


def test_service_on_its_own_home_trusts_only_the_services_on_its_list(office):
    def status(service):
        token = office.hop_token(service, "tess", "treasurer", to=office.url("vault"))
        return office.send("GET", "/tasks", token, at="vault").status_code

    assert (status("hr-gateway"), status("relay")) == (200, 401)


def test_published_keys_are_each_services_own_and_hold_nothing_private(office, ann):
    office.ask("who", agent="relay", token=ann)
    gateway, relay = (
        office.send("GET", "/.well-known/jwks.json", at=name).json()["keys"]
        for name in ("hr-gateway", "relay")
    )
    assert not {key["x"] for key in gateway} & {key["x"] for key in relay}
    assert {frozenset(key) for key in gateway + relay} == {
        frozenset({"kty", "crv", "x", "kid", "alg", "use"})
    }
    assert {path.stat().st_mode & 0o077 for path in office.home.glob("keys/*/*.pem")} == {0}


@pytest.mark.slow
def test_keys_rotate_under_load_and_no_call_fails(office, issuer):
    """The relay's peer shares its home; the gateway's fetches its keys over HTTP."""
    token, rotating = issuer.token("tess", "treasurer"), ("hr-gateway", "relay")
    waiting = office.ask("same", agent="vault", token=token)
    old_person = office.token("ann")

    def ask_both():
        return (
            office.ask("hello", agent="vault", token=token).text,
            office.ask("who", agent="relay", token=token).data["task"]["via"],
        )

    def rotate():
        new = {service: office.add_key(service, age_s=RETIRE_AFTER_S) for service in rotating}
        # Stands for the minutes in which calls that carry the old key come to an end.
        begun = len(answers)
        while len(answers) < begun + 2 and not stopped.is_set():
            time.sleep(0.01)
        for service in rotating:
            retired = office.shell().sennit("keys", service, "--retire")
            assert retired.stdout.split() == [new[service]]

    answers, stopped = [ask_both()], threading.Event()
    with ThreadPoolExecutor(1) as pool:
        rotated = pool.submit(rotate)
        try:
            while not rotated.done():
                answers.append(ask_both())
        finally:
            stopped.set()
        rotated.result()
    assert {*answers, ask_both()} == {("tess via hr-gateway", "relay")}

    for at in ("hr-gateway", "clerk"):
        assert office.send("GET", "/tasks", old_person, at=at).status_code == 401
    office.reply(waiting.task_id, "approve", token=office.token("boss", "approver"))
    assert office.wait(waiting.task_id, token=token).state == "completed"
