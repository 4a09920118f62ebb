"""An outage costs a task none of its time, and wastes no approval."""

import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

TIMEOUT_S = 3
APPROVES_THEN_DELEGATES = """
from sennit import Service

async def handle(task):
    await task.approval("Book?")
    return (await task.call("blocking", task.text)).text

service = Service("front", description="Asks first", handler=handle, needs=["blocking"])
"""


@pytest.mark.parametrize("down", [["hr-gateway", "middle", "plain"], ["plain"]], ids=len)
def test_an_outage_longer_than_the_time_out_fails_no_task_at_any_hop(tree, case, down):
    task_id = tree.submit(f"plain steps {case}", agent="middle", timeout_s=TIMEOUT_S)
    case.reached("gate")

    tree.kill(*down)
    time.sleep(TIMEOUT_S)
    case.open()
    tree.start()
    result = tree.wait(task_id)

    assert (result.text, len(case.marks("first"))) == ("one two three four", 1)
    assert [hop.paused for hop in result.hop.walk()] == [""] * 3


def test_a_task_says_why_it_is_paused_and_can_be_cancelled(tree, case, until):
    task_id = tree.submit(f"plain steps {case}", agent="middle")
    case.reached("gate")

    tree.kill("plain")

    assert until(lambda: tree.get(task_id).hop.paused) == "Waiting for plain to come back"
    assert tree.cancel(task_id).state == "canceled"


def test_a_follow_up_spends_no_time_while_it_waits_its_turn(lone, case):
    mesh = lone()
    mesh.submit(f"steps {case}", context_id="c")
    case.reached("gate")
    follow_up = mesh.submit("recall x", context_id="c", timeout_s=1)

    time.sleep(1)
    case.open()

    assert mesh.wait(follow_up).text == f"x after [steps {case}]"


@pytest.mark.parametrize(("verb", "away"), [("approved", "bank"), ("relay", "plain")])
def test_after_an_approval_a_server_that_is_away_is_waited_for(branch, case, events, verb, away):
    task_id = branch.ask(f"{verb} {case}", agent="blocking").task_id
    branch.kill(away)

    branch.reply(task_id, "approve", token=branch.token("boss", "approver"))
    # Well past SENNIT_PEER_WAIT_S.
    time.sleep(1.5)
    branch.start()

    assert branch.wait(task_id).state == "completed"
    assert f"Waiting for {away} to come back" in [e.text for e in events(branch.url(), task_id)]


@pytest.mark.slow
def test_so_is_one_that_a_later_hop_needs(mesh, services, probes, case, events, tmp_path):
    (tmp_path / "front.py").write_text(APPROVES_THEN_DELEGATES)
    behind = [services / f"{name}.py" for name in ("blocking", "bank", "lone")]
    env = {"PROBES": str(probes), "SENNIT_PEER_WAIT_S": "0.3"}
    front = mesh(tmp_path / "front.py", *behind, env=env)
    task_id = front.ask(f"book {case}").task_id
    front.kill("bank")

    front.reply(task_id, "approve", token=front.token("boss", "approver"))
    time.sleep(1.5)
    front.start()

    assert (front.wait(task_id).text, len(case.marks("booked"))) == ("{'result': 'booked'}", 1)
    assert "Waiting for bank to come back" in [e.text for e in events(front.url(), task_id)]


def test_without_one_the_wait_is_short(branch, case):
    branch.kill("bank")
    result = branch.wait(branch.submit(f"book {case}", agent="blocking"))
    assert "bank does not answer" in result.text


@pytest.mark.parametrize(("status", "is_sent_again"), [(503, True), (504, False)])
def test_an_approved_call_is_sent_again_only_if_it_cannot_have_been_taken(
    branch, case, status, is_sent_again
):
    posts = []

    class Proxy(BaseHTTPRequestHandler):
        def do_POST(self):
            posts.append(self.rfile.read(int(self.headers["Content-Length"])))
            self.send_error(status)

    task_id = branch.ask(f"approved {case}", agent="blocking", timeout_s=2).task_id
    branch.kill("bank")
    with ThreadingHTTPServer(("127.0.0.1", branch.members["bank"].port), Proxy) as proxy:
        threading.Thread(target=proxy.serve_forever, args=(0.02,)).start()
        try:
            branch.reply(task_id, "approve", token=branch.token("boss", "approver"))
            result = branch.wait(task_id)
        finally:
            proxy.shutdown()

    assert (result.state, len(posts) > 1) == ("failed", is_sent_again)


def test_a_peer_that_never_took_its_call_does_not_stop_the_deadline(tree, case, until):
    tree.kill("plain")
    task_id = tree.submit(f"plain steps {case}", agent="middle", timeout_s=2)
    until(lambda: tree.get(task_id).hop.calls)
    time.sleep(0.3)

    tree.kill("middle")
    tree.start("middle", wait=False)

    assert "ran out of time" in tree.wait(task_id).text
