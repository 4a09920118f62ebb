"""Tasks wait in a queue or for a time, start on a schedule, and notify webhooks.

A large task is stored in parts while it runs, and conversations get a table.
"""

import sqlalchemy as sa
from alembic import op

from sennit.store.triggers import create_triggers

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    schema = op.get_context().version_table_schema
    op.add_column("tasks", sa.Column("queued_at", sa.Double), schema=schema)
    op.add_column("tasks", sa.Column("wakes_at", sa.Double), schema=schema)
    queued = sa.text("queued_at IS NOT NULL")
    op.create_index(
        "tasks_queued",
        "tasks",
        ["owner", "queued_at"],
        postgresql_where=queued,
        sqlite_where=queued,
    )
    op.create_table(
        "jobs",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("key", sa.Text, nullable=False),
        sa.Column("queue", sa.Text, nullable=False),
        sa.Column("at", sa.Double),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "schedules",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("done_until", sa.Double, nullable=False),
    )
    op.drop_index("tasks_by_owner_and_state", "tasks", schema=schema)
    op.create_index("tasks_by_owner_and_state", "tasks", ["owner", "state", "updated_at"])
    _add_parts(schema)
    _add_conversations(schema)
    for table in ("webhooks", "deliveries"):
        op.create_table(
            table,
            sa.Column(
                "task_id", sa.Text, sa.ForeignKey("tasks.id", ondelete="CASCADE"), primary_key=True
            ),
            sa.Column("id", sa.Text, primary_key=True),
            sa.Column("document", sa.Text, nullable=False),
        )


def _add_parts(schema: str | None) -> None:
    in_parts = sa.Column("in_parts", sa.Boolean, nullable=False, server_default=sa.false())
    op.add_column("tasks", in_parts, schema=schema)
    op.create_table(
        "parts",
        sa.Column(
            "task_id", sa.Text, sa.ForeignKey("tasks.id", ondelete="CASCADE"), primary_key=True
        ),
        sa.Column("number", sa.BigInteger, primary_key=True),
        sa.Column("document", sa.Text, nullable=False),
    )


def _add_conversations(schema: str | None) -> None:
    conversations = op.create_table(
        "conversations",
        sa.Column("owner", sa.Text, primary_key=True),
        sa.Column("context_id", sa.Text, primary_key=True),
        sa.Column("tasks", sa.BigInteger, nullable=False),
        sa.Column("updated_at", sa.Double, nullable=False),
        sa.Index("conversations_by_owner", "owner", "updated_at"),
        sqlite_with_rowid=False,
    )
    tasks = sa.Table("tasks", sa.MetaData(), *map(sa.Column, ("owner", "context_id", "updated_at")))
    keys = tasks.c.owner, tasks.c.context_id
    so_far = sa.select(*keys, sa.func.count(), sa.func.max(tasks.c.updated_at)).group_by(*keys)
    op.get_bind().execute(conversations.insert().from_select(conversations.c.keys(), so_far))
    create_triggers(op.get_bind(), schema)
