"""Replicas of a service share its tasks through PostgreSQL."""

import signal
import time

import httpx2
import psycopg
import pytest

from sennit.testing import Mesh

pytestmark = pytest.mark.real


@pytest.fixture(scope="module")
def replicas(postgres, probes, services):
    env = {"PROBES": str(probes), "SENNIT_DATABASE_URL": postgres.new_database()}
    first, second = (Mesh(services / "lone.py", env=env) for _ in range(2))
    # Both migrate the empty database at the same moment.
    first.start(wait=False)
    with second, first:
        yield first, second


@pytest.fixture
def pair(replicas):
    for replica in replicas:
        replica.start()
    return replicas


def test_another_replica_finishes_the_work_of_one_killed_for_good(pair, case, events, applied):
    first, second = pair
    task_id = first.submit(f"steps {case}")
    case.reached("gate")

    first.kill()
    case.open()
    log = list(events(second, task_id))

    assert log[-1].result.text == applied(log) == "one two three four"
    assert len(case.marks("first")) == 1
    assert case.marks("gate")[-1]["pid"] == second.processes["plain"].pid


def test_a_live_replicas_work_is_left_alone_and_can_be_read_at_another(pair, case, events, applied):
    first, second = pair
    task_id = first.submit(f"steps {case}")
    case.reached("gate")
    second.kill()
    second.start()

    stream = events(second, task_id)
    log = [next(stream)]
    case.open()
    log += stream

    assert applied(log) == second.get(task_id).text == "one two three four"
    assert len(case.marks("gate")) == 1


def test_subscribe_works_at_another_replica(pair, case):
    first, second = pair
    task_id = first.submit(f"steps {case}")
    body = {"jsonrpc": "2.0", "id": 1, "method": "SubscribeToTask", "params": {"id": task_id}}

    with second.http.stream("POST", "/", json=body, headers={"A2A-Version": "1.0"}) as response:
        case.open()
        stream = response.read().decode()

    assert "three four" in stream
    assert "TASK_STATE_COMPLETED" in stream


def test_cancel_at_another_replica_stops_the_work(pair, case):
    first, second = pair
    task_id = first.submit(f"steps {case}")
    case.reached("gate")

    second.cancel(task_id)

    assert case.reached("stopped")
    assert first.get(task_id).state == "canceled"


def test_reply_and_a_repeated_key_work_at_another_replica(pair, case):
    first, second = pair
    headers = {"Idempotency-Key": case.name, "Accept": "application/json"}
    asked = [
        replica.http.post("/inquire", json={"question": f"ask {case}"}, headers=headers).json()
        for replica in pair
    ]

    assert asked[0] == asked[1]
    assert second.reply(asked[0]["task_id"], "this").text == "You said this"
    assert first.get(asked[0]["task_id"]).state == "completed"
    assert len(case.marks("first")) == 1


def test_a_restart_of_the_database_hands_no_live_replicas_task_to_another(
    pair, postgres, case, until
):
    first, second = pair
    task_id = first.submit(f"steps {case}")
    case.reached("gate")

    postgres.stop()
    # So that the other replica is surely the first to be back.
    first.processes["plain"].send_signal(signal.SIGSTOP)
    try:
        postgres.start()
        until(lambda: second.http.get("/ready").is_success)
        time.sleep(1.5)
    finally:
        first.processes["plain"].send_signal(signal.SIGCONT)
    case.open()

    assert second.wait(task_id).hop.recoveries == 0
    assert len(case.marks("gate")) == 1


def test_callers_get_503_while_the_database_is_down_and_work_resumes_by_itself(
    pair, postgres, case, until
):
    first, second = pair
    second.kill()
    task_id = first.submit(f"steps {case}")
    case.reached("gate")
    message = {"messageId": case.name, "role": "ROLE_USER", "parts": [{"text": "recall x"}]}
    rpc = {"jsonrpc": "2.0", "id": 1, "method": "SendMessage", "params": {"message": message}}

    postgres.stop()
    try:
        case.open()
        statuses = [
            first.http.get("/health").status_code,
            first.http.get("/ready").status_code,
            first.http.post("/inquire", json={"question": "recall x"}).status_code,
            httpx2.post(first.url(), json=rpc, headers={"A2A-Version": "1.0"}).status_code,
        ]
    finally:
        postgres.start()
    until(lambda: first.http.get("/ready").is_success)

    assert statuses == [200, 503, 503, 503]
    assert first.wait(task_id).text == "one two three four"
    assert len(case.marks("gate")) == 1
    assert first.ask("recall y").state == "completed"


def test_a_cancel_at_another_replica_shows_the_call_that_goes_on(
    mesh, postgres, probes, services, case, until
):
    env = {"PROBES": str(probes), "SENNIT_DATABASE_URL": postgres.new_database()}
    files = [services / f"{name}.py" for name in ("blocking", "bank", "lone")]
    first, second = mesh(*files, env=env), mesh(*files, env=env)
    task_id = first.submit(f"step {case}")
    case.reached("begun")

    assert second.cancel(task_id).hop.stopping
    until(lambda: "may yet take effect" in second.get(task_id).text)
    case.open()

    until(lambda: not second.get(task_id).hop.stopping)
    assert [call.state for call in second.get(task_id).hop.late_calls] == ["completed"]


def test_a_server_that_has_turned_read_only_fails_ready(harness, postgres, services):
    url = postgres.new_database()
    lone = harness(services / "lone.py", env={"SENNIT_DATABASE_URL": url})
    name = url.rpartition("/")[2]

    with psycopg.connect(url, autocommit=True) as database:
        for read_only, status in (("on", 503), ("off", 200)):
            database.execute(
                f"ALTER DATABASE {name} SET default_transaction_read_only = {read_only}"
            )
            database.execute(
                "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity "
                "WHERE datname = current_database() AND pid <> pg_backend_pid()"
            )
            assert lone.http.get("/ready").status_code == status
