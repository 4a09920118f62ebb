"""The example graph and swarm, on a scripted model."""

import runpy
from pathlib import Path

import pytest

from sennit.testing import Reply, ScriptedModel, ToolCall

EXAMPLES = Path(__file__).parents[3] / "examples"


def test_the_graphs_lead_gets_both_reports_through_a_crash(harness):
    def script(request):
        if request.tools and not request.tool_results:
            return Reply(tools=[ToolCall(request.tools[0], {"system": "checkout"})])
        return request.tool_results[0] if request.tools else "Roll back v2.8.1."

    model = ScriptedModel(script)
    triage = harness(EXAMPLES / "graph.py", model=model)
    triage.crash_at("before-step", "model", skip=4)

    done = triage.ask("Checkout is returning errors")

    assert (done.state, done.text.strip()) == ("completed", "Roll back v2.8.1.")
    assert len(model.requests) == 5
    briefing = " ".join(message.text for message in model.requests[-1].messages)
    assert "pool exhausted" in briefing and "from 50 to 5" in briefing


@pytest.fixture
def swarm():
    """The example's globals, with no credit given yet."""
    return runpy.run_path(str(EXAMPLES / "swarm.py"))


def crediting(amount):
    handoff = {"agent_name": "accounts", "message": "P-17 is 6 days late."}
    return ScriptedModel(
        [
            Reply(tools=[ToolCall("track_parcel", {"parcel_id": "P-17"})]),
            Reply(tools=[ToolCall("handoff_to_agent", handoff)]),
            "Accounts will help.",
            Reply(tools=[ToolCall("give_credit", {"parcel_id": "P-17", "amount": amount})]),
            "That is settled.",
        ]
    )


def test_the_swarm_gives_a_small_credit_at_once_and_only_once_through_a_crash(harness, swarm):
    parcels = harness(swarm["service"], model=crediting(50))
    parcels.crash_at("before-save", "give_credit")

    done = parcels.ask("P-17 is late")

    assert (done.state, done.text.strip()) == ("completed", "That is settled.")
    assert list(swarm["CREDITS"].values()) == [("P-17", 50)]


@pytest.mark.parametrize(("decision", "credits"), [("approve", [("P-17", 80)]), ("deny", [])])
def test_the_swarms_large_credit_waits_for_a_person(harness, swarm, decision, credits):
    parcels = harness(swarm["service"], model=crediting(80))

    waiting = parcels.ask("P-17 is late")
    assert (waiting.request.tool, swarm["CREDITS"]) == ("give_credit", {})
    parcels.reply(waiting.task_id, decision, token=parcels.token("boss", "approver"))

    assert parcels.wait(waiting.task_id).state == "completed"
    assert list(swarm["CREDITS"].values()) == credits
