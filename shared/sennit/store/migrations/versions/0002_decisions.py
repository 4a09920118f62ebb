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
    tasks = sa.Table("tasks", sa.MetaData(), sa.Column("id"), sa.Column("document"))
    page, last = sa.select(tasks).order_by(tasks.c.id).limit(PAGE), ""
    while rows := connection.execute(page.where(tasks.c.id > last)).all():
        last = rows[-1].id
        if decided := [each for row in rows for each in _decisions(json.loads(row.document))]:
            connection.execute(decisions.insert(), decided)


def _decisions(task: dict[str, Any]) -> Iterator[dict[str, Any]]:
    for decision in (reply["decision"] for reply in task["replies"]):
        if decision["request"]["kind"] == "approval":
            named = json.dumps([task["id"], decision["request"]["id"]])
            record = decision | {
                "id": hashlib.sha256(named.encode()).hexdigest()[:32],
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
