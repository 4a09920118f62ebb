"""Writes this version's stores as SQL, in a folder named after their format.

    uv run python tests/stores/write.py [postgresql://…/an_empty_database]

Run it, with and without the address, for each new format. A released folder never changes:
`test_released_stores.py` holds its hash.
"""

import base64
import json
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

import psycopg

from sennit.store.tables import REVISION
from sennit.testing import Mesh, ModelServer, Reply, ToolCall

HERE = Path(__file__).resolve().parent
OUT = HERE / REVISION
DROP_PROCRASTINATE = """
SELECT format('DROP FUNCTION %s CASCADE', oid::regprocedure) FROM pg_proc WHERE proname ~ '^procras'
UNION ALL
SELECT format('DROP %s %s CASCADE', coalesce(kind, 'TYPE'), t.oid::regtype) FROM pg_type t
LEFT JOIN (SELECT oid, 'TABLE' AS kind FROM pg_class WHERE relkind = 'r') c ON c.oid = typrelid
WHERE typname ~ '^procras'
"""


def script(request):
    if request.question == "hello":
        return "Hello, Zoë."
    if len(request.tool_results) == 2:
        return "It was denied."
    calls = [ToolCall(name, {"order": "A-1"}) for name in ("find_order", "refund")]
    return Reply("Let me see." * (not request.tool_results), [calls[len(request.tool_results)]])


def send_a_file(mesh):
    file = {"filename": "all.bin", "raw": base64.b64encode(bytes(range(256))).decode()}
    message = {"messageId": "weigh", "role": "ROLE_USER", "parts": [{"text": "weigh"}, file]}
    body = {"jsonrpc": "2.0", "id": 1, "method": "SendMessage", "params": {"message": message}}
    sent = mesh.http.post("/", json=body, headers={"A2A-Version": "1.0"})
    return sent.json()["result"]["task"]["id"]


def fill(mesh, ledger):
    """One task of each kind, as the gateway showed it last."""
    headers = {"Idempotency-Key": "greeting", "Accept": "application/json"}
    greeting = {"question": "hello", "context_id": "chat"}
    ids = {
        "completed": mesh.http.post("/inquire", json=greeting, headers=headers).json()["task_id"],
        "failed": mesh.wait(mesh.submit("fail")).task_id,
        "approval": mesh.ask("refund A-1").task_id,
        "question": send_a_file(mesh),
        "killed": mesh.submit("work"),
        "denied": mesh.ask("refund A-1").task_id,
    }
    mesh.reply(ids["denied"], "deny: too late", token=mesh.token("boss", "approver"))
    mesh.wait(ids["denied"])
    while "hanging" not in ledger.read_text() or not mesh.get(ids["killed"]).text:
        time.sleep(0.05)
    return {kind: mesh.http.get(f"/tasks/{task}").json() for kind, task in ids.items()}


def dump_sqlite(home, out):
    for file in home.glob("stores/*/*.sqlite"):
        with closing(sqlite3.connect(file)) as database:
            sql = "".join(f"{line}\n" for line in database.iterdump())
        (out / f"{file.parent.name}.{file.stem}.sql").write_text(sql)


def dump_postgres(url, out):
    def dump(name, *options):
        sql = subprocess.check_output(["pg_dump", "--inserts", "-O", *options, url], text=True)
        # Without psql's own commands, any client can load it.
        kept = (line for line in sql.splitlines() if line and not line.startswith(("\\", "--")))
        (out / name).write_text("\n".join(kept) + "\n")

    # Of procrastinate's tables, only the rows. Their definitions come with the library.
    dump("queue.sql", "--data-only", "--table=*.procrastinate_*")
    with psycopg.connect(url) as database:
        for (statement,) in database.execute(DROP_PROCRASTINATE).fetchall():
            database.execute(statement)
    dump("all.sql")


def main(url=""):
    out = OUT / ("postgres" if url else "sqlite")
    out.mkdir(parents=True)
    with tempfile.NamedTemporaryFile() as ledger, ModelServer(script) as model:
        env = {
            "SENNIT_DATABASE_URL": url,
            "SENNIT_TIMEOUT_S": "1e10",
            "KEEPER_LEDGER": ledger.name,
            "KEEPER_HANGS": "1",
        }
        with Mesh("hr-gateway", HERE / "keeper.py", model=model, env=env) as mesh:
            results = fill(mesh, Path(ledger.name))
            mesh.kill()
            dump_postgres(url, out) if url else dump_sqlite(mesh.home, out)
    (out / "results.json").write_text(json.dumps(results, indent=1) + "\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
