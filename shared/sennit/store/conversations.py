"""Lists conversations. They have no table: a conversation is the tasks that share a context id."""

from datetime import UTC, datetime

import sqlalchemy as sa

from sennit.store.database import Database
from sennit.store.records import TaskRecord
from sennit.store.tables import tasks
from sennit.values.results import Conversation

TITLE_LENGTH = 200

_OWNER = sa.bindparam("owner", type_=sa.Text)
_LATEST = (
    sa.select(
        tasks.c.context_id,
        sa.func.count().label("tasks"),
        sa.func.max(tasks.c.updated_at).label("updated_at"),
    )
    .where(tasks.c.owner == _OWNER)
    .group_by(tasks.c.context_id)
    .order_by(sa.desc("updated_at"))
    .limit(sa.bindparam("most"))
    .subquery()
)
_FIRST_TASK = (
    sa.select(tasks.c.document)
    .where(tasks.c.owner == _OWNER, tasks.c.context_id == _LATEST.c.context_id)
    .order_by(tasks.c.created_at)
    .limit(1)
    .scalar_subquery()
)
_CONVERSATIONS = sa.select(_LATEST, _FIRST_TASK.label("first")).order_by(
    _LATEST.c.updated_at.desc()
)


async def conversations(database: Database, owner: str, limit: int) -> list[Conversation]:
    values = {"owner": owner, "most": limit}
    rows = await database.read(lambda link: link.execute(_CONVERSATIONS, values).all())
    return [
        Conversation(
            context_id=row.context_id,
            title=" ".join(TaskRecord.model_validate_json(row.first).question.split())[
                :TITLE_LENGTH
            ],
            tasks=row.tasks,
            updated_at=datetime.fromtimestamp(row.updated_at, UTC),
        )
        for row in rows
    ]
