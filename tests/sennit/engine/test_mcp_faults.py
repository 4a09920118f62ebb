"""The Employee Agent and a directory server that comes and goes."""

import pytest

from sennit.testing import Harness

QUESTION = "How many people know Python?"


@pytest.fixture(scope="module")
def shared_hr():
    with Harness("employee-agent", env={"SENNIT_PEER_WAIT_S": "60"}) as mesh:
        yield mesh


@pytest.fixture
def hr(shared_hr):
    shared_hr.start()
    return shared_hr


@pytest.mark.parametrize("path", ["/mcp", "/mcp/"])
def test_both_spellings_of_the_mcp_path_answer_without_a_redirect(hr, path):
    body = {"jsonrpc": "2.0", "id": 1, "method": "tools/list"}
    headers = {"Accept": "application/json, text/event-stream"}

    response = hr.http.post(hr.url("employee-mcp") + path, json=body, headers=headers)

    assert (response.status_code, response.history) == (200, [])
    assert "get_skills" in [tool["name"] for tool in response.json()["result"]["tools"]]


def test_a_question_asked_while_the_mcp_server_restarts_is_answered_and_so_is_the_next(hr, events):
    before = hr.ask(QUESTION)

    hr.kill("employee-mcp")
    task_id = hr.submit(QUESTION)
    assert any("Waiting for employee-mcp" in event.text for event in events(hr, task_id))
    hr.start("employee-mcp")

    assert before.data["total"] > 0
    assert hr.wait(task_id).text == hr.ask(QUESTION).text == before.text


def test_an_mcp_server_that_answers_5xx_fails_the_task_without_a_retry(hr, failing_proxy):
    posts = failing_proxy(hr, "employee-mcp", 500)

    result = hr.ask(QUESTION)

    assert (result.state, result.text) == ("failed", "employee-mcp answered HTTP 500.")
    assert len(posts) == 1
