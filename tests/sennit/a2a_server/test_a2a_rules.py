"""Rules of A2A 1.0 that our own code, and not the SDK's, has to keep."""

import json
import uuid
from contextlib import contextmanager
from pathlib import Path

import pytest

from sennit import Service, Skill
from sennit.a2a_server.card import card_of
from sennit.testing import Harness
from sennit.values.settings import Settings

VERSION = {"A2A-Version": "1.0"}


@pytest.fixture(scope="module")
def agent():
    mesh = Harness(Path(__file__).parent / "services" / "scenarios.py")
    mesh.members["scenarios"].env["SENNIT_PUBLIC_URL"] = mesh.url()
    with mesh:
        yield mesh


def call(method, **params):
    return {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}


def send(agent, scenario, **fields):
    message = {"messageId": f"{scenario}-{uuid.uuid4()}", "role": "ROLE_USER", **fields}
    body = call("SendMessage", message=message | {"parts": [{"text": "Hello"}]})
    return agent.http.post("/", json=body, headers=VERSION).json()["result"]["task"]


@contextmanager
def subscribed(agent, task):
    """The events that follow the task itself."""
    body = call("SubscribeToTask", id=task["id"])
    with agent.http.stream("POST", "/", json=body, headers=VERSION) as response:
        lines = (line for line in response.iter_lines() if line.startswith("data:"))
        events = (json.loads(line.removeprefix("data:"))["result"] for line in lines)
        assert next(events)["task"]["status"] == task["status"]
        yield events


def states(events):
    return [each["statusUpdate"]["status"]["state"] for each in events if "statusUpdate" in each]


def test_subscribers_to_a_waiting_task_get_its_next_turn_and_all_the_same_events(agent):
    task = send(agent, "input-required")
    with subscribed(agent, task) as one, subscribed(agent, task) as other:
        send(agent, "reply", taskId=task["id"])
        events = list(one)
        assert list(other) == events
    assert states(events) == ["TASK_STATE_WORKING", "TASK_STATE_COMPLETED"]


def test_a_subscriber_to_a_waiting_task_hears_of_its_cancel(agent):
    task = send(agent, "input-required")
    with subscribed(agent, task) as events:
        agent.cancel(task["id"])
        assert states(events) == ["TASK_STATE_CANCELED"]


def test_a_subscriber_to_a_waiting_task_hears_that_it_was_erased_or_cancelled(agent):
    task = send(agent, "input-required")
    body = call("SubscribeToTask", id=task["id"])
    with agent.http.stream("POST", "/", json=body, headers=VERSION) as response:
        agent.http.delete(f"/contexts/{task['contextId']}")
        stream = response.read().decode()
    assert "TASK_STATE_CANCELED" in stream or "TASK_NOT_FOUND" in stream


def test_a_tasks_artifacts_are_in_the_order_of_its_stream(agent):
    artifacts = send(agent, "artifact-file")["artifacts"]
    assert [each["artifactId"] for each in artifacts] == ["file:output.txt", "data"]


@pytest.mark.parametrize(
    ("content_type", "code"),
    [
        ("text/plain", -32005),
        ("application/JSON; charset=utf-8", -32001),
        ("application/a2a+json", -32001),
    ],
)
def test_only_a_body_labelled_as_json_is_read(agent, content_type, code):
    body, headers = json.dumps(call("GetTask", id="none")), {"Content-Type": content_type}
    response = agent.http.post("/", content=body, headers=VERSION | headers)
    assert response.json()["error"]["code"] == code


@pytest.mark.parametrize(("version", "code"), [("1.0", -32001), ("9.0", -32009)])
def test_the_version_may_be_in_the_query(agent, version, code):
    response = agent.http.post(f"/?A2A-Version={version}", json=call("GetTask", id="none"))
    assert response.json()["error"]["code"] == code


@pytest.mark.parametrize(
    ("version", "method", "code"),
    [
        ("1.0.2", "GetTask", -32001),
        ("1.1", "GetTask", -32009),
        ("0.2", "tasks/get", -32009),
    ],
)
def test_a_version_must_match_in_its_minor_number_but_not_its_patch(agent, version, method, code):
    body = call(method, id="none")
    answer = agent.http.post("/", json=body, headers={"A2A-Version": version}).json()
    assert (answer["id"], answer["error"]["code"]) == (1, code)


def test_each_skill_has_an_id_of_its_own():
    skills = [Skill(name, "Writes it") for name in ("C++", "C#", "++")]
    service = Service("coder", description="Codes", handler="coder:handle", skills=skills)
    card = card_of(service, Settings(), "http://127.0.0.1")
    assert [skill["id"] for skill in card["skills"]] == ["c", "c-2", "skill"]


def test_the_last_page_of_tasks_has_an_empty_token_and_no_artifacts_unless_asked(agent):
    task = send(agent, "artifact-file")

    def listed(**more):
        body = call("ListTasks", contextId=task["contextId"], **more)
        return agent.http.post("/", json=body, headers=VERSION).json()["result"]

    assert listed()["nextPageToken"] == ""
    assert "artifacts" not in listed()["tasks"][0]
    assert listed(includeArtifacts=True)["tasks"][0]["artifacts"] == task["artifacts"]
