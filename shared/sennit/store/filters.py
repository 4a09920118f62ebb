"""The conditions by which tasks are listed."""

from dataclasses import dataclass, replace
from typing import Any

import sqlalchemy as sa

from sennit.store.tables import conversations, tasks
from sennit.values.results import State

SHORT_CONVERSATION = 1000
_SIZE = sa.select(conversations.c.tasks).where(
    conversations.c.owner == sa.bindparam("owner"),
    conversations.c.context_id == sa.bindparam("context"),
)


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
    # The last task of the page before: when it changed, and its id.
    after: tuple[float, str] | None = None
    # Set by `planned`.
    by_context_index: bool = False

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
        if self.after is not None:
            found.append(sa.tuple_(tasks.c.updated_at, tasks.c.id) < self.after)
        return found

    def newest_first(self) -> list[sa.ColumnElement[Any]]:
        return [self._column("updated_at").desc(), tasks.c.id.desc()]

    def planned(self, connection: sa.Connection) -> "TaskFilter":
        """SQLite would walk all of an owner's tasks to find a short conversation's in order."""
        if self.context_id is None or self.owner is None:
            return self
        size = connection.scalar(_SIZE, {"owner": self.owner, "context": self.context_id})
        return replace(self, by_context_index=(size or 0) <= SHORT_CONVERSATION)

    def _column(self, name: str) -> sa.ColumnElement[Any]:
        # An expression has no index.
        hidden = self.by_context_index and name in ("state", "updated_at")
        return sa.func.coalesce(tasks.c[name], tasks.c[name]) if hidden else tasks.c[name]
