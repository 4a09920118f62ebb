"""A conversation is stored at each hop, fits the model, and can be erased."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

from sennit.testing import Reply


def said(request):
    return [message.text for message in request.messages]


def test_a_specialist_two_hops_down_remembers_across_a_restart(tree, model, case):
    model.script = ["Hello Ada.", "You are Ada.", "Who?"]
    tree.ask("clerk I am Ada", agent="middle", context_id=case.name)

    tree.kill("clerk")
    tree.start("clerk")
    tree.ask("clerk Who am I?", agent="middle", context_id=case.name)
    tree.ask("clerk And here?", agent="middle")

    assert said(model.requests[1]) == ["I am Ada", "Hello Ada.", "Who am I?"]
    assert said(model.requests[2]) == ["And here?"]


def test_a_long_conversation_keeps_its_newest_whole_exchanges(tree, model, case):
    model.script = lambda _: "word " * 100
    for number in range(6):
        tree.ask(f"question {number}", agent="clerk", context_id=case.name)

    questions = said(model.requests[-1])[::2]

    assert questions == ["question 3", "question 4", "question 5"]


def test_a_conversation_that_overflows_the_model_is_trimmed_and_goes_on(tree, model, case):
    overflow = Reply(status=400, error="the input length exceeds the context length")
    model.script = lambda asked: overflow if len(asked.messages) > 3 else "Fine."

    results = [tree.ask(f"q{n}", agent="clerk", context_id=case.name) for n in range(3)]

    assert [result.text for result in results] == ["Fine."] * 3


def test_two_messages_at_once_are_answered_one_after_the_other(tree, case, until):
    first = tree.submit(f"steps {case}", agent="plain", context_id=case.name)
    with ThreadPoolExecutor() as pool:
        second = pool.submit(tree.ask, "recall second", agent="plain", context_id=case.name)
        until(lambda: len(tree.http.get("/tasks", params={"context_id": case.name}).json()) == 2)
        case.open()

        assert second.result().text == f"second after [steps {case}]"
    assert tree.get(first).text == "one two three four"


def test_erasing_a_conversation_removes_its_tasks_at_every_hop(tree, new_case):
    erased, kept = new_case(), new_case()
    for each in (erased, kept):
        tree.ask(f"plain recall {each}", agent="middle", context_id=each.name)
    tree.submit(f"plain steps {erased}", agent="middle", context_id=erased.name)
    erased.reached("gate")

    assert tree.http.delete(f"/contexts/{erased}").status_code == 204

    for name in ("hr-gateway", "middle", "plain"):
        listed = tree.http.get(f"{tree.url(name)}/tasks").text
        assert erased.name not in listed
        assert kept.name in listed
    assert erased.reached("stopped")
    assert tree.http.delete(f"/contexts/{erased}").status_code == 404


def test_an_erase_that_cannot_reach_a_hop_says_so_and_can_be_repeated(tree, case):
    tree.ask(f"plain recall {case}", agent="middle", context_id=case.name)

    tree.kill("plain")
    refused = tree.http.delete(f"/contexts/{case}")
    tree.start("plain")

    assert refused.status_code == 503
    assert "plain does not answer" in refused.json()["detail"]
    assert tree.http.delete(f"/contexts/{case}").status_code == 204
    assert case.name not in tree.http.get(f"{tree.url('plain')}/tasks").text


def test_old_finished_tasks_are_pruned_and_waiting_ones_are_not(lone, case, until):
    mesh = lone(SENNIT_KEEP_DAYS="1")
    waiting, finished = mesh.ask(f"ask {case}"), mesh.ask("recall x")

    mesh.advance(timedelta(days=2))
    until(lambda: mesh.http.get(f"/tasks/{finished.task_id}").status_code == 404)

    assert mesh.reply(waiting.task_id, "that").text == "You said that"
    assert len(case.marks("first")) == 1
