"""An MCP call carries its step's idempotency key."""

import pytest

from sennit.testing import Reply, ToolCall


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


def test_use_tool_sends_it_in_the_calls_meta(branch, case):
    branch.ask(f"book {case}", agent="blocking")
    [booked] = case.marks("booked")
    assert booked["meta"]["sennit/idempotency-key"] == booked["key"] is not None


def test_strands_own_client_sends_it_beside_its_own_meta(branch, model, case):
    model.script = [Reply(tools=[ToolCall("book", {"case": case.name})]), "Done."]
    assert branch.ask(f"stock {case}", agent="blocking").text == "Done."
    [booked] = case.marks("booked")
    assert booked["key"] and booked["meta"]["tenant"] == "t1"


@pytest.mark.slow
def test_changed_arguments_repeat_a_call_only_if_it_changes_nothing(branch, case):
    booking, reading = (branch.ask(f"{v} {case}", agent="blocking") for v in ("rebook", "reread"))
    branch.kill("blocking")
    branch.members["blocking"].env["UPGRADED"] = "1"
    branch.start()

    assert "the earlier call to bank:book" in branch.reply(booking.task_id, "Yes").text
    assert branch.reply(reading.task_id, "Yes").text == "Yes"
    assert (len(case.marks("booked")), len(case.marks("read"))) == (1, 2)
