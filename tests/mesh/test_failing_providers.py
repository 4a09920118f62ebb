"""A provider that misbehaves ends in a bounded retry, or in a failed task that names the cause."""

import pytest

from sennit.testing import Reply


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
        (Reply(status=503), 4, "503"),
        (Reply(), 4, "empty answer"),
        (Reply(status=401), 1, "401"),
    ],
    ids=["503", "empty", "bad key"],
)
def test_a_lasting_fault_fails_the_task_and_names_the_cause(tree, model, fault, calls, cause):
    model.script = lambda _: fault

    result = tree.ask("clerk Well?", agent="middle")

    assert (result.state, result.error.code) == ("failed", "model")
    assert result.text.startswith("clerk: ")
    assert cause in result.text
    assert len(model.requests) == calls
