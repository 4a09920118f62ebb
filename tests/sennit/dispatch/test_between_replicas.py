"""What passes between replicas, and what must not pass between services."""

import psycopg
import pytest

from sennit import Service
from sennit.store import feed


@pytest.fixture
def shop(gates):
    async def shop(task):
        await task.step("hold", gates.hold, task.text)
        return "done"

    return lambda name="shop": Service(name, description="Shop", handler=shop)


def test_a_reader_at_another_replica_is_woken_or_else_looks(
    harness, shared_store, shop, gates, monkeypatch, request
):
    # Leaves each kind of connection only its own way to hear.
    unused = "POLL_S" if "transaction" not in request.node.name else "NOTIFIED_POLL_S"
    monkeypatch.setattr(feed, "NOTIFIED_POLL_S", 10_000)
    monkeypatch.setattr(feed, unused, 10_000)
    env = shared_store()
    first, second = harness(shop(), env=env), harness(shop(), env=env)
    task_id = first.submit("a")

    with second.http.stream("GET", f"/tasks/{task_id}/events") as response:
        lines = response.iter_lines()
        assert next(lines)
        gates.open()
        assert any('"completed"' in line for line in lines)


def test_a_cancel_stops_no_job_of_another_service_that_has_the_same_number(
    harness, shared_store, shop, gates, until
):
    env = shared_store()
    one, other = harness(shop("one"), env=env), harness(shop("other"), env=env)
    cancelled, kept = one.submit("a"), other.submit("b")
    gates.reached(2)

    one.cancel(cancelled)
    with psycopg.connect(env["SENNIT_DATABASE_URL"], autocommit=True) as database:
        jobs = "SELECT FROM sennit_one.procrastinate_jobs"
        until(lambda: database.execute(jobs, prepare=False).rowcount == 0)
    gates.open()

    assert (other.wait(kept).hop.recoveries, gates.counts["b"]) == (0, 1)


@pytest.mark.parametrize(
    "shared_store", [pytest.param("postgres", marks=pytest.mark.real)], indirect=True
)
def test_a_job_whose_fetch_lost_its_answer_runs_all_the_same(harness, shared_store, shop, gates):
    env = shared_store() | {"SENNIT_MAX_TASKS": "1"}
    mesh = harness(shop(), env=env)
    _, queued = mesh.submit("a"), mesh.submit("b")

    with psycopg.connect(env["SENNIT_DATABASE_URL"]) as database:
        database.execute("SET search_path = sennit_shop")
        fetch = "SELECT (procrastinate_fetch_job_v2(NULL, id)).status FROM procrastinate_workers"
        assert database.execute(fetch).fetchone() == ("doing",)
    gates.open()

    assert mesh.wait(queued).text == "done"
