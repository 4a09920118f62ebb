"""Documents are JSON text; the other columns repeat only what queries need."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    LargeBinary,
    MetaData,
    String,
    Table,
    Text,
)

REVISION = "0002"

metadata = MetaData()

version = Table("alembic_version", metadata, Column("version_num", String(32), primary_key=True))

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
    Index("tasks_by_context", "owner", "context_id", "created_at"),
    Index("tasks_by_owner", "owner", "updated_at"),
    Index("tasks_by_state", "state", "updated_at"),
    Index("tasks_by_owner_and_state", "owner", "state"),
    Index("tasks_owing_cancels", "owes_cancels"),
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

# Always empty. /ready writes to it, to learn whether the database takes writes.
probes = Table("probes", metadata, Column("filler", LargeBinary, nullable=False))
