"""What the migration to format 0002 does beyond adding tables."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import psycopg
import pytest

from sennit.testing import ScriptedModel

from .test_released_stores import holds, restore

HERE = Path(__file__).parent
DATABASES = ["sqlite", pytest.param("postgres", marks=pytest.mark.real)]


def results(folder):
    return json.loads((HERE / folder / "results.json").read_text())


@pytest.fixture
def payer(harness, tmp_path, request):
    def start(database, **env):
        url = restore(HERE / "decided" / database, tmp_path, request)
        env |= {"SENNIT_HOME": str(tmp_path), "SENNIT_DATABASE_URL": url, "SENNIT_WAIT_DAYS": "1e5"}
        return harness(HERE / "payer.py", env=env)

    return start


@pytest.mark.parametrize("database", DATABASES)
def test_decisions_are_carried_over_and_a_waiting_task_is_bound_by_its_next(payer, database):
    then, mesh = results(f"decided/{database}"), payer(database, PAYER_ASKS_NO_MORE="1")
    boss, ann = mesh.token("boss", "approver"), mesh.token("ann")

    carried = mesh.http.get("/decisions", headers=mesh.headers(boss)).json()
    mesh.reply(then["waiting"]["task_id"], "deny", token=boss)

    for kept, kind in zip(carried, ["denied", "approved"], strict=True):
        assert holds(kept, then[kind]["decisions"][-1])
        assert (kept["task_id"], kept["requested_by"]) == (then[kind]["task_id"], "ann")
    # A replay is given a few seconds to reach the decision.
    mesh.advance(5)
    stopped = mesh.wait(then["waiting"]["task_id"], token=ann)
    assert "the step 'transfer' would run without regard to the decision 'deny'" in stopped.text


@pytest.mark.real
def test_a_replica_of_the_earlier_release_can_no_longer_write_and_takes_that_for_an_outage(payer):
    url = payer("postgres").env["SENNIT_DATABASE_URL"]
    with (
        psycopg.connect(url) as database,
        pytest.raises(psycopg.OperationalError, match="upgraded"),
    ):
        database.execute("""UPDATE sennit_payer.tasks SET document = '{"id":"as 0001 began"}'""")


@pytest.mark.real
def test_tasks_that_a_pooler_had_put_in_public_move_to_their_own_schemas(
    harness, postgres, tmp_path, request
):
    url = restore(HERE / "0001/postgres", tmp_path, request)
    with psycopg.connect(url) as database:
        for table in ("alembic_version", "tasks", "events", "steps", "files"):
            database.execute(f"ALTER TABLE sennit_keeper.{table} SET SCHEMA public")
            database.execute(
                f"INSERT INTO public.{table} SELECT * FROM sennit_hr_gateway.{table} "
                "ON CONFLICT DO NOTHING"
            )
        database.execute("DROP SCHEMA sennit_hr_gateway CASCADE")
    then = results("0001/postgres")
    env = {"SENNIT_DATABASE_URL": url, "SENNIT_WAIT_DAYS": "1e5"}

    old = harness(
        "hr-gateway", HERE / "keeper.py", env=env | {"KEEPER_LEDGER": str(tmp_path / "l")}
    )

    listed = {task["task_id"] for task in old.http.get("/tasks").json()}
    assert listed == {task["task_id"] for task in then.values()}
    assert old.reply(then["question"]["task_id"], "kg").text == "all.bin in kg"
    with psycopg.connect(url) as database:
        assert database.execute("SELECT count(*) FROM public.events").fetchone() == (0,)


def test_nothing_is_pruned_by_default_however_old(harness, tmp_path, request, until):
    restore(HERE / "decided/sqlite", tmp_path, request)
    with closing(sqlite3.connect(tmp_path / "stores/payer/tasks.sqlite")) as database, database:
        database.execute("UPDATE tasks SET created_at = 0, updated_at = 0")

    # Decisions are pruned after tasks, so their line in the log shows that both were looked at.
    env = {"SENNIT_HOME": str(tmp_path), "SENNIT_KEEP_DECISIONS_DAYS": "1e-5"}
    old = harness(HERE / "payer.py", env=env | {"SENNIT_WAIT_DAYS": "1e5"})
    until(lambda: "Removed decisions" in old.log("payer"))

    listed = old.http.get("/tasks", headers=old.headers(old.token("ann"))).json()
    assert len(listed) == len(results("decided/sqlite"))


def test_a_waiting_graph_finds_the_steps_of_its_nodes(harness, tmp_path, request):
    restore(HERE / "graph/sqlite", tmp_path, request)
    waiting, model = results("graph/sqlite")["waiting"], ScriptedModel(["Asked again."])
    env = {"SENNIT_HOME": str(tmp_path), "SENNIT_WAIT_DAYS": "1e5"}
    old = harness(HERE / "quoter.py", model=model, env=env)

    assert old.reply(waiting["task_id"], "Oslo").text == f"{waiting['text']} To Oslo."
    assert not model.requests
