"""Tasks, with their events, finished steps and files."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "tasks",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("owner", sa.Text, nullable=False),
        sa.Column("context_id", sa.Text, nullable=False),
        sa.Column("state", sa.Text, nullable=False),
        sa.Column("created_at", sa.Double, nullable=False),
        sa.Column("updated_at", sa.Double, nullable=False),
        sa.Column("runner", sa.Text),
        sa.Column("awaits_approver", sa.Boolean, nullable=False),
        sa.Column("owes_cancels", sa.Boolean, nullable=False),
        sa.Column("document", sa.Text, nullable=False),
    )
    op.create_index("tasks_by_context", "tasks", ["owner", "context_id", "created_at"])
    op.create_index("tasks_by_owner", "tasks", ["owner", "updated_at"])
    op.create_index("tasks_by_state", "tasks", ["state", "updated_at"])
    op.create_index("tasks_by_owner_and_state", "tasks", ["owner", "state"])
    op.create_index("tasks_owing_cancels", "tasks", ["owes_cancels"])
    for table, key in [("events", "id"), ("steps", "key"), ("files", "position")]:
        op.create_table(
            table,
            sa.Column(
                "task_id", sa.Text, sa.ForeignKey("tasks.id", ondelete="CASCADE"), primary_key=True
            ),
            sa.Column(key, sa.Text if table == "steps" else sa.BigInteger, primary_key=True),
            sa.Column("document", sa.Text, nullable=False),
        )
