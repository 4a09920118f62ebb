"""POST /inquire, and the routes of the task that it starts."""

import json
import uuid

import httpx2
import pytest

JSON = {"Accept": "application/json"}
EVENTS = {"Accept": "text/event-stream"}


def to_parrot(question, **fields):
    return {"question": question, "agent": "parrot", **fields}


def test_plain_text_arrives_while_the_specialist_still_works(http, tmp_path):
    gate = tmp_path / "gate"
    with http.stream("POST", "/inquire", json=to_parrot(f"hold {gate}")) as response:
        pieces = response.iter_text()
        assert next(pieces) == "first "
        assert http.get(f"/tasks/{response.headers['X-Task-Id']}").json()["state"] == "working"
        gate.touch()
        assert "".join(pieces) == "second\n"
    assert response.headers["content-type"] == "text/plain; charset=utf-8"
    assert response.headers["x-content-type-options"] == "nosniff"


def test_events_are_numbered_and_end_with_the_result(http):
    body = to_parrot("repeat één\ntwee")
    with http.stream("POST", "/inquire", json=body, headers=EVENTS) as response:
        sent = list(httpx2.EventSource(response))
    events = [json.loads(each.data) for each in sent]

    assert [each.id for each in sent] == [str(n + 1) for n in range(len(sent))]
    assert [each.event for each in sent] == [event["type"] for event in events]
    assert "".join(event["text"] for event in events if event["type"] == "text") == "één\ntwee"
    assert events[-1]["result"] == http.get(f"/tasks/{response.headers['X-Task-Id']}").json()


def test_json_is_one_result_with_the_contracts_fields(http):
    response = http.post("/inquire", json={"question": "repeat after me"}, headers=JSON)

    promised = {
        "task_id": response.headers["X-Task-Id"],
        "context_id": response.headers["X-Context-Id"],
        "agent": "parrot",
        "state": "completed",
        "text": "after me",
        "data": {"words": 2},
        "usage": {"model_calls": 0, "input_tokens": 0, "output_tokens": 0, "cost_usd": 0},
    }
    assert {field: response.json()[field] for field in promised} == promised


@pytest.mark.parametrize(
    ("accept", "form"),
    [
        ("*/*", "text/plain"),
        ("text/html", "text/plain"),
        ("application/json, text/plain, */*", "application/json"),
        ("application/json;q=0.5, Text/Event-Stream", "text/event-stream"),
        ("application/json; q=0", "text/plain"),
    ],
)
def test_the_accept_header_chooses_the_form(http, accept, form):
    response = http.post("/inquire", json=to_parrot("repeat it"), headers={"Accept": accept})
    assert response.headers["content-type"].partition(";")[0] == form


def test_a_failure_after_the_first_text_is_the_last_line_or_the_results_state(http):
    text = http.post("/inquire", json=to_parrot("fail Two\nlines."))
    result = http.post("/inquire", json=to_parrot("fail"), headers=JSON)

    assert text.text == "So far so good\nerror: The perch broke. Two lines.\n"
    assert (result.status_code, result.json()["state"]) == (200, "failed")
    assert result.json()["error"] == {"code": "failed", "message": "The perch broke."}


def test_a_question_back_is_answered_by_a_reply_once(http, problem):
    asked = http.post("/inquire", json=to_parrot("choose"))
    reply = f"/tasks/{asked.headers['X-Task-Id']}/reply"

    assert asked.text == "Which colour?\n"
    assert http.post(reply, json={"text": "red"}).json()["text"] == "You chose red."
    assert "not waiting" in problem(http.post(reply, json={"text": "blue"}), 409)


def test_a_conversation_is_listed_remembered_and_erased(http, running, problem):
    context = uuid.uuid4().hex
    first = running.ask("repeat this", agent="parrot", context_id=context)
    second = running.ask("recall", agent="parrot", context_id=context)
    listed = http.get("/tasks", params={"context_id": context}).json()

    assert json.loads(second.text) == ["repeat this"]
    assert [each["task_id"] for each in listed] == [second.task_id, first.task_id]
    assert http.delete(f"/contexts/{context}").status_code == 204
    assert first.task_id in problem(http.get(f"/tasks/{first.task_id}"), 404)


def test_a_specialist_that_is_down_gives_503_with_its_name_and_the_retry_works(
    http, running, problem
):
    # A gateway that waited for the specialist would run into this deadline, and answer 200.
    body, key = to_parrot("repeat again", timeout_s=10), {"Idempotency-Key": uuid.uuid4().hex}
    running.kill("parrot")

    for form in ({}, EVENTS, JSON):
        response = http.post("/inquire", json=body, headers=key | form)
        assert f"parrot does not answer at {running.url('parrot')}" in problem(response, 503)
        assert response.headers["Retry-After"] == "1"
    assert "parrot" in problem(http.post("/inquire", json={"question": "repeat after me"}), 503)
    [card] = http.get("/agents").json()
    assert (card["name"], card["status"]) == ("parrot", "down")
    assert http.get("/ready").status_code == 200

    running.start()
    assert http.post("/inquire", json=body, headers=key).text == "again\n"
