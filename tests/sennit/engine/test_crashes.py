"""A killed service resumes its tasks, and repeats nothing that had finished."""

import signal

import httpx2
import pytest

from sennit.testing import Reply, ToolCall

# Loaded as a service starts: it dies between a task's two writes, ours and the engine's.
DIES_BEFORE_THE_TURN = """
import os
from pathlib import Path
from sennit.engine.dispatch.local import LocalDispatcher

Path(__file__).unlink()
LocalDispatcher._spawn = lambda *_: os._exit(9)
"""

NEVER_BEGINS_A_TURN = """
from sennit.engine.dispatch.local import LocalDispatcher

spawn = LocalDispatcher._spawn
LocalDispatcher._spawn = lambda *_: setattr(LocalDispatcher, "_spawn", spawn)
"""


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
    log = list(events(tree.url(), task_id))

    assert log[-1].result.text == applied(log) == "one two three four"
    assert [e.text for e in log if e.type == "text"] == ["one two ", "three four"]
    assert [e.text for e in log if e.type == "progress"].count("Half way") == 1
    assert len(case.marks("first")) == 1
    children = httpx2.get(f"{tree.url('plain')}/tasks").json()
    assert [child["question"] for child in children].count(f"steps {case}") == 1


def test_a_passage_cut_by_a_crash_is_replaced_not_doubled(tree, model, until, events, applied):
    model.script = [Reply("Alpha beta " + "gamma " * 200, word_s=0.2), "Quite another answer."]
    task_id = tree.submit("clerk anything", agent="middle")
    until(lambda: tree.get(task_id).text.startswith("Alpha beta"))

    restart(tree, "clerk")
    log = list(events(tree.url(), task_id))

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


def test_sigterm_lets_running_tasks_finish_and_takes_no_new_ones(tree, case, until):
    task_id = tree.submit(f"steps {case}", agent="plain")
    case.reached("gate")

    tree.processes["plain"].send_signal(signal.SIGTERM)
    until(lambda: httpx2.get(f"{tree.url('plain')}/ready").status_code == 503)
    refused = tree.http.post("/inquire", json={"question": "recall x", "agent": "plain"})
    case.open()

    assert refused.status_code == 503
    assert "plain is stopping" in refused.json()["detail"]
    assert tree.processes["plain"].wait() == 0
    assert tree.wait(task_id).text == "one two three four"
    assert len(case.marks("gate")) == 1


def test_a_task_that_outlasts_the_drain_resumes_after_the_restart(lone, case):
    mesh = lone(SENNIT_DRAIN_S="0.1")
    task_id = mesh.submit(f"steps {case}")
    case.reached("gate")

    mesh.processes["plain"].terminate()
    assert mesh.processes["plain"].wait() == 0
    case.open()
    mesh.start()

    assert mesh.wait(task_id).text == "one two three four"
    assert len(case.marks("first")) == 1


@pytest.mark.real
def test_a_task_that_keeps_killing_its_service_fails_and_spares_its_neighbour(
    lone, new_case, until
):
    mesh, poison, neighbour = lone(), new_case(), new_case()
    bystander = mesh.submit(f"steps {neighbour}")
    neighbour.reached("gate")
    killer = mesh.submit(f"poison {poison}")

    def killer_has_failed():
        mesh.start(wait=False)
        try:
            return mesh.get(killer).state == "failed"
        except httpx2.TransportError:
            return False

    for attempt in range(1, 6):
        until(lambda attempt=attempt: killer_has_failed() or len(poison.marks("poison")) >= attempt)
    until(killer_has_failed)
    neighbour.open()

    assert "stopped 5 times in a row" in mesh.get(killer).text
    assert len(poison.marks("poison")) == 5
    assert mesh.wait(bystander).text == "one two three four"


@pytest.mark.slow
def test_a_task_stored_just_before_a_kill_runs_although_its_turn_never_began(lone, case, tmp_path):
    (tmp_path / "sitecustomize.py").write_text(DIES_BEFORE_THE_TURN)
    mesh = lone(PYTHONPATH=str(tmp_path))
    with pytest.raises(httpx2.TransportError):
        mesh.submit(f"recall {case}")

    mesh.kill()
    mesh.start()
    [stored] = mesh.http.get("/tasks").json()

    assert mesh.wait(stored["task_id"]).text == f"{case} after []"


@pytest.mark.slow
def test_a_live_process_takes_up_a_task_whose_run_it_lost(lone, case, tmp_path):
    (tmp_path / "sitecustomize.py").write_text(NEVER_BEGINS_A_TURN)
    result = lone(PYTHONPATH=str(tmp_path)).ask(f"recall {case}")

    assert (result.text, result.hop.recoveries) == (f"{case} after []", 1)
