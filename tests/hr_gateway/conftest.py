"""Two specialists behind a gateway with no model, and behind another that has one."""

import time
from pathlib import Path

import pytest

from sennit.testing import Mesh, ModelServer

SERVICES = Path(__file__).with_name("services")


@pytest.fixture(scope="package")
def shared_front():
    with Mesh("hr-gateway", SERVICES / "apiary.py", SERVICES / "writer.py") as mesh:
        yield mesh


@pytest.fixture
def front(shared_front):
    shared_front.start()
    return shared_front


@pytest.fixture(scope="package")
def shared_model():
    with ModelServer() as server:
        yield server


@pytest.fixture
def model(shared_model):
    shared_model.script = []
    shared_model.requests.clear()
    return shared_model


@pytest.fixture(scope="package")
def shared_thinker(shared_front, shared_model):
    peers = ",".join(map(shared_front.url, ["apiary", "travel-writer"]))
    with Mesh("hr-gateway", env={"SENNIT_PEERS": peers, **shared_model.env("ollama")}) as mesh:
        yield mesh


@pytest.fixture
def thinker(front, shared_thinker):
    shared_thinker.start()
    return shared_thinker


@pytest.fixture
def state_at(front):
    """Waits until a specialist's task for this question is in this state."""

    def wait(agent, question, state):
        give_up_at = time.monotonic() + 60
        while True:
            tasks = front.http.get(f"{front.url(agent)}/tasks").json()
            states = [task["state"] for task in tasks if task["question"] == question]
            if states == [state]:
                return
            assert time.monotonic() < give_up_at, f"{agent} has {states}, not {state}."
            time.sleep(0.05)

    return wait
