"""An installed agent adds a route of its own shape to the gateway."""

from dataclasses import replace

import pytest
from pydantic import BaseModel

from sennit import InputError, Route, Service, registry


class Quote(BaseModel):
    cents: int


async def handle(task):
    if not task.text.isdecimal():
        raise InputError("Send a number.")
    task.data = {"cents": int(task.text) * 250}


ROUTE = Route(
    path="/quote",
    description="A price",
    field="boxes",
    example="12",
    response=Quote,
    answer=lambda result: Quote(**result.data),
)


@pytest.fixture
def gateway_with(harness, monkeypatch):
    def start(route):
        quotes = Service("quotes", description="Quotes", handler=handle, routes=[route])
        monkeypatch.setitem(registry.installed(), "quotes", quotes)
        return harness("hr-gateway", "quotes", env={"SENNIT_AUTH": "token"})

    return start


def test_it_asks_that_agent_behind_the_guard(gateway_with):
    mesh = gateway_with(ROUTE)

    def post(token, **body):
        return mesh.http.post("/quote", json=body, headers=mesh.headers(token))

    answered = post(ann := mesh.token("ann"), boxes="12")
    assert (answered.json(), answered.headers["X-Task-State"]) == ({"cents": 3000}, "completed")
    assert post(ann, boxes="many").json()["detail"] == "Send a number."
    assert [post(ann, crates="12").status_code, post(None, boxes="12").status_code] == [422, 401]


@pytest.mark.parametrize("path", ["/inquire", "/health", "/ask"])
def test_a_path_that_is_taken_stops_the_gateway(gateway_with, path):
    with pytest.raises(InputError, match=f"quotes declares the route {path}"):
        gateway_with(replace(ROUTE, path=path))
