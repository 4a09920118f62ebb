"""A thread cannot be killed. A task that has ended says which calls go on, and how they end."""

import pytest

from sennit.testing import Reply, ToolCall

from .clock import advance_during, advance_until


def late_calls(result):
    return [call for hop in result.hop.walk() for call in hop.late_calls]


@pytest.fixture
def cancel(branch):
    """A cancel waits a second for the task's work to stop."""
    return lambda task_id: advance_during(branch, lambda: branch.cancel(task_id), by=0.5)


@pytest.fixture
def stopped(branch):
    """The result at the gateway, once nothing of the task is under way."""
    return lambda task_id: advance_until(
        branch, lambda: not (now := branch.get(task_id)).hop.stopping and now
    )


@pytest.mark.parametrize(
    ("fails", "state", "error"),
    [(False, "completed", ""), (True, "failed", "RuntimeError")],
)
def test_a_cancelled_task_shows_its_call_under_way_and_then_how_it_ended(
    branch, model, case, cancel, stopped, fails, state, error
):
    model.script = [Reply(tools=[ToolCall("transfer", {"case": case.name, "fails": fails})])]
    task_id = branch.submit(f"agent {case}", agent="blocking")
    [begun] = case.reached("begun")

    assert cancel(task_id).hop.stopping
    [call] = advance_until(branch, lambda: late_calls(branch.get(task_id)))
    assert (call.name, call.state, call.key) == ("the tool transfer", "running", begun["key"])
    assert "may yet take effect" in branch.get(task_id).text

    case.open()
    result = stopped(task_id)
    assert [(call.state, call.error) for call in late_calls(result)] == [(state, error)]
    assert "receipt 7" not in result.model_dump_json()
    assert (result.state, len(model.requests)) == ("canceled", 1)
    assert f"It has since {state}" in result.text


def test_so_does_one_that_ran_out_of_time(branch, case, stopped, wide_margins):
    task_id = branch.submit(f"step {case}", agent="blocking", timeout_s=60)
    case.reached("begun")

    branch.advance(40)
    result = branch.wait(task_id)
    assert "the step 'transfer' was under way" in result.text and "out of time" in result.text

    case.open()
    assert [call.state for call in late_calls(stopped(task_id))] == ["completed"]


@pytest.mark.parametrize("verb", ["agent", "listen"])
def test_a_tool_sees_the_cancel(branch, model, case, cancel, stopped, verb):
    model.script = [Reply(tools=[ToolCall("watchful", {"case": case.name})])]
    task_id = branch.submit(f"{verb} {case}", agent="blocking")
    case.reached("begun")

    cancel(task_id)

    assert [call.state for call in late_calls(stopped(task_id))] == ["completed"]
    assert case.marks("told")


def test_a_coroutine_that_was_cut_off_at_its_thread_is_not_said_to_have_completed(
    branch, case, cancel, stopped
):
    task_id = branch.submit(f"prepare {case}", agent="blocking")
    case.reached("begun")
    cancel(task_id)
    advance_until(branch, lambda: late_calls(branch.get(task_id)))

    case.open()

    assert [call.state for call in late_calls(stopped(task_id))] == ["unknown"]
    assert case.marks("paid") == []


def test_a_call_whose_process_died_is_not_said_to_run_for_ever(branch, case, cancel, stopped):
    task_id = branch.submit(f"step {case}", agent="blocking")
    case.reached("begun")
    cancel(task_id)
    advance_until(branch, lambda: late_calls(branch.get(task_id)))

    branch.kill("blocking")
    branch.start()

    assert [call.state for call in late_calls(stopped(task_id))] == ["unknown"]


def test_an_mcp_call_that_was_cut_off_may_have_taken_effect(branch, model, case, cancel, stopped):
    model.script = [Reply(tools=[ToolCall("book_slowly", {"case": case.name})])]
    task_id = branch.submit(f"mcp {case}", agent="blocking")
    case.reached("gate")

    cancel(task_id)

    assert "Whether it took effect is not known" in stopped(task_id).text


def test_work_that_could_be_stopped_leaves_nothing_to_report(branch, case, cancel, stopped):
    task_id = branch.submit(f"steps {case}", agent="plain")
    case.reached("gate")

    cancel(task_id)

    assert late_calls(stopped(task_id)) == []


def test_a_tool_that_hangs_has_a_bounded_number_of_threads_and_holds_up_no_other(
    branch, case, cancel, stopped
):
    tasks = [branch.submit(f"step {case}", agent="blocking") for _ in range(10)]
    case.reached("begun", 4)
    for task_id in reversed(tasks):
        cancel(task_id)

    assert branch.ask(f"threads {case}", agent="blocking").state == "completed"
    case.open()
    assert sum(len(late_calls(stopped(task_id))) for task_id in tasks) == 4
    # Those that waited for a thread never began.
    assert len(case.marks("begun")) == 4


def test_a_blocking_step_can_use_its_task_from_a_loop_of_its_own(branch, case):
    [file] = branch.ask(f"attach {case}", agent="blocking").files
    assert file.content == b"in a thread"


def test_a_hook_can_call_a_tool_directly_although_that_blocks_the_event_loop(branch, model, case):
    model.script = ["Hello. "]
    waiting = branch.ask(f"hook {case}", agent="blocking")
    assert branch.reply(waiting.task_id, "Yes").text == "Hello. Yes"
