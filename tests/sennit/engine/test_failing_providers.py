"""A provider that misbehaves ends in a bounded retry, or in a failed task that names the cause."""

import re

import pytest

from sennit.agents import model_retry
from sennit.testing import ModelServer, Reply
from sennit.values.retry import RetryPolicy

from .clock import advance_during, advance_to_end

QUESTION = {"question": "Well?", "agent": "clerk"}


@pytest.fixture
def hurried(events):
    """Reads a task's events, and moves the clock past each wait that they announce."""

    def read(mesh, task_id):
        for event in events(mesh, task_id):
            yield event
            if wait := re.match(r"Trying the model again in (\d+) s", event.text):
                # The number is rounded.
                mesh.advance(int(wait[1]) + 0.5)

    return read


@pytest.fixture
def long_waits(monkeypatch):
    """Forty times the usual, so that only the test's clock ends a wait."""
    usual = model_retry.MODEL_RETRY
    longer = RetryPolicy(usual.first_s * 40, usual.longest_s * 40, usual.growth)
    monkeypatch.setattr(model_retry, "MODEL_RETRY", longer)


@pytest.mark.parametrize(
    "fault",
    [
        Reply(status=429, retry_after_s=0.05),
        Reply(status=500),
        Reply("The whole answer.", cut_after=2),
        Reply("The whole answer.", cut_after=2, drop_connection=True),
        Reply(),
    ],
    ids=["429", "500", "cut", "dropped", "empty"],
)
def test_a_passing_fault_is_retried_and_no_word_is_sent_twice(tree, model, fault):
    model.script = [fault, "The whole answer."]

    response = advance_during(tree, lambda: tree.http.post("/inquire", json=QUESTION))

    assert response.text == "The whole answer.\n"
    assert len(model.requests) == 2


def test_a_plain_reader_is_told_when_a_cut_passage_restarts(tree, model, long_waits):
    model.script = [Reply("Kept.\nFirst try here", cut_after=3), "Kept.\nSecond try."]

    read = ""
    with tree.http.stream("POST", "/inquire", json=QUESTION) as response:
        task_id = response.headers["X-Task-Id"]
        for text in response.iter_text():
            if text and (read := read + text).endswith("First try "):
                advance_to_end(tree, task_id, by=10)

    assert read == "Kept.\nFirst try \n[the passage restarts]\nSecond try.\n"
    assert tree.get(task_id).text == "Kept.\nSecond try."


@pytest.mark.parametrize(
    ("fault", "calls", "cause"),
    [
        (Reply(status=429, retry_after_s=3600), 1, "a wait of 3,600 s"),
        (Reply(), 4, "empty answer"),
        (Reply(status=401), 1, "401"),
    ],
    ids=["long wait", "empty", "bad key"],
)
def test_a_lasting_fault_fails_the_task_and_names_the_cause(
    tree, model, hurried, fault, calls, cause
):
    model.script = lambda _: fault

    result = list(hurried(tree, tree.submit("clerk Well?", agent="middle")))[-1].result

    assert (result.state, result.error.code) == ("failed", "model")
    assert result.text.startswith("clerk: ")
    assert cause in result.text
    assert len(model.requests) == calls


def test_a_busy_provider_is_tried_for_longer_than_a_faulty_one_and_that_is_progress(
    tree, model, hurried
):
    model.script = [*(Reply(status=status) for status in (429, 500, 529, 503)), "At last."]

    log = list(hurried(tree, tree.submit("clerk Well?", agent="middle")))

    assert log[-1].result.text == "At last."
    assert sum(event.text.startswith("Trying the model again") for event in log) == 4


def test_a_retry_after_of_over_a_minute_is_waited_for(tree, model, events):
    model.script = [Reply(status=429, retry_after_s=61)]
    task_id = tree.submit("Well?", agent="clerk")

    progress = next(event.text for event in events(tree, task_id) if event.type == "progress")

    assert progress.startswith("Trying the model again in 61 s") and "429" in progress
    assert tree.cancel(task_id).state == "canceled"


def test_a_provider_that_is_busy_until_the_deadline_is_named_as_the_cause(
    tree, model, hurried, long_waits
):
    model.script = lambda _: Reply(status=529)

    result = list(hurried(tree, tree.submit("Well?", agent="clerk", timeout_s=160)))[-1].result

    assert (result.error.code, len(model.requests) > 2) == ("model", True)
    assert "overloaded (529" in result.text


def test_a_provider_that_goes_away_is_waited_for_like_a_busy_one(
    harness, services, probes, hurried
):
    with ModelServer(["Here."]) as server:
        clerk = harness(services / "clerk.py", model=server, env={"PROBES": str(probes)})
        assert clerk.ask("Well?").text == "Here."
    task_id = clerk.submit("And now?")

    fifth = next(event.text for event in hurried(clerk, task_id) if "(try 5)" in event.text)

    assert "cannot be reached" in fifth
    assert clerk.cancel(task_id).state == "canceled"
