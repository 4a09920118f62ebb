"""The two examples, behind the gateway."""

import json
import logging
import shutil
from pathlib import Path

import pytest

from sennit.testing import Reply, ToolCall

EXAMPLES = Path(__file__).parents[3] / "examples"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("refunds")


@pytest.fixture(scope="module")
def office(open_office, folder):
    # A copy, as a process imports each file once, and this one then reads where its ledger is.
    refunds = shutil.copy(EXAMPLES / "refunds.py", folder)
    return open_office(EXAMPLES / "support.py", refunds, REFUNDS_LEDGER=str(folder / "ledger"))


@pytest.fixture
def ledger(folder, unique):
    """The rows for this test's user."""
    (path := folder / "ledger").touch()
    return lambda: [json.loads(line) for line in path.read_text().splitlines() if unique in line]


@pytest.fixture
def refund(office, model, ann, caplog):
    caplog.set_level(logging.INFO, "refunds")

    def script(request):
        if request.tool_results:
            return request.tool_results[-1]
        if "ask_refunds" in request.tools:
            return Reply(tools=[ToolCall("ask_refunds", {"request": request.question})])
        arguments = {"order_id": "A-1002", "amount": request.question.split()[-1]}
        return Reply(tools=[ToolCall("issue_refund", arguments)])

    model.script = script
    return lambda amount: office.ask(f"Pay back {amount}", agent="support", token=ann)


def runs(office, who):
    lines = office.log("refunds").splitlines()
    return sum(line.startswith("INFO Refunding") and who in line for line in lines)


def test_refund_two_hops_down_outlives_a_kill_and_runs_once(
    office, model, refund, ledger, ann, boss, unique
):
    waiting = refund("19.90")
    assert waiting.state == "input-required"
    assert [hop.agent for hop in waiting.hop.walk()] == ["hr-gateway", "support", "refunds"]
    assert (waiting.request.agent, waiting.request.tool) == ("refunds", "issue_refund")
    assert waiting.request.arguments == {"order_id": "A-1002", "amount": "19.90"}
    calls = len(model.requests)

    office.kill("hr-gateway", "support", "refunds")
    office.start()

    listed = office.send("GET", "/approvals", boss).json()
    assert waiting.request.model_dump() in [approval["request"] for approval in listed]
    assert runs(office, unique) == 0
    office.reply(waiting.task_id, "approve", token=boss)
    done = office.wait(waiting.task_id, token=ann)

    assert (done.state, done.text) == ("completed", "Refunded 19.90 of order A-1002.")
    assert [hop.tool_calls for hop in done.hop.walk()] == [0, 1, 1]
    assert runs(office, unique) == 1
    assert [(row["amount"], row["for"]) for row in ledger()] == [("19.90", f"ann-{unique}")]
    # Each agent words its answer, and neither decides again what to call.
    assert len(model.requests) == calls + 2


def test_denied_refund_never_runs_and_the_user_is_told(office, refund, ann, boss, unique):
    waiting = refund("5")
    office.reply(waiting.task_id, "deny", token=boss)
    done = office.wait(waiting.task_id, token=ann)
    assert done.state == "completed"
    assert "A person denied this call" in done.text
    assert runs(office, unique) == 0


def test_approval_does_not_lift_the_tools_own_limit(office, refund, ledger, ann, boss):
    waiting = refund("9999")
    office.reply(waiting.task_id, "approve", token=boss)
    assert "at most" in office.wait(waiting.task_id, token=ann).text
    assert ledger() == []
