"""Every route and RPC against every kind of caller. A route that has no row here fails a test."""

import json
import os
import uuid
from contextlib import closing
from dataclasses import dataclass, replace
from unittest.mock import patch

import httpx2
import pytest
from a2a.server.routes.jsonrpc_dispatcher import JSONRPC03Adapter, JsonRpcDispatcher
from fastapi.routing import iter_route_contexts

from sennit.access.keys import Keyring
from sennit.access.tokens import person_token
from sennit.app import ServiceApp
from sennit.registry import installed
from sennit.testing.client import clean_environment
from sennit.values.settings import load_settings

# What someone who knows the ids of another caller's task and context gets:
OPEN = "an answer, even without a token"
CONSOLE = "at the gateway, a file that is the same for everyone, even without a token"
NEUTRAL = "an answer that is about no task"
APPROVERS = "403, or as an approver the requests alone"
OWN = "only what is their own"
MISSING = "the answer for an id that never existed"


def http(method, path, **body):
    def send(mesh, token, aim):
        def fill(text):
            return text.format(**vars(aim))

        filled = {name: fill(value) for name, value in body.items()} or None
        key = {"Idempotency-Key": aim.key}
        return mesh.send(method, fill(path), token, at=aim.at, json=filled, headers=key)

    return send


def rpc(method, **params):
    def send(mesh, token, aim):
        filled = json.dumps(params).replace("{task}", aim.task).replace("{context}", aim.context)
        return mesh.rpc(method, json.loads(filled), token, at=aim.at)

    return send


def subscribe(mesh, token, aim):
    """Reads the first event alone, as the stream stays open while its task waits."""
    body = {"jsonrpc": "2.0", "id": 1, "method": "SubscribeToTask", "params": {"id": aim.task}}
    headers = mesh.headers(token) | {"A2A-Version": "1.0"}
    with mesh.http.stream("POST", mesh.url(aim.at), json=body, headers=headers) as response:
        return httpx2.Response(response.status_code, text=next(response.iter_lines()))


def reply(method):
    return lambda mesh, token, aim: mesh.say(method, "approve", token, at=aim.at, taskId=aim.task)


def message(method):
    def send(mesh, token, aim):
        fields = {"contextId": aim.context, "messageId": aim.key, "sennit": {"agent": aim.agent}}
        return mesh.say(method, "echo again", token, at=aim.at, **fields)

    return send


def mcp(path):
    def send(mesh, token, aim):
        body = {"jsonrpc": "2.0", "id": 1, "method": "tools/list"}
        accept = {"Accept": "application/json, text/event-stream"}
        return mesh.send("POST", path, token, at=aim.at, json=body, headers=accept)

    return send


def tool(name, **arguments):
    """One of the gateway's MCP tools."""

    def send(mesh, token, aim):
        filled = {key: value.format(**vars(aim)) for key, value in arguments.items()}
        return mesh.use_tool(name, token, at=aim.at, **filled)

    return send


SENDS = ["SendMessage", "SendStreamingMessage", "message/send", "message/stream"]
BY_ID = ["GetTask", "CancelTask", "tasks/get", "tasks/cancel", "tasks/resubscribe"]
PUSH = [f"{verb}TaskPushNotificationConfig" for verb in ("Create", "Get", "Delete")]
PUSH += ["ListTaskPushNotificationConfigs"]
PUSH += [f"tasks/pushNotificationConfig/{verb}" for verb in ("set", "get", "list", "delete")]
EXTENDED_CARD = ["GetExtendedAgentCard", "agent/getAuthenticatedExtendedCard"]
PUBLIC = ["/health", "/ready", "/.well-known/jwks.json", "/.well-known/agent-card.json"]
PAGES = ["/agents", "/mesh", "/me", "/openapi.json", "/docs", "/docs/oauth2-redirect"]
INQUIRY = {"question": "echo again", "context_id": "{context}", "agent": "{agent}"}

TABLE = [
    *((f"GET {path}", OPEN, http("GET", path)) for path in PUBLIC),
    *((f"GET {path}", NEUTRAL, http("GET", path)) for path in PAGES),
    ("GET /", CONSOLE, http("GET", "/")),
    ("GET /console/{name:path}", CONSOLE, http("GET", "/console/main.js")),
    ("POST /markdown", NEUTRAL, http("POST", "/markdown", text="*hello*")),
    ("GET /contexts", OWN, http("GET", "/contexts")),
    ("GET /docs/static", NEUTRAL, http("GET", "/docs/static/swagger-ui.css")),
    *((f"POST {path}", NEUTRAL, mcp(path)) for path in ("/mcp", "/mcp/")),
    ("POST /ask", NEUTRAL, http("POST", "/ask", query="Lisbon")),
    ("POST /", NEUTRAL, rpc("NoSuchMethod")),
    *((method, NEUTRAL, rpc(method, id="{task}", taskId="{task}")) for method in PUSH),
    *((method, NEUTRAL, rpc(method)) for method in EXTENDED_CARD),
    ("GET /approvals", APPROVERS, http("GET", "/approvals")),
    ("GET /decisions", APPROVERS, http("GET", "/decisions")),
    ("POST /inquire", OWN, http("POST", "/inquire", **INQUIRY)),
    ("GET /tasks", OWN, http("GET", "/tasks")),
    ("GET /tasks", OWN, http("GET", "/tasks?context_id={context}")),
    ("ListTasks", OWN, rpc("ListTasks")),
    ("ListTasks", OWN, rpc("ListTasks", contextId="{context}")),
    *((method, OWN, message(method)) for method in SENDS),
    ("GET /tasks/{task_id}", MISSING, http("GET", "/tasks/{task}")),
    ("GET /tasks/{task_id}/events", MISSING, http("GET", "/tasks/{task}/events")),
    (
        "GET /tasks/{task_id}/files/{name:path}",
        MISSING,
        http("GET", "/tasks/{task}/files/notes.txt"),
    ),
    ("POST /tasks/{task_id}/reply", MISSING, http("POST", "/tasks/{task}/reply", text="approve")),
    ("POST /tasks/{task_id}/cancel", MISSING, http("POST", "/tasks/{task}/cancel")),
    ("POST /tasks/{task_id}/retry", MISSING, http("POST", "/tasks/{task}/retry")),
    ("DELETE /contexts/{context_id}", MISSING, http("DELETE", "/contexts/{context}")),
    *((method, MISSING, rpc(method, id="{task}")) for method in BY_ID),
    ("SubscribeToTask", MISSING, subscribe),
    *((method, MISSING, reply(method)) for method in SENDS),
    ("tool ask_relay", OWN, tool("ask_relay", question="echo again", context_id="{context}")),
    ("tool get_task", MISSING, tool("get_task", task_id="{task}")),
    ("tool cancel_task", MISSING, tool("cancel_task", task_id="{task}")),
    ("tool reply_to_task", MISSING, tool("reply_to_task", task_id="{task}", text="approve")),
]
FAILURES = ('"error":{', '"isError":true')
READING = {"GetTask", "tasks/get", "SubscribeToTask", "tasks/resubscribe", "tool get_task"}
VERBS = ("GET", "POST", "DELETE")
# All that someone else may do: an approver reads the files and decides where the task came in.
DECIDING = {"POST /tasks/{task_id}/reply", "GET /tasks/{task_id}/files/{name:path}", *SENDS}


def rows(*kinds):
    chosen = [pytest.param(*row, id=row[0]) for row in TABLE if not kinds or row[1] in kinds]
    return pytest.mark.parametrize(("route", "kind", "send"), chosen)


@dataclass(frozen=True)
class Aim:
    at: str
    agent: str
    task: str
    context: str
    key: str
    waits_for: str


class Victim:
    """A conversation with a task for each job, at the front and two hops on."""

    def __init__(self, office, *jobs):
        self.office, self.secret = office, f"secret-{uuid.uuid4().hex}"
        self.token = office.token(f"victim-{uuid.uuid4().hex}")
        self.aims = []
        for job in jobs:
            key = uuid.uuid4().hex
            body = {"question": f"{job} {self.secret}", "agent": "relay", "context_id": "shared"}
            headers = {"Idempotency-Key": key}
            result = office.send("POST", "/inquire", self.token, json=body, headers=headers).json()
            deep = result["hop"]["calls"][0]["calls"][0]["task_id"]
            context = office.send("GET", f"/tasks/{deep}", self.token, at="clerk").json()
            self.aims += [
                Aim("hr-gateway", "relay", result["task_id"], "shared", key, job),
                Aim("clerk", "clerk", deep, context["context_id"], key, job),
            ]

    def tasks(self, at):
        return self.office.send("GET", "/tasks", self.token, at=at).json()


@pytest.fixture(scope="module")
def victim(office):
    return Victim(office, "echo", "question", "pay")


@pytest.fixture(scope="module")
def lasting_owner(office):
    return Victim(office, "echo", "question")


@pytest.fixture
def owner(office, lasting_owner, route, kind):
    """A new one for a request that ends their waiting task."""
    reads = route.startswith("GET ") or route in READING
    return lasting_owner if kind == OWN or reads else Victim(office, "question")


def intruders(office, issuer, at):
    """Callers with a good token. Each is new, and so has nothing of their own."""
    name = uuid.uuid4().hex
    return {
        "another user": office.token(f"user-{name}"),
        "another user, by OIDC": issuer.token(f"oidc-{name}"),
        "a service, for another user": office.hop_token("relay", name, to=office.url(at)),
        "an approver": office.token(f"boss-{name}", "approver"),
    }


@pytest.fixture
def served(tmp_path):
    """Every route and RPC of every installed service."""
    found = {*JsonRpcDispatcher.METHOD_TO_MODEL, *JSONRPC03Adapter.METHOD_TO_MODEL}
    env = clean_environment() | {"SENNIT_HOME": str(tmp_path), "SENNIT_PEERS": ","}
    with patch.dict(os.environ, env, clear=True):
        for service in installed().values():
            with closing(ServiceApp(service, load_settings())) as app:
                for route in iter_route_contexts(app.api.routes):
                    # A mounted application takes any method.
                    methods = {*(route.methods or ["GET"])} - {"HEAD"}
                    found |= {f"{method} {route.path}" for method in methods}
    return found


def test_table_lists_every_route_and_rpc(served):
    assert served >= {"POST /inquire", "POST /mcp", "GetTask", "tasks/get"}
    assert served - {route for route, _, _ in TABLE} == set()


def test_table_lists_every_mcp_tool_of_the_gateway(office, victim):
    listing = mcp("/mcp")(office, victim.token, victim.aims[0]).text
    tools = json.loads(listing[listing.index("{") :])["result"]["tools"]
    # One row stands for all the tools that ask an agent, as they are the same code.
    [asking] = [each["inputSchema"] for each in tools if each["name"] == "ask_relay"]
    others = {f"tool {each['name']}" for each in tools if each["inputSchema"] != asking}
    assert others - {route for route, _, _ in TABLE} == set()


@rows()
def test_without_a_good_token_only_the_open_routes_answer(office, victim, route, kind, send):
    expired = person_token(Keyring(office.home, "hr-gateway"), "victim", [], -1)
    for aim in victim.aims[-2:]:
        for token in (None, expired):
            response = send(office, token, aim)
            is_open = kind == OPEN or (kind, aim.at) == (CONSOLE, "hr-gateway")
            assert response.status_code == (200 if is_open else 401)
            assert victim.secret not in response.text


@rows(NEUTRAL, APPROVERS, OWN, MISSING)
def test_another_caller_learns_and_changes_nothing(office, issuer, victim, route, kind, send):
    before = victim.tasks("hr-gateway"), victim.tasks("clerk")
    for aim in victim.aims if kind == MISSING else victim.aims[-2:]:
        if route.startswith("tool ") and aim.at != "hr-gateway":
            continue
        for who, token in intruders(office, issuer, aim.at).items():
            deciding = (who, aim.at, aim.waits_for) == ("an approver", "hr-gateway", "pay")
            if deciding and kind == MISSING and route in DECIDING:
                continue
            response = send(office, token, aim)
            where = f"{who} at {aim.at}: {response.text}"
            assert victim.secret not in response.text, where
            assert response.status_code not in (401, 500), where
            if kind == APPROVERS:
                assert response.status_code == (200 if who == "an approver" else 403), where
            if kind == OWN:
                assert response.status_code == 200, where
                assert not any(word in response.text for word in (aim.task, *FAILURES)), where
            if kind == MISSING:
                assert "There is no " in response.text, where
                assert response.status_code == (200 if route.split()[0] not in VERBS else 404)
                never = send(office, token, replace(aim, task="f" * 32, context="e" * 32))
                same = never.text.replace("f" * 32, aim.task).replace("e" * 32, aim.context)
                assert (response.status_code, response.text) == (never.status_code, same), where
    assert (victim.tasks("hr-gateway"), victim.tasks("clerk")) == before


@rows(OWN, MISSING)
def test_the_same_request_from_the_owner_does_reach_the_task(office, owner, route, kind, send):
    """Or the rows above could pass because their requests are malformed."""
    aim = replace(owner.aims[-2], key=uuid.uuid4().hex)
    response = send(office, owner.token, aim)
    if route.endswith("/retry"):
        assert "Only a failed task can be retried" in response.text
        return
    assert response.is_success
    assert owner.secret in response.text or owner.tasks("hr-gateway") == []
