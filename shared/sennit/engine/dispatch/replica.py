"""Which processes of a service are alive. A task's `runner` names the one that works on it."""

import asyncio
import uuid
from collections.abc import Collection

import sqlalchemy as sa

from sennit.store.database import OUTAGES, Database
from sennit.values import clock

_HOLD = sa.text("SELECT pg_try_advisory_lock(hashtextextended(:replica, 0))")
_PROBE = sa.text("SELECT pg_try_advisory_xact_lock(hashtextextended(:replica, 0))")
# An outage frees every replica's lock, and the others need time to take theirs again.
GRACE_S = 5


def replica_of(runner: str) -> str:
    return runner.partition(".")[0]


class Replica:
    """This process. With PostgreSQL it holds a lock, which the server frees when it dies."""

    def __init__(self, database: Database) -> None:
        self.id = uuid.uuid4().hex
        self._database = database
        self._lock_holder: sa.Connection | None = None
        self._judges_from = 0.0
        if database.shared:
            self._hold_lock()

    def new_runner(self) -> str:
        return f"{self.id}.{uuid.uuid4().hex}"

    async def renew_lock(self) -> None:
        """Take the lock again, if an outage has freed it."""
        if self._database.shared:
            await asyncio.to_thread(self._hold_lock)

    async def dead(self, replicas: Collection[str]) -> set[str]:
        others = set(replicas) - {self.id}
        if not (others and self._database.shared):
            # One process at a time has a SQLite store.
            return others
        if clock.monotonic() < self._judges_from:
            return set()
        return await self._database.read(
            lambda link: {other for other in others if link.scalar(_PROBE, {"replica": other})}
        )

    def close(self) -> None:
        if self._lock_holder is not None:
            self._lock_holder.invalidate()
            self._lock_holder.close()
        self._lock_holder = None

    def _hold_lock(self) -> None:
        try:
            if self._lock_holder is None:
                connection = self._database.engine.connect()
                self._lock_holder = connection.execution_options(isolation_level="AUTOCOMMIT")
            if self._lock_holder.scalar(_HOLD, {"replica": self.id}):
                return
        except OUTAGES:
            self.close()
        self._judges_from = clock.monotonic() + GRACE_S
