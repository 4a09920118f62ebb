from pathlib import Path

import pytest

from sennit.testing import Harness


@pytest.fixture(scope="module")
def shared_mesh():
    with Harness("hr-gateway", Path(__file__).with_name("services") / "mimic.py") as mesh:
        yield mesh


@pytest.fixture
def running(shared_mesh):
    shared_mesh.start()
    return shared_mesh


@pytest.fixture
def http(running):
    return running.http


@pytest.fixture(scope="session")
def problem():
    """The detail of a response that must be a problem document with this status."""

    def read(response, status):
        assert response.status_code == status, response.text
        assert response.headers["content-type"] == "application/problem+json"
        document = response.json()
        assert document.keys() == {"type", "title", "status", "detail", "code"}
        assert document["status"] == status
        return document["detail"]

    return read
