"""Documents are JSON text; the other columns repeat only what queries need."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    String,
    Table,
    Text,
    false,
    text,
)

REVISION = "0003"

metadata = MetaData()

version = Table("alembic_version", metadata, Column("version_num", String(32), primary_key=True))

_QUEUED = text("queued_at IS NOT NULL")

tasks = Table(
    "tasks",
    metadata,
    Column("id", Text, primary_key=True),
    Column("owner", Text, nullable=False),
    Column("context_id", Text, nullable=False),
    Column("state", Text, nullable=False),
    Column("created_at", Double, nullable=False),
    Column("updated_at", Double, nullable=False),
    Column("runner", Text),
    Column("awaits_approver", Boolean, nullable=False),
    Column("owes_cancels", Boolean, nullable=False),
    Column("document", Text, nullable=False),
    Column("queued_at", Double),
    Column("wakes_at", Double),
    Column("in_parts", Boolean, nullable=False, server_default=false()),
    Index("tasks_queued", "owner", "queued_at", postgresql_where=_QUEUED, sqlite_where=_QUEUED),
    Index("tasks_by_context", "owner", "context_id", "created_at"),
    Index("tasks_by_owner", "owner", "updated_at"),
    Index("tasks_by_state", "state", "updated_at"),
    Index("tasks_by_owner_and_state", "owner", "state", "updated_at"),
    Index("tasks_owing_cancels", "owes_cancels"),
)

# What the document of a task that is `in_parts` leaves out. See `parts`.
parts = Table(
    "parts",
    metadata,
    Column("task_id", ForeignKey("tasks.id", ondelete="CASCADE"), primary_key=True),
    Column("number", BigInteger, primary_key=True),
    Column("document", Text, nullable=False),
)

# Only `triggers` write to it.
conversations = Table(
    "conversations",
    metadata,
    Column("owner", Text, primary_key=True),
    Column("context_id", Text, primary_key=True),
    Column("tasks", BigInteger, nullable=False),
    # When one of its tasks last began or changed its state.
    Column("updated_at", Double, nullable=False),
    Index("conversations_by_owner", "owner", "updated_at"),
    sqlite_with_rowid=False,
)

events = Table(
    "events",
    metadata,
    Column("task_id", ForeignKey("tasks.id", ondelete="CASCADE"), primary_key=True),
    Column("id", BigInteger, primary_key=True),
    Column("document", Text, nullable=False),
)

steps = Table(
    "steps",
    metadata,
    Column("task_id", ForeignKey("tasks.id", ondelete="CASCADE"), primary_key=True),
    Column("key", Text, primary_key=True),
    Column("document", Text, nullable=False),
)

# The files that a task was sent count up from 0, and those that it returns down from -1.
files = Table(
    "files",
    metadata,
    Column("task_id", ForeignKey("tasks.id", ondelete="CASCADE"), primary_key=True),
    Column("position", BigInteger, primary_key=True),
    Column("document", Text, nullable=False),
)

decisions = Table(
    "decisions",
    metadata,
    Column("id", Text, primary_key=True),
    Column("decided_by", Text, nullable=False),
    Column("decided_at", Double, nullable=False),
    Column("document", Text, nullable=False),
    Index("decisions_by_time", "decided_at", "id"),
    Index("decisions_by_approver", "decided_by", "decided_at", "id"),
)

# Only with SQLite. With PostgreSQL, procrastinate's own tables hold the jobs.
jobs = Table(
    "jobs",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("kind", Text, nullable=False),
    Column("key", Text, nullable=False),
    Column("queue", Text, nullable=False),
    Column("at", Double),
    sqlite_autoincrement=True,
)

schedules = Table(
    "schedules",
    metadata,
    Column("id", Text, primary_key=True),
    # No tick up to this time is still to be run.
    Column("done_until", Double, nullable=False),
)

webhooks = Table(
    "webhooks",
    metadata,
    Column("task_id", ForeignKey("tasks.id", ondelete="CASCADE"), primary_key=True),
    Column("id", Text, primary_key=True),
    Column("document", Text, nullable=False),
)

deliveries = Table(
    "deliveries",
    metadata,
    Column("task_id", ForeignKey("tasks.id", ondelete="CASCADE"), primary_key=True),
    Column("id", Text, primary_key=True),
    Column("document", Text, nullable=False),
)

# Always empty. /ready writes to it, to learn whether the database takes writes.
probes = Table("probes", metadata, Column("filler", LargeBinary, nullable=False))
