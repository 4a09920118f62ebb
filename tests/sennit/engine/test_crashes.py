"""A killed service resumes its tasks, and repeats nothing that had finished."""

import httpx2
import pytest

from sennit.engine.worker import Worker
from sennit.testing import Harness, Mesh, Reply, ToolCall

from .clock import advance_to_end


@pytest.fixture(scope="module", params=[Harness, pytest.param(Mesh, marks=pytest.mark.slow)])
def runner(request):
    """Each kind of step is also cut by a real SIGKILL."""
    return request.param


@pytest.fixture
def plain(harness, services, probes, database):
    return harness(services / "lone.py", env={"PROBES": str(probes), **database()})


def restart(mesh, *names):
    mesh.kill(*names)
    mesh.start(*names)


def test_killed_agent_resumes_without_repeating_a_model_call_or_a_tool_call(tree, model, case):
    lookups = [
        ToolCall("look_up", {"case": case.name, "item": "slow", "pause": 0.2}),
        ToolCall("look_up", {"case": case.name, "item": "quick"}),
    ]
    script = [
        Reply("Let me look.", tools=lookups),
        Reply(tools=[ToolCall("hold", {"case": case.name})]),
    ]
    model.script = lambda asked: script.pop(0) if script else ", ".join(asked.tool_results)
    task_id = tree.submit(f"clerk {case}", agent="middle")
    case.reached("gate")

    tree.kill("clerk")
    case.open()
    tree.start("clerk")
    result = tree.wait(task_id)

    # Parallel tools kept their own results, and what they put in the agent's state came back.
    assert result.text == "Let me look.\n\nfound slow, found quick, held after quick+slow"
    assert (len(case.marks("slow")), len(case.marks("quick")), len(model.requests)) == (1, 1, 3)
    cut, again = case.marks("gate")
    assert cut["key"] == again["key"] != case.marks("slow")[0]["key"]
    assert result.usage.model_calls == 3
    assert [hop.recoveries for hop in result.hop.walk()] == [0, 0, 1]


def test_an_agent_that_is_another_agents_tool_resumes_as_well(tree, model, case):
    def script(asked):
        if asked.system != "colleague":
            return asked.tool_results[0] if asked.tool_results else delegate
        return [look_up, hold, "The colleague is done."][len(asked.tool_results)]

    delegate = Reply(tools=[ToolCall("colleague", {"input": "Please"})])
    look_up = Reply(tools=[ToolCall("look_up", {"case": case.name, "item": "inner"})])
    hold = Reply(tools=[ToolCall("hold", {"case": case.name})])
    model.script = script
    task_id = tree.submit(case.name, agent="clerk")
    case.reached("gate")

    tree.kill("clerk")
    case.open()
    tree.start("clerk")
    result = tree.wait(task_id)

    assert result.text.strip() == "The colleague is done."
    assert len(case.marks("inner")) == 1
    assert result.usage.model_calls == len(model.requests) == 5


def test_every_service_killed_at_once_still_gives_each_word_once(
    tree, case, until, events, applied
):
    task_id = tree.submit(f"plain steps {case}", agent="middle")
    until(lambda: tree.get(task_id).text == "one two ")

    restart(tree, "hr-gateway", "middle", "plain")
    case.open()
    log = list(events(tree, task_id))

    assert log[-1].result.text == applied(log) == "one two three four"
    assert [e.text for e in log if e.type == "text"] == ["one two ", "three four"]
    assert [e.text for e in log if e.type == "progress"].count("Half way") == 1
    assert len(case.marks("first")) == 1
    children = tree.http.get(f"{tree.url('plain')}/tasks").json()
    assert [child["question"] for child in children].count(f"steps {case}") == 1


def test_a_passage_cut_by_a_crash_is_replaced_not_doubled(tree, model, until, events, applied):
    model.script = [Reply("Alpha beta " + "gamma " * 200, word_s=0.2), "Quite another answer."]
    task_id = tree.submit("clerk anything", agent="middle")
    until(lambda: tree.get(task_id).text.startswith("Alpha beta"))

    restart(tree, "clerk")
    log = list(events(tree, task_id))

    assert log[-1].result.text == applied(log) == "Quite another answer."
    assert [e.append for e in log if e.type == "text"].count(False) == 1


def test_a_turn_that_cannot_be_replayed_fails_clearly_and_cancels_its_child(tree, case):
    task_id = tree.submit(f"unsteady steps {case}", agent="middle")
    case.reached("gate")

    restart(tree, "middle")
    result = tree.wait(task_id)

    assert result.state == "failed"
    assert "middle cannot resume this task" in result.text
    assert case.reached("stopped")


def test_the_key_is_the_same_after_a_crash_and_differs_between_calls(branch, model, case):
    calls = [ToolCall(name, {"case": case.name}) for name in ("book", "book_slowly")]
    model.script = [*(Reply(tools=[call]) for call in calls), "Done."]
    task_id = branch.submit(f"mcp {case}", agent="blocking")
    case.reached("gate")

    branch.kill("blocking")
    branch.start()
    cut, again = case.reached("gate", 2)
    case.open()

    assert branch.wait(task_id).text == "Done."
    assert cut["key"] == again["key"] != case.marks("booked")[0]["key"] is not None


def test_a_task_stored_just_before_a_kill_runs_although_its_turn_never_began(plain, case):
    plain.crash_at("accepted")
    with pytest.raises(httpx2.TransportError):
        plain.http.post("/inquire", json={"question": f"recall {case}"})

    plain.start()
    [stored] = plain.http.get("/tasks").json()

    assert plain.wait(stored["task_id"]).text == f"{case} after []"


def test_a_live_process_takes_up_a_task_whose_run_it_lost(plain, case, monkeypatch):
    def break_off(*_):
        monkeypatch.undo()
        raise RuntimeError("A fault of the runtime's own")

    monkeypatch.setattr(Worker, "run", break_off)
    task_id = plain.submit(f"recall {case}")

    result = advance_to_end(plain, task_id, by=5)

    assert (result.text, result.hop.recoveries) == (f"{case} after []", 1)
