"""The conditions by which tasks are listed."""

from dataclasses import dataclass
from typing import Any

import sqlalchemy as sa

from sennit.store.tables import tasks
from sennit.values.results import State


@dataclass(frozen=True)
class TaskFilter:
    """Which tasks to list. A member that is None does not filter."""

    owner: str | None = None
    context_id: str | None = None
    state: State | None = None
    # Whether it waits in the queue for its first turn.
    submitted: bool | None = None
    awaits_approver: bool | None = None
    owes_cancels: bool | None = None
    created_before: float | None = None
    changed_since: float | None = None
    changed_before: float | None = None
    # The last task of the page before: when it changed, and its id.
    after: tuple[float, str] | None = None

    def conditions(self) -> list[sa.ColumnElement[bool]]:
        found = [
            self._column(name) == getattr(self, name)
            for name in ("owner", "context_id", "state", "awaits_approver", "owes_cancels")
            if getattr(self, name) is not None
        ]
        if self.submitted is not None:
            began = tasks.c.queued_at.is_distinct_from(tasks.c.created_at)
            found.append(~began if self.submitted else began)
        if self.created_before is not None:
            found.append(tasks.c.created_at < self.created_before)
        if self.changed_since is not None:
            found.append(tasks.c.updated_at >= self.changed_since)
        if self.changed_before is not None:
            found.append(tasks.c.updated_at < self.changed_before)
        if self.after is not None:
            found.append(sa.tuple_(tasks.c.updated_at, tasks.c.id) < self.after)
        return found

    def newest_first(self) -> list[sa.ColumnElement[Any]]:
        return [self._column("updated_at").desc(), tasks.c.id.desc()]

    def _column(self, name: str) -> sa.ColumnElement[Any]:
        """SQLite would walk all of an owner's tasks to find one conversation's in order.

        An expression has no index, which leaves it only that of conversations.
        """
        column = tasks.c[name]
        hidden = self.context_id is not None and name in ("state", "updated_at")
        return sa.func.coalesce(column, column) if hidden else column
