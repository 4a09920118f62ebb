"""One contract, for SQLite and for PostgreSQL, directly and through PgBouncer in both modes."""

import asyncio
from collections import Counter

import pytest

from sennit import Service

from ... import waiting
from ...pgbouncer import pgbouncer

SHARED = ["postgres", "session", "transaction"]


def _new_store(request):
    if request.param == "sqlite":
        yield dict
        return
    postgres = request.getfixturevalue("postgres")
    if request.param == "postgres":
        yield lambda: {"SENNIT_DATABASE_URL": postgres.new_database()}
        return
    with pgbouncer(postgres, request.param) as new_database:
        yield lambda: {"SENNIT_DATABASE_URL": new_database()}


_REAL = [pytest.param(kind, marks=pytest.mark.real) for kind in SHARED]


@pytest.fixture(params=["sqlite", *_REAL])
def store(request):
    """Gives the variables for an empty store."""
    yield from _new_store(request)


@pytest.fixture(params=_REAL)
def shared_store(request):
    yield from _new_store(request)


@pytest.fixture
def serve(harness, store):
    """Starts handlers as services. Each may call the others, and the first takes the questions."""

    def start(*handlers, env=None, model=None, **declared):
        names = [handler.__name__ for handler in handlers]
        first, *rest = (
            Service(name, description=name, handler=handler, needs=names[at + 1 :], **declared)
            for at, (name, handler) in enumerate(zip(names, handlers, strict=True))
        )
        return harness(first, *rest, model=model, env=store() | (env or {}))

    return start


class Gates:
    """Notes what the handlers began, and holds each until the test lets it through."""

    def __init__(self):
        self.begun = []
        self.counts = Counter()
        self._open = set()

    def note(self, name):
        self.begun.append(name)
        self.counts[name] += 1

    async def hold(self, name):
        self.note(name)
        while not {name, None} & self._open:
            await asyncio.sleep(0.01)

    def open(self, name=None):
        self._open.add(name)

    def reached(self, count):
        waiting.until(lambda: len(self.begun) >= count)
        return self.begun


@pytest.fixture
def gates():
    return Gates()


@pytest.fixture
def rpc():
    def call(mesh, method, **params):
        body = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
        return mesh.http.post("/", json=body, headers={"A2A-Version": "1.0"}).json()["result"]

    return call
