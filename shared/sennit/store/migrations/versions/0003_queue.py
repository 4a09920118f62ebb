"""Tasks wait in a queue or for a time, start on a schedule, and notify webhooks."""

import sqlalchemy as sa
from alembic import op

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
    for table in ("webhooks", "deliveries"):
        op.create_table(
            table,
            sa.Column(
                "task_id", sa.Text, sa.ForeignKey("tasks.id", ondelete="CASCADE"), primary_key=True
            ),
            sa.Column("id", sa.Text, primary_key=True),
            sa.Column("document", sa.Text, nullable=False),
        )
