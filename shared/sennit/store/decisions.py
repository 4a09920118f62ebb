"""The record of approvals. It has no tie to the table of tasks, so that it outlives them."""

from typing import Any

import sqlalchemy as sa

from sennit.store.database import Database
from sennit.store.tables import decisions
from sennit.values.errors import InputError
from sennit.values.results import DecisionRecord

_ORDER = (decisions.c.decided_at, decisions.c.id)


def decision_row(record: DecisionRecord) -> dict[str, Any]:
    return {
        "id": record.id,
        "decided_by": record.by,
        "decided_at": record.at.timestamp(),
        "document": record.model_dump_json(),
    }


async def find_decisions(
    database: Database, by: str | None, before: str | None, limit: int
) -> list[DecisionRecord]:
    """The newest first. `before` is the id of the last one of the page before."""
    visible = [] if by is None else [decisions.c.decided_by == by]

    def work(connection: sa.Connection) -> list[str]:
        page = sa.select(decisions.c.document).where(*visible)
        if before is not None:
            last = connection.execute(sa.select(*_ORDER).where(*visible, decisions.c.id == before))
            if (position := last.first()) is None:
                raise InputError("`before` names no decision. Give the id of a page's last one.")
            page = page.where(sa.tuple_(*_ORDER) < tuple(position))
        return list(connection.scalars(page.order_by(*map(sa.desc, _ORDER)).limit(limit)))

    return list(map(DecisionRecord.model_validate_json, await database.read(work)))


async def prune_decisions(database: Database, before: float, most: int) -> list[str]:
    old = sa.select(decisions.c.id).where(decisions.c.decided_at < before).limit(most)
    return await database.delete(decisions, old)
