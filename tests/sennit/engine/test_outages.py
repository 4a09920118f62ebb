"""An outage costs a task none of its time, and wastes no approval."""

import pytest

from sennit import Service

from .clock import advance_during, advance_to_end

TIMEOUT_S = 300


@pytest.fixture
def waits_for(events):
    """Returns once a task has said that it waits for this service."""

    def wait(mesh, task_id, name):
        assert f"Waiting for {name} to come back" in (e.text for e in events(mesh, task_id))

    return wait


@pytest.mark.parametrize("down", [["hr-gateway", "middle", "plain"], ["plain"]], ids=len)
def test_an_outage_longer_than_the_time_out_fails_no_task_at_any_hop(tree, case, until, down):
    task_id = tree.submit(f"plain steps {case}", agent="middle", timeout_s=TIMEOUT_S)
    case.reached("gate")

    tree.kill(*down)
    until(lambda: "hr-gateway" in down or tree.get(task_id).hop.paused)
    tree.advance(TIMEOUT_S)
    case.open()
    tree.start()
    result = advance_to_end(tree, task_id)

    assert (result.text, len(case.marks("first"))) == ("one two three four", 1)
    assert [hop.paused for hop in result.hop.walk()] == [""] * 3


def test_a_task_says_why_it_is_paused_and_can_be_cancelled(tree, case, until):
    task_id = tree.submit(f"plain steps {case}", agent="middle")
    case.reached("gate")

    tree.kill("plain")

    assert until(lambda: tree.get(task_id).hop.paused) == "Waiting for plain to come back"
    assert advance_during(tree, lambda: tree.cancel(task_id)).state == "canceled"


def test_a_follow_up_spends_no_time_while_it_waits_its_turn(lone, case, until):
    mesh = lone()
    mesh.submit(f"steps {case}", context_id="c")
    case.reached("gate")
    follow_up = mesh.submit("recall x", context_id="c", timeout_s=TIMEOUT_S)
    until(lambda: mesh.get(follow_up).hop.paused)

    mesh.advance(TIMEOUT_S)
    case.open()

    assert mesh.wait(follow_up).text == f"x after [steps {case}]"


@pytest.mark.parametrize(("verb", "away"), [("approved", "bank"), ("relay", "plain")])
def test_after_an_approval_a_server_that_is_away_is_waited_for(branch, case, waits_for, verb, away):
    task_id = branch.ask(f"{verb} {case}", agent="blocking").task_id
    branch.kill(away)

    branch.reply(task_id, "approve", token=branch.token("boss", "approver"))
    waits_for(branch, task_id, away)
    # Well past SENNIT_PEER_WAIT_S.
    branch.advance(60)
    branch.start()

    assert advance_to_end(branch, task_id, by=5).state == "completed"


def test_so_is_one_that_a_later_hop_needs(harness, services, probes, case, waits_for):
    async def handle(task):
        await task.approval("Book?")
        return (await task.call("blocking", task.text)).text

    asks_first = Service("front", description="Asks first", handler=handle, needs=["blocking"])
    behind = [services / f"{name}.py" for name in ("blocking", "bank", "lone")]
    front = harness(asks_first, *behind, env={"PROBES": str(probes), "SENNIT_PEER_WAIT_S": "10"})
    task_id = front.ask(f"book {case}").task_id
    front.kill("bank")

    front.reply(task_id, "approve", token=front.token("boss", "approver"))
    waits_for(front, task_id, "bank")
    front.advance(60)
    front.start()

    result = advance_to_end(front, task_id, by=5)
    assert (result.text, len(case.marks("booked"))) == ("{'result': 'booked'}", 1)


def test_without_one_the_wait_is_short(branch, case):
    branch.kill("bank")
    result = advance_to_end(branch, branch.submit(f"book {case}", agent="blocking"), by=5)
    assert "bank does not answer" in result.text


@pytest.mark.parametrize(("status", "is_sent_again"), [(503, True), (504, False)])
def test_an_approved_call_is_sent_again_only_if_it_cannot_have_been_taken(
    branch, case, failing_proxy, status, is_sent_again
):
    task_id = branch.ask(f"approved {case}", agent="blocking", timeout_s=TIMEOUT_S).task_id
    posts = failing_proxy(branch, "bank", status)

    branch.reply(task_id, "approve", token=branch.token("boss", "approver"))
    result = advance_to_end(branch, task_id, by=60)

    assert posts
    assert (result.state, len(posts) > 1) == ("failed", is_sent_again)


def test_a_peer_that_never_took_its_call_does_not_stop_the_deadline(tree, case, waits_for):
    tree.kill("plain")
    task_id = tree.submit(f"plain steps {case}", agent="middle", timeout_s=TIMEOUT_S)
    waits_for(tree, task_id, "plain")

    tree.kill("middle")
    tree.start("middle", wait=False)

    assert "ran out of time" in advance_to_end(tree, task_id, by=60).text
