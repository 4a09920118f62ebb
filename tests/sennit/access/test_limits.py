"""One caller's limits. `strict` allows 4,096 bytes, 30 requests a minute and 2 running tasks."""

import json
import socket

import pytest

from sennit.values.errors import BusyError

JSON = {"Content-Type": "application/json"}
POSTS = ["/inquire", "/", "/mcp", "/tasks/any/reply"]


@pytest.fixture
def token(strict, unique):
    return strict.token(unique)


# Only over a socket does a body arrive in pieces.
@pytest.mark.parametrize("kind", ["strict", pytest.param("strict_process", marks=pytest.mark.slow)])
@pytest.mark.parametrize("path", POSTS)
def test_large_body_gets_413_with_or_without_a_length(request, kind, unique, path):
    strict = request.getfixturevalue(kind)
    token = strict.token(unique)
    body = json.dumps({"question": "x" * 4096}).encode()
    for content in (body, iter([body[:2000], body[2000:]])):
        response = strict.send("POST", path, token, content=content, headers=JSON)
        assert response.status_code == 413
        assert "4,096 bytes" in response.json()["detail"]


def test_body_of_exactly_the_limit_is_taken(strict, token):
    body = json.dumps({"question": "echo hello"}).ljust(4096)
    assert strict.send("POST", "/inquire", token, content=body, headers=JSON).status_code == 200


@pytest.mark.slow
@pytest.mark.parametrize(("signed", "status"), [(True, b" 413 "), (False, b" 401 ")])
def test_refusal_comes_before_the_body_is_sent(strict_process, signed, status):
    token, port = strict_process.token("ann"), strict_process.members["clerk"].port
    head = "POST /inquire HTTP/1.1\r\nHost: localhost\r\nContent-Length: 1000000000\r\n"
    head += f"Authorization: Bearer {token}\r\n" * signed
    with socket.create_connection(("127.0.0.1", port), 60) as connection:
        connection.sendall(f"{head}\r\n".encode())
        assert status in connection.recv(100)


@pytest.mark.parametrize("path", POSTS)
def test_deep_nesting_gets_413(strict, token, path):
    response = strict.send("POST", path, token, content="[" * 2000 + "]" * 2000, headers=JSON)
    assert response.status_code == 413
    assert "nested more than 32 deep" in response.json()["detail"]


def test_nesting_cannot_hide_in_another_encoding(strict, token):
    body = ('["\\"",' + "[" * 1000 + "]" * 1001).encode("utf-16")
    response = strict.send("POST", "/", token, content=body, headers=JSON)
    assert (response.status_code, "UTF-8" in response.text) == (400, True)


def test_brackets_in_a_question_are_not_nesting(strict, token):
    words = '\\"' + "[{" * 100
    assert strict.ask(f"echo {words}", token=token).text == words


def test_too_many_requests_get_429_and_other_callers_do_not(strict, token):
    responses = [strict.send("GET", "/tasks", token) for _ in range(60)]
    assert [response.status_code for response in responses[:30]] == [200] * 30
    refused = next(response for response in responses if response.status_code == 429)
    assert refused.headers["Retry-After"] == "2"
    assert "SENNIT_RATE_LIMIT" in refused.json()["detail"]
    assert strict.send("GET", "/tasks", strict.token("patient")).status_code == 200
    assert strict.send("GET", "/health", token).status_code == 200


def test_a_full_queue_gives_429_until_a_task_leaves_it(strict, token):
    held = [strict.submit("hold", token=token) for _ in range(3)]
    with pytest.raises(BusyError, match="SENNIT_MAX_QUEUED"):
        strict.ask("echo more", token=token)
    for method in ("SendMessage", "SendStreamingMessage", "message/send", "message/stream"):
        response = strict.say(method, "echo more", token)
        assert (response.status_code, response.headers["Retry-After"]) == (429, "1")
    assert strict.ask("echo mine", token=strict.token("another")).text == "mine"

    for task_id in held[:0:-1]:
        strict.cancel(task_id, token=token)
    assert strict.ask("echo more", token=token).text == "more"
    assert len(strict.send("GET", "/tasks", token).json()) == 4


def test_waiting_tasks_do_not_count_as_running(strict, token):
    states = {strict.ask("question trips", token=token).state for _ in range(3)}
    assert states == {"input-required"}
