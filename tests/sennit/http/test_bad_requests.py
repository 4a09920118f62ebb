"""A request that is wrong gets a 4xx that says what is wrong, and starts no task."""

import pytest

NOT_JSON = "must be a JSON object"
BODIES = {
    "no body": (b"", 400, NOT_JSON),
    "cut off": (b'{"question": "who', 400, NOT_JSON),
    "a list": (b'["who"]', 400, NOT_JSON),
    "latin-1": ('{"question": "café"}'.encode("latin-1"), 400, NOT_JSON),
    "utf-16": ('{"question": "who"}'.encode("utf-16"), 400, "UTF-8"),
    "no question": (b"{}", 422, "'question' is missing"),
    "blank": (b'{"question": " \\n"}', 422, "'question' is empty"),
    "a number": (b'{"question": 3}', 422, "'question' is not valid"),
    "half a surrogate": (b'{"question": "\\ud800"}', 422, "'question' is not valid"),
    "unknown field": (b'{"question": "a", "contextId": "b"}', 422, "'contextId' is not a field"),
    "no time": (b'{"question": "a", "timeout_s": 0}', 422, "'timeout_s' is not valid"),
    "NaN": (b'{"question": "a", "timeout_s": NaN}', 422, "'timeout_s' is not valid"),
    "odd context": (b'{"question": "a", "context_id": "a\\r\\nb: c"}', 400, "A context id is"),
    "unknown agent": (b'{"question": "a", "agent": "owl"}', 400, "no agent named 'owl'"),
    "long question": (b'{"question": "%s"}' % (b"a" * 20_001), 413, "20,000 characters"),
    "large body": (b" " * (16 * 2**20 + 1), 413, "SENNIT_MAX_BODY_BYTES"),
    "deep": (b"[" * 33 + b"]" * 33, 413, "32 deep"),
}


@pytest.mark.parametrize(("body", "status", "words"), BODIES.values(), ids=BODIES)
def test_a_bad_body_is_refused_with_the_reason(http, problem, body, status, words):
    before = http.get("/tasks").json()
    response = http.post("/inquire", content=body, headers={"Content-Type": "application/json"})

    assert words in problem(response, status)
    assert http.get("/tasks").json() == before


def test_the_longest_question_is_taken(running):
    question = "repeat ".ljust(20_000, "é")
    assert running.ask(question, agent="parrot").text == question.removeprefix("repeat ")


def test_curls_default_content_type_is_told_which_header_to_send(http, problem):
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    response = http.post("/inquire", content=b'{"question": "repeat it"}', headers=form)
    assert "Content-Type: application/json" in problem(response, 400)


def test_a_wrong_path_or_method_points_to_the_docs(http, problem):
    assert "/docs" in problem(http.get("/enquire"), 404)
    assert "/docs" in problem(http.get("/inquire"), 405)
    assert http.get("/inquire").headers["Allow"] == "POST"
