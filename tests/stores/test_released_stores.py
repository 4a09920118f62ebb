"""The stores of every released format open whole, and their tasks go on."""

import json
import sqlite3
from contextlib import closing
from hashlib import sha256
from pathlib import Path
from types import SimpleNamespace

import psycopg
import pytest
import sqlalchemy as sa
from alembic import command, config
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from sennit.store.database import Database
from sennit.store.queue_tables import create_queue_tables
from sennit.store.tables import REVISION, metadata
from sennit.testing import Harness, ScriptedModel
from sennit.values.errors import InputError
from sennit.values.settings import Settings

HERE = Path(__file__).parent
STORES = [
    pytest.param(
        folder,
        id=f"{folder.parent.name}-{folder.name}",
        marks=[pytest.mark.real] if folder.name == "postgres" else [],
    )
    for folder in sorted(HERE.glob("[0-9]*/*"))
]


# What a release wrote. If one of these changes, undo the change: never update the hash.
RELEASED = {
    "0001": "a52f1272b9811111a913d31941fe729a23c860614bdd88a49db728fc0dbe9db4",
    "decided": "20c43b924ec3b6f7ae1d430eb7e2faacb7d1377c569e4ac41fe00e5adfa1637e",
    "graph": "05dd8ddc6ac56a7a76bcde6a4bc58c57faf0b985a6f5838102152393370eca12",
}


def restore(folder, home, request):
    if folder.name == "postgres":
        url = request.getfixturevalue("postgres").new_database()
        with psycopg.connect(url) as database:
            database.execute((folder / "all.sql").read_text())
        if (rows := folder / "queue.sql").exists():
            with sa.create_engine(url.replace("://", "+psycopg://")).begin() as connection:
                for schema in ("sennit_hr_gateway", "sennit_keeper"):
                    connection.exec_driver_sql(f"SET search_path = {schema}")
                    create_queue_tables(connection, schema)
                # The library's triggers would add rows of their own.
                connection.exec_driver_sql("SET session_replication_role = replica")
                connection.exec_driver_sql(rows.read_text())
        return url
    for dump in folder.glob("*.sql"):
        service, name = dump.stem.split(".")
        (home / "stores" / service).mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(home / "stores" / service / f"{name}.sqlite")) as database:
            database.executescript(dump.read_text())
    return ""


@pytest.fixture(scope="module", params=STORES)
def old(request, tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    ledger = home / "ledger"
    ledger.touch()
    env = {
        "SENNIT_HOME": str(home),
        "SENNIT_DATABASE_URL": restore(request.param, home, request),
        "SENNIT_WAIT_DAYS": "100000",
        "KEEPER_LEDGER": str(ledger),
    }
    results = json.loads((request.param / "results.json").read_text())
    model = ScriptedModel(lambda asked: " | ".join(m.text for m in asked.messages if m.text))
    with Harness("hr-gateway", HERE / "keeper.py", model=model, env=env) as mesh:
        ids = {kind: result["task_id"] for kind, result in results.items()}
        yield SimpleNamespace(mesh=mesh, results=results, done=ledger.read_text, **ids)


def holds(now, then):
    """A later version may add members, and may change none."""
    if isinstance(then, dict):
        return all(holds(now[name], value) for name, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


@pytest.mark.parametrize("name", RELEASED)
def test_a_released_store_is_never_written_again(name):
    whole = sha256()
    for file in sorted((HERE / name).rglob("*.*")):
        whole.update(file.relative_to(HERE / name).as_posix().encode() + file.read_bytes())
    assert whole.hexdigest() == RELEASED[name]


def test_the_current_format_is_kept_for_both_databases():
    assert {folder.name for folder in (HERE / REVISION).iterdir()} == {"sqlite", "postgres"}


def test_the_migrations_lead_to_the_tables_that_a_new_store_gets():
    with sa.create_engine("sqlite://").begin() as connection:
        alembic = config.Config(attributes={"connection": connection})
        alembic.set_main_option("script_location", "sennit.store:migrations")
        command.upgrade(alembic, REVISION)
        context = MigrationContext.configure(connection, opts={"version_table": "none"})
        assert compare_metadata(context, metadata) == []


@pytest.mark.parametrize("kind", ["completed", "failed"])
def test_a_finished_task_reads_as_it_did_with_all_its_events(old, kind):
    path = f"/tasks/{getattr(old, kind)}"
    lines = old.mesh.http.get(f"{path}/events").text.splitlines()
    events = [json.loads(line[5:]) for line in lines if line.startswith("data:")]

    assert holds(old.mesh.http.get(path).json(), old.results[kind])
    assert [event["id"] for event in events] == list(range(1, len(events) + 1))
    assert events[-1]["result"]["text"] == old.results[kind]["text"]


def test_an_old_key_still_joins_its_task(old):
    headers = {"Idempotency-Key": "greeting", "Accept": "application/json"}
    body = {"question": "hello", "context_id": "chat"}
    joined = old.mesh.http.post("/inquire", json=body, headers=headers).json()
    assert (joined["task_id"], joined["text"]) == (old.completed, "Hello, Zoë.")


def test_a_conversation_goes_on_and_is_listed_with_the_others(old):
    assert old.mesh.ask("again", context_id="chat").text == "hello | Hello, Zoë. | again"

    listed = {each["context_id"]: each for each in old.mesh.http.get("/contexts").json()}
    assert listed.keys() >= {result["context_id"] for result in old.results.values()}
    assert (listed["chat"]["title"], listed["chat"]["tasks"]) == ("hello", 2)


def test_a_waiting_approval_runs_its_tool_and_repeats_no_other(old):
    assert holds(old.mesh.http.get(f"/tasks/{old.approval}").json(), old.results["approval"])

    old.mesh.reply(old.approval, "approve", token=old.mesh.token("boss", "approver"))
    result = old.mesh.wait(old.approval)

    assert result.text.endswith("found A-1 | refunded A-1 for local")
    assert result.usage.model_calls == 3
    assert (old.done().count("refunded"), old.done().count("found")) == (1, 0)


def test_an_agent_that_was_renamed_with_the_upgrade_resumes_and_is_bound_by_a_denial(
    harness, tmp_path, request
):
    source = (HERE / "keeper.py").read_text().replace(', approve=["refund"]', "")
    (tmp_path / "renamed.py").write_text(source.replace("Agent(model", 'Agent(name="new", model'))
    (ledger := tmp_path / "ledger").touch()
    restore(HERE / "0001/sqlite", tmp_path, request)
    task_id = json.loads((HERE / "0001/sqlite/results.json").read_text())["approval"]["task_id"]
    env = {"SENNIT_HOME": str(tmp_path), "SENNIT_WAIT_DAYS": "1e5", "KEEPER_LEDGER": str(ledger)}
    model = ScriptedModel(lambda asked: " | ".join(asked.tool_results))

    keeper = harness("hr-gateway", tmp_path / "renamed.py", model=model, env=env)
    keeper.reply(task_id, "deny", token=keeper.token("boss", "approver"))

    assert "found A-1 | A person denied this call" in keeper.wait(task_id).text
    assert "A-1" not in ledger.read_text()


def test_a_waiting_question_still_has_its_file(old):
    result = old.mesh.reply(old.question, "kg")

    assert result.data == {"sha256": sha256(bytes(range(256))).hexdigest(), "unit": "kg"}
    assert "opened" not in old.done()


def test_a_task_that_was_killed_in_mid_turn_finishes(old):
    assert old.mesh.wait(old.killed).text == "one two three four"
    assert "first" not in old.done()


def test_a_store_from_a_newer_version_is_refused_and_left_alone(tmp_path):
    file = tmp_path / "stores" / "keeper" / "tasks.sqlite"
    file.parent.mkdir(parents=True)
    with closing(sqlite3.connect(file)) as database:
        database.executescript("CREATE TABLE alembic_version AS SELECT '9999' AS version_num")
        before = list(database.iterdump())

        with pytest.raises(InputError, match="format 9999, from a newer Sennit"):
            Database(Settings(home=tmp_path, database_url=None), "keeper").migrate()
        assert list(database.iterdump()) == before
