"""Reads a service's tables directly, so that it works while the service is dead."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from sennit.drill.scenario import ALL_STEPS, markers_in
from sennit.store.parts import RECORD, join
from sennit.store.postgres import postgres_engine
from sennit.store.tables import steps, tasks
from sennit.values.names import prefix


def schema_of(service: str) -> str:
    return f"sennit_{prefix(service).lower()}"


class StoreInspector:
    """Finds the drill's tasks and steps in one service's store."""

    def __init__(self, service: str, home: Path, database_url: str | None) -> None:
        self._service = service
        if database_url:
            self._engine = postgres_engine(database_url, schema_of(service))
        else:
            file = home / "stores" / service / "tasks.sqlite"
            # Read-only, so that the service finds its log just as the crash left it.
            url = sa.URL.create("sqlite", database=file.as_uri(), query={"mode": "ro", "uri": "1"})
            self._engine = sa.create_engine(url)

    def working(self) -> int:
        return len(self._column(sa.select(tasks.c.id).where(tasks.c.state == "working")))

    def finished_steps(self, state: str = "working") -> set[tuple[str, str]]:
        """As (order, step), of the tasks in that state."""
        documents = sa.select(steps.c.document).join(tasks).where(tasks.c.state == state)
        found = markers_in("\n".join(self._column(documents)))
        # A call to a peer holds the markers of that peer's answer.
        return {(order, step) for order, step in found if ALL_STEPS[step].service == self._service}

    def orders(self) -> dict[str, str]:
        """By the id of their task."""
        records = (join(*row) for row in self._rows(sa.select(*RECORD)))
        return {record.id: record.question for record in records}

    def _column(self, statement: sa.Executable) -> list[str]:
        return [row[0] for row in self._rows(statement)]

    def _rows(self, statement: sa.Executable) -> Sequence[Sequence[Any]]:
        try:
            with self._engine.connect() as connection:
                return connection.execute(statement).all()
        finally:
            self._engine.dispose()
