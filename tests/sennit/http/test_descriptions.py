"""What a service says about itself: probes, peers and OpenAPI."""

import re
from pathlib import Path

import pytest

MANUAL = Path(__file__).parents[3] / "docs" / "http-api.md"


@pytest.mark.parametrize("name", ["hr-gateway", "parrot"])
def test_every_service_has_both_probes(running, http, name):
    health, ready = (f"{running.url(name)}/{probe}" for probe in ("health", "ready"))

    assert http.get(health).json() == {"status": "healthy"}
    assert http.get(ready).json() == {"status": "ready"}
    assert [http.head(url).status_code for url in (health, ready)] == [200, 200]


def test_agents_gives_each_card_with_its_address_and_status(running, http):
    card = http.get(f"{running.url('parrot')}/.well-known/agent-card.json").json()
    state = {"address": running.url("parrot"), "status": "up", "trouble": None}
    assert http.get("/agents").json() == [card | state]


def test_the_docs_page_loads_everything_from_the_service_itself(http):
    page = http.get("/docs").text
    loaded = re.findall(r"""(?:src=|href=|url: )["']([^"']+)""", page)

    assert "//" not in page
    assert {path.rpartition(".")[2] for path in loaded} == {"css", "js", "json", "png"}
    assert [http.get(path).status_code for path in loaded] == [200] * len(loaded)


def test_openapi_gives_the_three_forms_and_an_example_that_is_taken(http):
    document = http.get("/openapi.json").json()
    responses = document["paths"]["/inquire"]["post"]["responses"]
    [example] = document["components"]["schemas"]["Inquiry"]["examples"]

    assert set(responses["200"]["content"]) == {
        "text/plain",
        "text/event-stream",
        "application/json",
    }
    assert set(responses["default"]["content"]) == {"application/problem+json"}
    assert http.post("/inquire", json=example).status_code == 200


def test_the_manual_names_every_route(http):
    paths = http.get("/openapi.json").json()["paths"]
    routes = {
        re.sub(r"{\w*_id}", "{id}", f"{method.upper()} {path}")
        for path, methods in paths.items()
        for method in methods
    }
    assert routes - set(re.findall(r"`([A-Z]+ /[^`]*)`", MANUAL.read_text())) == set()
