"""Sennit against itself, on a store of a hundred times the tasks."""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import sqlalchemy as sa
from figures import Bench, Row, amount, cost
from growth import harness

from sennit import Service, Task
from sennit.store.postgres import postgres_engine
from sennit.store.sqlite import sqlite_engine
from sennit.store.tables import tasks
from sennit.testing import Harness

FLAT = 2
AT_ONCE = 1000
SHAPES = {"many conversations": True, "one conversation": False}


async def answer(task: Task) -> None:
    await task.say("Done.")


def listing(bench: Bench) -> Iterator[Row]:
    """Each list of one caller's tasks, in a large store against a small one."""
    few, many = 2000, bench.repeats(200_000, 4000)
    for shape, spread in SHAPES.items():
        with harness(bench, Service("lister", description="Answers", handler=answer)) as mesh:
            lists = _lists(mesh)
            task_id = mesh.ask("Who knows Python?", context_id="c0").task_id
            _copy_task(mesh, task_id, spread, range(1, few))
            small = {name: _least_ms(ask) for name, ask in lists.items()}
            _copy_task(mesh, task_id, spread, range(few, many))
            for name, ask in lists.items():
                # A2A counts all the tasks that match.
                target = None if name.startswith("ListTasks") else FLAT
                yield cost(f"{name}, {shape}", "ms", _least_ms(ask), small[name], target)
            held_up = max(min(_held_up_ms(mesh, ask) for _ in range(3)) for ask in lists.values())
            yield Row(f"The slowest /health beside any of them, {shape}", amount(held_up, "ms"))


def _lists(mesh: Harness) -> dict[str, Callable[[], object]]:
    def get(path: str, token: str | None = None) -> None:
        mesh.http.get(path, headers=mesh.headers(token)).raise_for_status()

    def a2a(**params: str) -> object:
        body = {"jsonrpc": "2.0", "id": 1, "method": "ListTasks", "params": params}
        return mesh.http.post("/", json=body, headers={"A2A-Version": "1.0"}).json()["result"]

    paths = ["/contexts", "/tasks", "/tasks?context_id=c0"]
    paths += ["/tasks?state=completed", "/tasks?state=failed"]
    return {path: partial(get, path) for path in paths} | {
        "/approvals": partial(get, "/approvals", mesh.token("boss", "approver")),
        "ListTasks": a2a,
        "ListTasks by context and state": partial(
            a2a, contextId="c0", status="TASK_STATE_COMPLETED"
        ),
    }


def _copy_task(mesh: Harness, task_id: str, spread: bool, numbers: range) -> None:
    """Asking so many questions would take an hour."""
    url = mesh.env["SENNIT_DATABASE_URL"]
    file = mesh.home / "stores" / "lister" / "tasks.sqlite"
    engine = postgres_engine(url, "sennit_lister") if url else sqlite_engine(file)
    counted = sa.select(sa.bindparam("first", type_=sa.Integer).label("n")).cte(recursive=True)
    counted = counted.union_all(
        sa.select(counted.c.n + 1).where(counted.c.n < sa.bindparam("last"))
    )
    number, name = counted.c.n, sa.cast(counted.c.n, sa.Text)
    copy = dict(tasks.c.items()) | {
        "id": "t" + name,
        "context_id": "c" + name if spread else sa.literal("c0"),
        "created_at": tasks.c.created_at + number * 1e-6,
        "updated_at": tasks.c.updated_at + number * 1e-6,
    }
    copies = sa.select(*copy.values()).join_from(counted, tasks, tasks.c.id == task_id)
    for first in numbers[::AT_ONCE]:
        batch = {"first": first, "last": min(first + AT_ONCE, numbers.stop) - 1}
        with engine.begin() as link:
            link.execute(tasks.insert().from_select([*copy], copies), batch)
    if url:
        # As the server would soon do by itself.
        with engine.connect().execution_options(isolation_level="AUTOCOMMIT") as link:
            link.execute(sa.text("VACUUM ANALYZE"))
    engine.dispose()


def _least_ms(ask: Callable[[], object]) -> float:
    return min(_ms(ask) for _ in range(25))


def _ms(ask: Callable[[], object]) -> float:
    began = time.perf_counter()
    ask()
    return (time.perf_counter() - began) * 1000


def _held_up_ms(mesh: Harness, ask: Callable[[], object]) -> float:
    slowest = 0.0
    with ThreadPoolExecutor(1) as pool:
        asking = pool.submit(ask)
        while not asking.done():
            slowest = max(slowest, _ms(partial(mesh.http.get, "/health")))
    return slowest
