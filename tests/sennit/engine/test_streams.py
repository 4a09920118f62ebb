"""Readers may come, go and stall; the task does not care."""

import threading
from base64 import b64encode
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from hashlib import sha256

import pytest


def test_a_client_that_reconnects_gets_what_it_missed_once_and_in_order(tree, case, events):
    task_id = tree.submit(f"plain steps {case}", agent="middle")
    seen = []
    with closing(events(tree, task_id)) as stream:
        for event in stream:
            seen.append(event)
            if event.type == "text":
                break
    case.open()

    seen += events(tree, task_id, after=seen[-1].id)

    assert [event.id for event in seen] == list(range(1, len(seen) + 1))
    assert seen == list(events(tree, task_id))
    assert seen[-1].result.text == "one two three four"


def test_a_task_ends_although_its_client_left(tree, case):
    task_id = tree.submit(f"steps {case}", agent="plain")
    case.open()

    assert tree.wait(task_id).state == "completed"


@pytest.mark.parametrize("route", ["inquire", "a2a"])
def test_keep_alives_cover_a_silent_model(tree, model, route):
    pinged = threading.Event()

    def silent_until_pinged(_):
        # Less than the usual time between keep-alives.
        pinged.wait(14)
        return "At last."

    model.script = silent_until_pinged
    message = {"messageId": route, "role": "ROLE_USER", "parts": [{"text": "Well?"}]}
    path, body = {
        "inquire": ("/inquire", {"question": "Well?"}),
        "a2a": (
            "/",
            {"jsonrpc": "2.0", "id": 1, "method": "SendStreamingMessage"}
            | {"params": {"message": message}},
        ),
    }[route]
    headers = {"Accept": "text/event-stream", "A2A-Version": "1.0"}

    stream = ""
    with tree.http.stream("POST", tree.url("clerk") + path, json=body, headers=headers) as response:
        for text in response.iter_text():
            if ": ping" in (stream := stream + text):
                pinged.set()

    assert ": ping" in stream.partition("At ")[0]


def test_a_repeated_key_joins_the_first_task(tree, case):
    def send(_):
        body = {"question": f"plain steps {case}", "agent": "middle"}
        return tree.http.post("/inquire", json=body, headers={"Idempotency-Key": case.name})

    with ThreadPoolExecutor(8) as pool:
        racing = pool.map(send, range(8))
        case.reached("gate")
        case.open()
        responses = [*racing, send("after it ended")]

    assert {(r.headers["X-Task-Id"], r.text) for r in responses} == {
        (responses[0].headers["X-Task-Id"], "one two three four\n")
    }
    assert len(case.marks("first")) == 1


def test_a_repeated_message_id_is_one_task_and_other_content_is_refused(tree, case):
    def send(text):
        message = {"messageId": case.name, "role": "ROLE_USER", "parts": [{"text": text}]}
        body = {"jsonrpc": "2.0", "id": 1, "method": "SendMessage", "params": {"message": message}}
        return tree.http.post(tree.url("plain"), json=body, headers={"A2A-Version": "1.0"}).json()

    case.open()
    first, second, other = send(f"steps {case}"), send(f"steps {case}"), send("recall x")

    assert first["result"]["task"]["id"] == second["result"]["task"]["id"]
    assert len(case.marks("first")) == 1
    assert "already used for something else" in other["error"]["message"]


def test_a_handlers_own_fault_ends_a_plain_stream_with_an_error_line(tree):
    response = tree.http.post("/inquire", json={"question": "crash oops", "agent": "plain"})

    assert response.text == "So far\nerror: plain failed with KeyError: 'oops'\n"


def test_a_handler_that_says_nothing_has_failed(tree):
    result = tree.ask("nothing x", agent="plain")

    assert (result.state, result.text) == ("failed", "plain finished without an answer.")


def test_text_that_cannot_be_stored_fails_the_task_and_does_not_hang(tree):
    result = tree.ask("garble x", agent="plain")

    assert result.state == "failed"
    assert "plain produced something that cannot be stored" in result.text


def test_data_crosses_a_hop_exactly(tree):
    result = tree.ask("numbers x", agent="plain")

    assert repr(result.data) == repr({"z": 12, "big": 2**60 + 1, "ratio": 0.5, "whole": 2.0})


def test_text_with_unicode_line_separators_arrives_whole(tree, model, events, applied):
    text = "one\u2028two\u2029three\x85four\rfive\n\ndata: six"
    model.script = lambda asked: asked.messages[-1].text

    task_id = tree.submit(f"clerk {text}", agent="middle")

    assert applied(events(tree, task_id)) == tree.get(task_id).text == text


def test_a_files_bytes_cross_a_hop_and_a_restart_unchanged(tree, case):
    content = bytes(range(256)) * 400
    parts = [{"text": f"weigh {case}"}, {"raw": b64encode(content).decode(), "filename": "é.bin"}]
    message = {"messageId": case.name, "role": "ROLE_USER", "parts": parts}
    message["metadata"] = {"sennit": '{"agent": "plain"}'}
    params = {"message": message, "configuration": {"returnImmediately": True}}
    body = {"jsonrpc": "2.0", "id": 1, "method": "SendMessage", "params": params}
    sent = tree.http.post("/", json=body, headers={"A2A-Version": "1.0"}).json()
    case.reached("gate")

    tree.kill("plain")
    case.open()
    tree.start("plain")

    assert tree.wait(sent["result"]["task"]["id"]).text == f"é.bin {sha256(content).hexdigest()}"


def test_steps_that_block_do_not_wait_for_each_others_threads(lone, case):
    assert lone().ask(f"crowd {case}").text == "40 met"


@pytest.mark.parametrize(("length", "taken"), [(200_000, True), (200_001, False)])
def test_a2a_has_a_limit_on_text_too(tree, length, taken):
    text = "nothing ".ljust(length, "x")
    message = {"messageId": f"long-{length}", "role": "ROLE_USER", "parts": [{"text": text}]}
    body = {"jsonrpc": "2.0", "id": 1, "method": "SendMessage", "params": {"message": message}}

    answer = tree.http.post(tree.url("plain"), json=body, headers={"A2A-Version": "1.0"}).json()

    assert "result" in answer if taken else "200,000 characters" in answer["error"]["message"]
