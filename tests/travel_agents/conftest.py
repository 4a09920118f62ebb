"""Two wikis on loopback, whose pages tell of an invented country."""

import importlib.util
from pathlib import Path

import pytest

from sennit.testing import Mesh, ModelServer
from travel_agents.research import WHOLE_GUIDE
from travel_agents.researcher.lookup import look_up
from travel_agents.researcher.question import read_question
from travel_agents.researcher.selection import select

HERE = Path(__file__).parent
spec = importlib.util.spec_from_file_location("wiki_server", HERE / "wiki_server.py")
wiki_server = importlib.util.module_from_spec(spec)
spec.loader.exec_module(wiki_server)


def pages_in(name):
    parts = (HERE / name).read_text(encoding="utf-8").split("@@ ")[1:]
    return dict(part.split("\n", 1) for part in parts)


def serve(site):
    return wiki_server.WikiServer(site, pages_in(f"{site}.txt"))


def variables(wikivoyage, wikipedia):
    return {"SENNIT_WIKIVOYAGE_API": wikivoyage.url, "SENNIT_WIKIPEDIA_API": wikipedia.url}


@pytest.fixture
def wikipedia():
    with serve("wikipedia") as server:
        yield server


@pytest.fixture
def wikivoyage(wikipedia, monkeypatch, tmp_path):
    with serve("wikivoyage") as server:
        for name, value in (variables(server, wikipedia) | {"SENNIT_HOME": tmp_path}).items():
            monkeypatch.setenv(name, str(value))
        yield server


@pytest.fixture
def find(wikivoyage):
    return lambda question: look_up(read_question(question).mentions, (), guess=True)


@pytest.fixture
def research(find):
    def run(question):
        found = find(question)
        return select(found.shortlists, WHOLE_GUIDE, picks={}, but=(), is_partial=found.is_partial)

    return run


@pytest.fixture(scope="package")
def sources():
    with serve("wikivoyage") as wikivoyage, serve("wikipedia") as wikipedia:
        yield wikivoyage, wikipedia


@pytest.fixture(scope="module")
def by_code(sources):
    with Mesh("hr-gateway", "travel-writer", env=variables(*sources)) as mesh:
        yield mesh


@pytest.fixture(scope="module")
def model():
    with ModelServer() as server:
        yield server


@pytest.fixture(scope="module")
def by_model(sources, model):
    with Mesh("travel-writer", model=model, env=variables(*sources)) as mesh:
        yield mesh
