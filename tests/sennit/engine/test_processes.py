"""What only a real process shows: signals, a drain, a socket that is full."""

import signal
import socket

import httpx2
import pytest

from sennit.testing import Mesh


@pytest.fixture(scope="module")
def runner():
    return Mesh


@pytest.mark.slow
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


@pytest.mark.slow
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

    for attempt in range(1, 5):
        until(lambda attempt=attempt: killer_has_failed() or len(poison.marks("poison")) >= attempt)
    # The last attempt runs alone, so it waits for the neighbour's turn to end.
    neighbour.open()
    until(killer_has_failed)

    assert "stopped 5 times in a row" in mesh.get(killer).text
    assert len(poison.marks("poison")) == 5
    assert mesh.wait(bystander).text == "one two three four"


@pytest.mark.slow
def test_a_client_that_stalls_holds_up_nothing(tree, case):
    task_id = tree.submit(f"flood {case}", agent="plain")
    with socket.socket() as stalled:
        stalled.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        stalled.connect(("127.0.0.1", tree.members["hr-gateway"].port))
        stalled.sendall(f"GET /tasks/{task_id}/events HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())

        assert len(tree.wait(task_id).text) == 4_000_000
        assert tree.ask("recall x", agent="plain").state == "completed"
