"""Conversations are listed from a table that follows the tasks, and no list holds up the loop."""

import random
import threading
from collections import defaultdict

import pytest
import sqlalchemy as sa

from sennit import Service, Task
from sennit.store import writer
from sennit.testing import Harness

DAY_S = 86_400


async def answer(task: Task):
    await task.say(await task.ask("Which?") if task.text.startswith("ask") else "Done.")


LISTER = Service("lister", description="Answers", handler=answer)


@pytest.fixture
def statements():
    """Each query of the tasks, with its values, its connection and the name of its thread."""
    seen = []

    def note(conn, statement, parameters, **_):
        if statement.startswith("SELECT") and "tasks" in statement:
            seen.append((statement, parameters, conn.engine, threading.current_thread().name))

    sa.event.listen(sa.Engine, "before_cursor_execute", note, named=True)
    yield seen
    sa.event.remove(sa.Engine, "before_cursor_execute", note)


def conversations_in(tasks):
    """From a list of tasks, whose order is also that of the conversations."""
    found = defaultdict(list)
    for task in tasks:
        found[task["context_id"]].append((task["created_at"], task["question"]))
    return [(name, min(asked)[1], len(asked)) for name, asked in found.items()]


def test_the_list_follows_new_tasks_replies_erasing_and_pruning(database, until, monkeypatch):
    monkeypatch.setattr(writer, "DELETED_AT_ONCE", 2)
    chance, days = random.Random(19), []
    with Harness(LISTER, env=database() | {"SENNIT_KEEP_DAYS": "2.5"}) as mesh:
        tokens = [None, mesh.token("ann")]

        def get(path, token):
            return mesh.http.get(path, headers=mesh.headers(token)).json()

        def agrees(token):
            listed = [(c["context_id"], c["title"], c["tasks"]) for c in get("/contexts", token)]
            return listed == conversations_in(get("/tasks?limit=100", token))

        for number in range(60):
            token, context = chance.choice(tokens), chance.choice("abc")
            waiting = get("/tasks?state=input-required", token)
            if number % 12 == 11:
                mesh.advance(DAY_S)
                days.append(number)
                tokens[1] = mesh.token("ann")
            elif number % 14 == 13:
                mesh.http.delete(f"/contexts/{context}", headers=mesh.headers(token))
            elif waiting and chance.random() < 0.3:
                mesh.wait(mesh.reply(waiting[-1]["task_id"], "A", token=token).task_id, token=token)
            else:
                mesh.ask(
                    f"{chance.choice(['ask', 'say'])} {number}", context_id=context, token=token
                )
            until(lambda: all(map(agrees, tokens)))

        asked = [int(task["question"][4:]) for task in get("/tasks?state=completed", None)]
        assert asked and min(asked) > days[0]


@pytest.mark.parametrize(
    "path", ["/contexts?", "/tasks?state=input-required&", "/tasks?context_id=c0&state=completed&"]
)
def test_a_page_takes_as_many_of_sqlites_steps_after_more_tasks(statements, path):
    def steps():
        mesh.http.get(f"{path}limit=2")
        statement, parameters, engine, _ = [s for s in statements if s[3].startswith("scan")][-1]
        counted = []
        with engine.connect() as link:
            driver = link.connection.driver_connection
            driver.execute(statement, parameters).fetchall()
            driver.set_progress_handler(lambda: counted.append(1), 1)
            assert len(driver.execute(statement, parameters).fetchall()) == 2
            driver.set_progress_handler(None, 1)
        return len(counted)

    with Harness(LISTER) as mesh:
        counts = []
        mesh.ask("ask")
        mesh.ask("ask")
        mesh.ask("say", context_id="c0")
        for turn in range(2):
            for number in range(5 * turn, 5 + 10 * turn):
                mesh.ask("say", context_id=f"c{number}")
                mesh.ask("say", context_id="long")
            counts.append(steps())

    assert counts[0] == counts[1]


def test_no_list_is_read_on_the_event_loop_of_a_sqlite_store(statements):
    with Harness(LISTER) as mesh:
        mesh.ask("ask")
        statements.clear()
        for path in "/contexts", "/tasks", "/approvals":
            mesh.http.get(path, headers=mesh.headers(mesh.token("local", "approver")))
        call = {"jsonrpc": "2.0", "id": 1, "method": "ListTasks", "params": {}}
        listed = mesh.http.post("/", json=call, headers={"A2A-Version": "1.0"}).json()

    lists = [thread for sql, *_, thread in statements if "LIMIT" in sql or "count(" in sql]
    assert listed["result"]["totalSize"] == 1
    assert [thread[:4] for thread in lists] == ["scan"] * 5
