"""Meshes on each database, which tests kill and restart."""

import json
import uuid
from contextlib import ExitStack
from pathlib import Path

import httpx2
import pytest

from sennit.a2a_client import calls
from sennit.testing import Harness, ModelServer
from sennit.testing.transport import InProcessTransport
from sennit.values.results import Event

from ... import waiting

SERVICES = Path(__file__).with_name("services")


class Case:
    """The test's side of services/probe.py."""

    def __init__(self, folder):
        self.name = f"c{uuid.uuid4().hex[:10]}"
        self._folder = folder

    def __str__(self):
        return self.name

    def marks(self, what):
        path = self._folder / f"{self}.marks"
        lines = path.read_text().split("\n")[:-1] if path.exists() else []
        return [mark for mark in map(json.loads, lines) if mark["what"] == what]

    def reached(self, what, times=1):
        return waiting.until(lambda: len(self.marks(what)) >= times and self.marks(what))

    def open(self):
        (self._folder / f"{self}.open").touch()


@pytest.fixture(scope="session")
def services():
    return SERVICES


@pytest.fixture(scope="session")
def probes(tmp_path_factory):
    return tmp_path_factory.mktemp("probes")


@pytest.fixture
def new_case(probes):
    cases = []
    yield lambda: cases.append(Case(probes)) or cases[-1]
    for each in cases:
        each.open()


@pytest.fixture
def case(new_case):
    return new_case()


@pytest.fixture(
    scope="session", params=["sqlite", pytest.param("postgres", marks=pytest.mark.real)]
)
def database(request):
    """Gives the variables for an empty store."""
    if request.param == "sqlite":
        return dict
    postgres = request.getfixturevalue("postgres")
    return lambda: {"SENNIT_DATABASE_URL": postgres.new_database()}


@pytest.fixture(scope="session")
def model():
    with ModelServer() as server:
        yield server


@pytest.fixture(scope="module")
def runner():
    """What runs `tree`, `branch` and `lone`. A module that needs processes overrides it."""
    return Harness


@pytest.fixture(scope="module")
def shared_tree(runner, database, probes, model):
    env = {
        "PROBES": str(probes),
        "SENNIT_KEEPALIVE_S": "0.2",
        "SENNIT_HISTORY_TOKENS": "400",
        **model.env("ollama"),
        "DEFAULT_PROVIDER": "",
        "CLERK_PROVIDER": "ollama",
        **database(),
    }
    files = [SERVICES / f"{name}.py" for name in ("middle", "plain", "clerk")]
    with runner("hr-gateway", *files, env=env) as mesh:
        yield mesh


@pytest.fixture
def tree(shared_tree, model):
    """Gateway → middle → plain or clerk."""
    shared_tree.start()
    model.requests.clear()
    return shared_tree


@pytest.fixture
def lone(runner, database, probes):
    """Starts the plain service by itself, on a store of its own."""
    with ExitStack() as started:
        yield lambda **env: started.enter_context(
            runner(SERVICES / "lone.py", env={"PROBES": str(probes), **database(), **env})
        )


@pytest.fixture
def wide_margins(monkeypatch):
    """Each hop's deadline is 20 s before its caller's, so that the clock can stop between them."""
    monkeypatch.setattr(calls, "HOP_MARGIN_S", calls.HOP_MARGIN_S * 80)


@pytest.fixture
def failing_proxy(monkeypatch):
    """Answers each POST to an MCP server of a harness with a status, and gives those requests."""

    def put_before(mesh, name, status):
        posts, pass_on = [], InProcessTransport.handle_async_request

        async def handle(transport, request):
            if (request.method, str(request.url)) != ("POST", f"{mesh.url(name)}/mcp"):
                return await pass_on(transport, request)
            posts.append(request)
            return httpx2.Response(status, html="<h1>Error</h1>")

        monkeypatch.setattr(InProcessTransport, "handle_async_request", handle)
        return posts

    return put_before


@pytest.fixture(scope="session")
def events():
    """Reads a task's events from a mesh, after an id."""

    def read(mesh, task_id, after=0):
        headers = {"Last-Event-ID": str(after)}
        with mesh.http.stream("GET", f"/tasks/{task_id}/events", headers=headers) as response:
            for sent in httpx2.EventSource(response.raise_for_status(), max_event_size=None):
                if sent.data:
                    yield Event.model_validate_json(sent.data)

    return read


@pytest.fixture(scope="session")
def applied():
    """The answer that a reader of these events ends up with."""

    def apply(log):
        text = ""
        for event in log:
            if event.type == "text":
                text = text + event.text if event.append else event.text
        return text

    return apply


@pytest.fixture(scope="module")
def shared_branch(runner, database, probes, model):
    env = {"PROBES": str(probes), "SENNIT_PEER_WAIT_S": "10", "SENNIT_MAX_THREADS": "4"}
    files = [SERVICES / f"{name}.py" for name in ("blocking", "bank", "lone")]
    with runner("hr-gateway", *files, model=model, env=env | database()) as mesh:
        yield mesh


@pytest.fixture
def branch(shared_branch, model):
    """Gateway → blocking → the MCP server bank, and plain."""
    shared_branch.start()
    model.requests.clear()
    return shared_branch
