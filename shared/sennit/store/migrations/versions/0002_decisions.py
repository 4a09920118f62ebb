"""Decisions get a table of their own, and /ready one that it can write to."""

import hashlib
import json
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

PAGE = 200
# A replica of the earlier release would drop what it does not know from a task, and keep no record
# of a decision. It takes this error code for an outage, so it answers 503 until it is replaced.
_FENCE = """
CREATE FUNCTION {schema}.refuse_format_0001() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    RAISE 'the store was upgraded, and this replica must be too' USING ERRCODE = '55000';
END $$;
CREATE TRIGGER refuse_format_0001 BEFORE INSERT OR UPDATE ON {schema}.tasks FOR EACH ROW
    WHEN (left(NEW.document, 10) <> '{{"format":') EXECUTE FUNCTION {schema}.refuse_format_0001();
"""


def upgrade() -> None:
    connection, schema = op.get_bind(), op.get_context().version_table_schema
    decisions = op.create_table(
        "decisions",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("decided_by", sa.Text, nullable=False),
        sa.Column("decided_at", sa.Double, nullable=False),
        sa.Column("document", sa.Text, nullable=False),
        sa.Index("decisions_by_time", "decided_at", "id"),
        sa.Index("decisions_by_approver", "decided_by", "decided_at", "id"),
    )
    op.create_table("probes", sa.Column("filler", sa.LargeBinary, nullable=False))
    if schema:
        # First, since it also makes those replicas' writes wait for the end of the migration.
        connection.exec_driver_sql(_FENCE.format(schema=schema))
    tasks = sa.Table("tasks", sa.MetaData(), *(sa.Column(c) for c in ("id", "state", "document")))
    last = ""
    page = sa.select(tasks).order_by(tasks.c.id).limit(PAGE)
    while rows := connection.execute(page.where(tasks.c.id > last)).all():
        for last, state, document in rows:
            task = json.loads(document)
            if decided := list(_decisions(task)):
                connection.execute(decisions.insert(), decided)
            if state in ("working", "input-required"):
                upgraded = json.dumps({"format": 2, **_with_places(task)})
                connection.execute(tasks.update().where(tasks.c.id == last), {"document": upgraded})


def _decisions(task: dict[str, Any]) -> Iterator[dict[str, Any]]:
    for decision in (reply["decision"] for reply in task["replies"]):
        if decision["request"]["kind"] == "approval":
            record = decision | {
                "id": _digest(task["id"], decision["request"]["id"]),
                "task_id": task["id"],
                "requested_by": task["caller"]["subject"],
                "asked_at": datetime.fromtimestamp(task["created_at"], UTC).isoformat(),
            }
            yield {
                "id": record["id"],
                "decided_by": decision["by"],
                "decided_at": datetime.fromisoformat(decision["at"]).timestamp(),
                "document": json.dumps(record),
            }


def _with_places(task: dict[str, Any]) -> dict[str, Any]:
    for reply in task["replies"]:
        reply["place"] = _place(task, reply["decision"]["request"])
    return task | {"asked_at": task["request"] and _place(task, task["request"])}


def _place(task: dict[str, Any], request: dict[str, Any]) -> dict[str, str] | None:
    """Where a handler asked for an approval, outside any step. A request's id is made from it."""
    about = [request["tool"] or request["text"], request["arguments"]]
    about += [sorted(request["refused"])] if request["refused"] else []
    handler = _digest(task["id"], task["created_at"], "")
    for key in (f"/approval#{number}" for number in range(1, len(task["replies"]) + 2)):
        if _digest(handler, key, about) == request["id"]:
            return {"key": key}
    return None


def _digest(*values: Any) -> str:
    return hashlib.sha256(json.dumps(values, sort_keys=True).encode()).hexdigest()[:32]
