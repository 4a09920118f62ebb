"""One service's database: a SQLite file under a lock, or its own PostgreSQL schema."""

import asyncio
import logging
import os
import shutil
import sqlite3
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import copy_context
from functools import partial
from importlib import import_module
from typing import Any, TypeVar

import sqlalchemy as sa

from sennit.access.roles import password_file, role_of
from sennit.home import folder, sync_folders, try_lock, unlock
from sennit.store.postgres import postgres_engine, transaction_settings
from sennit.store.sqlite import GroupWriter, sqlite_engine
from sennit.store.tables import probes
from sennit.store.upgrade import upgrade
from sennit.values.errors import ConflictError, InputError, UnavailableError
from sennit.values.settings import Settings

log = logging.getLogger(__name__)

T = TypeVar("T")

OUTAGES = (
    sa.exc.OperationalError,
    sa.exc.InterfaceError,
    sa.exc.TimeoutError,
    # A server that has turned read-only, as managed ones do when their disk is full.
    sa.exc.InternalError,
    sqlite3.OperationalError,
)
# The room that a store needs to be ready. A full disk may still take a smaller write.
ROOM_BYTES = 1024 * 1024
COMPLAIN_EVERY_S = 60
# The share of SENNIT_TAKEOVER_S for which a silent replica keeps its lease, and its rows' locks.
LEASE_SHARE = 0.5
MIGRATION_IDLE_S = 30


class Database:
    """Runs a service's reads and writes, and knows whether its writes succeed."""

    def __init__(self, settings: Settings, service: str) -> None:
        self._service = service
        self._write_failed = False
        self._complain_at = 0.0
        self._sqlite: GroupWriter | None = None
        # At the start too: a crash may have come between a deletion and the emptying of the log.
        self._log_holds_deleted = True
        self.shared = settings.database_url is not None
        # With replicas: whether this one's heartbeats have stopped getting through.
        self.is_cut_off: Callable[[], bool] = bool
        self.schema = role_of(service) if self.shared else None
        self._idle_s = settings.takeover_s * LEASE_SHARE
        if settings.database_url is not None:
            password = password_file(settings.home, service)
            self.engine = postgres_engine(settings.database_url, role_of(service), password)
            self._reader: sa.Engine = self.engine.execution_options(isolation_level="AUTOCOMMIT")
            self._threads = ThreadPoolExecutor(sys.maxsize, "postgres")
            return
        self._folder = folder(settings.home, "stores", service)
        sync_folders(self._folder.parent, settings.home, settings.home.parent)
        # A second process would recover this one's live work and run it twice.
        if (ownership := try_lock(self._folder / "lock")) is None:
            raise ConflictError(
                f"{service} already runs on {settings.home}. Stop it, choose another "
                "SENNIT_HOME, or set SENNIT_DATABASE_URL to run replicas."
            )
        self._ownership = ownership
        self.engine = sqlite_engine(self._folder / "tasks.sqlite")
        self._sqlite = GroupWriter(self.engine)
        self._reader, self._threads = self.engine, ThreadPoolExecutor(1, "scan")

    def insert(self, table: sa.Table) -> Any:
        """This database's own INSERT, which can say what to do on a conflict."""
        return import_module(f"sqlalchemy.dialects.{self.engine.name}").insert(table)

    async def read(self, work: Callable[[sa.Connection], T]) -> T:
        if not self._sqlite:
            return await self.scan(work)
        with self._outages():
            # SQLite answers sooner than a thread could be woken.
            return self._run(work)

    async def scan(self, work: Callable[[sa.Connection], T]) -> T:
        """A read that may take long in a large store, and so never runs on the event loop."""
        with self._outages():
            # On a link that has stalled it may never return, and its caller can go elsewhere.
            self.check_in_touch()
            reading = self._in_thread(self._read, work)
            try:
                while not (await asyncio.wait([reading], timeout=1))[0]:
                    self.check_in_touch()
                return reading.result()
            finally:
                reading.cancel()

    def check_in_touch(self) -> None:
        if self.is_cut_off():
            raise UnavailableError(
                f"The database of {self._service} is not available: no heartbeat gets through"
            )

    async def write(self, work: Callable[[sa.Connection], T], *, sync: bool = True) -> T:
        """Do all of `work` or none. With `sync`, it is on disk before this returns or is read."""
        with self._writing():
            if self._sqlite:
                return await self._sqlite.write(work, sync=sync)
            return await self._in_thread(self._run, work)

    async def delete(self, table: sa.Table, ids: Sequence[str] | sa.Select[Any]) -> list[str]:
        """The ids that were there. Their text stays in SQLite's log until `empty_log`."""
        statement = table.delete().where(table.c.id.in_(ids)).returning(table.c.id)
        deleted = await self.write(lambda connection: list(connection.scalars(statement)))
        self._log_holds_deleted |= bool(deleted)
        return deleted

    async def empty_log(self) -> None:
        if self._sqlite and self._log_holds_deleted:
            with self._writing():
                self._log_holds_deleted = not await self._sqlite.empty_log()

    async def check_writable(self) -> None:
        self.check_in_touch()
        with self._writing():
            if self._sqlite and shutil.disk_usage(self._folder).free < ROOM_BYTES:
                raise sqlite3.OperationalError("its disk is full")
        if self._write_failed:
            await self.write(_write_filler)
            self._write_failed, self._complain_at = False, 0
            log.info("The database of %s takes writes again", self._service)
        elif self.shared:
            # It changes nothing, and a read-only server refuses it all the same.
            await self.write(lambda connection: connection.execute(probes.delete()))

    def migrate(self) -> None:
        try:
            with self._outages():
                migrate = partial(upgrade, service=self._service, schema=self.schema)
                self._run(migrate, MIGRATION_IDLE_S)
        except sa.exc.DatabaseError as error:
            raise InputError(
                f"The store of {self._service} at {self.engine.url} cannot be opened: "
                f"{error.orig}. Restore it from a backup, or check the database's permissions."
            ) from None

    def close(self) -> None:
        """Let go of the store, as the end of the process would."""
        self._threads.shutdown()
        if self._sqlite:
            self._sqlite.close()
            unlock(self._ownership)
        self.engine.dispose()

    def server_version(self) -> str:
        return str(self._ask_server("SHOW server_version"))

    def server_bytes(self) -> int:
        """What the whole PostgreSQL database takes, with every service's schema."""
        return int(self._ask_server("SELECT pg_database_size(current_database())"))

    def _ask_server(self, statement: str) -> Any:
        with self._outages():
            return self._run(lambda connection: connection.scalar(sa.text(statement)))

    def _run(self, work: Callable[[sa.Connection], T], idle_s: float | None = None) -> T:
        with self.engine.connect() as connection:
            if self.schema:
                settings = transaction_settings(self.engine, self.schema, idle_s or self._idle_s)
                _reconnecting(connection, lambda link: link.exec_driver_sql(settings))
            value = work(connection)
            connection.commit()
            return value

    def _read(self, work: Callable[[sa.Connection], T]) -> T:
        # With no transaction, a read is one round trip, and a frozen reader holds nothing.
        with self._reader.connect() as connection:
            return _reconnecting(connection, work)

    def _in_thread(
        self, how: Callable[[Callable[[sa.Connection], T]], T], work: Callable[[sa.Connection], T]
    ) -> asyncio.Future[T]:
        run = partial(copy_context().run, how, work)
        return asyncio.get_running_loop().run_in_executor(self._threads, run)

    @contextmanager
    def _outages(self) -> Iterator[None]:
        try:
            yield
        except OUTAGES as error:
            reason = str(getattr(error, "orig", error)).partition("\n")[0]
            raise UnavailableError(
                f"The database of {self._service} is not available: {reason}"
            ) from None

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            with self._outages():
                yield
        except UnavailableError as error:
            # Work that refuses for a reason of its own says nothing about the database.
            if isinstance(error.__context__, OUTAGES):
                self._write_failed = True
                if time.monotonic() >= self._complain_at:
                    self._complain_at = time.monotonic() + COMPLAIN_EVERY_S
                    log.error("%s. Check it and its disk; tasks wait until it takes writes.", error)
            raise


def _reconnecting(connection: sa.Connection, work: Callable[[sa.Connection], T]) -> T:
    """The server may have closed a pooled connection. For work that is safe to repeat."""
    try:
        return work(connection)
    except sa.exc.DBAPIError as error:
        if not error.connection_invalidated:
            raise
    connection.rollback()
    return work(connection)


def _write_filler(connection: sa.Connection) -> None:
    # Random, or PostgreSQL would compress it.
    connection.execute(probes.insert(), {"filler": os.urandom(ROOM_BYTES)})
    connection.execute(probes.delete())
