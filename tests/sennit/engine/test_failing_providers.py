"""A provider that misbehaves ends in a bounded retry, or in a failed task that names the cause."""

import pytest

from sennit.testing import ModelServer, Reply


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

    response = tree.http.post("/inquire", json={"question": "Well?", "agent": "clerk"})

    assert response.text == "The whole answer.\n"
    assert len(model.requests) == 2


def test_a_plain_reader_is_told_when_a_cut_passage_restarts(tree, model):
    model.script = [Reply("Kept.\nFirst try here", cut_after=3, word_s=0.1), "Kept.\nSecond try."]

    response = tree.http.post("/inquire", json={"question": "Well?", "agent": "clerk"})

    assert response.text == "Kept.\nFirst try \n[the passage restarts]\nSecond try.\n"
    assert tree.get(response.headers["X-Task-Id"]).text == "Kept.\nSecond try."


@pytest.mark.parametrize(
    ("fault", "calls", "cause"),
    [
        (Reply(status=429, retry_after_s=3600), 1, "a wait of 3,600 s"),
        (Reply(), 4, "empty answer"),
        (Reply(status=401), 1, "401"),
    ],
    ids=["long wait", "empty", "bad key"],
)
def test_a_lasting_fault_fails_the_task_and_names_the_cause(tree, model, fault, calls, cause):
    model.script = lambda _: fault

    result = tree.ask("clerk Well?", agent="middle")

    assert (result.state, result.error.code) == ("failed", "model")
    assert result.text.startswith("clerk: ")
    assert cause in result.text
    assert len(model.requests) == calls


@pytest.mark.slow
def test_a_busy_provider_is_tried_for_longer_than_a_faulty_one_and_that_is_progress(
    tree, model, events
):
    model.script = [*(Reply(status=status) for status in (429, 500, 529, 503)), "At last."]

    log = list(events(tree.url(), tree.submit("clerk Well?", agent="middle")))

    assert log[-1].result.text == "At last."
    assert sum(event.text.startswith("Trying the model again") for event in log) == 4


def test_a_retry_after_of_over_a_minute_is_waited_for(tree, model, events):
    model.script = [Reply(status=429, retry_after_s=61)]
    task_id = tree.submit("Well?", agent="clerk")

    progress = next(event.text for event in events(tree.url(), task_id) if event.type == "progress")

    assert progress.startswith("Trying the model again in 61 s") and "429" in progress
    assert tree.cancel(task_id).state == "canceled"


def test_a_provider_that_is_busy_until_the_deadline_is_named_as_the_cause(tree, model):
    model.script = lambda _: Reply(status=529)

    result = tree.ask("Well?", agent="clerk", timeout_s=4)

    assert (result.error.code, len(model.requests) > 2) == ("model", True)
    assert "overloaded (529" in result.text


@pytest.mark.slow
def test_a_provider_that_goes_away_is_waited_for_like_a_busy_one(mesh, services, probes, events):
    with ModelServer(["Here."]) as server:
        clerk = mesh(services / "clerk.py", model=server, env={"PROBES": str(probes)})
        assert clerk.ask("Well?").text == "Here."
    task_id = clerk.submit("And now?")

    fifth = next(event.text for event in events(clerk.url(), task_id) if "(try 5)" in event.text)

    assert "cannot be reached" in fifth
    assert clerk.cancel(task_id).state == "canceled"
