"""A SQLite store, whose writes share commits and never make the event loop wait for the disk."""

import asyncio
import sqlite3
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar, cast

import sqlalchemy as sa

T = TypeVar("T")

_PRAGMAS = (
    "journal_mode=WAL",
    "synchronous=FULL",
    # On macOS a plain fsync stops at the drive's cache.
    "fullfsync=ON",
    # A large write would otherwise reach the disk before its commit, from the event loop.
    "cache_spill=OFF",
    "foreign_keys=ON",
    "secure_delete=ON",
)


def sqlite_engine(path: Path) -> sa.Engine:
    engine = sa.create_engine(
        sa.URL.create("sqlite", database=str(path)),
        # We begin transactions ourselves. Only another program, such as a backup, can hold a lock.
        connect_args={"isolation_level": None, "timeout": 1},
        # For the writer, the event loop's reads and a scan. Readers see only what is committed.
        pool_size=3,
        max_overflow=0,
        hide_parameters=True,
    )

    @sa.event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: object) -> None:
        for pragma in _PRAGMAS:
            connection.execute(f"PRAGMA {pragma}")

    return engine


@dataclass
class _Write:
    work: Callable[[sa.Connection], Any]
    sync: bool
    done: asyncio.Future[Any]
    value: Any = None
    error: Exception | None = None


class GroupWriter:
    """The writes that arrive during one commit all go into the next.

    Statements run on the event loop, as they take less time than waking a thread. Commits, and
    with them every sync and checkpoint, run in a thread.
    """

    def __init__(self, engine: sa.Engine) -> None:
        self._engine = engine
        self._queue: list[_Write] = []
        self._writing: asyncio.Task[None] | None = None
        self._in_use = asyncio.Lock()
        # A commit serves many requests, and so runs in the context of none.
        self._context = copy_context()
        self._thread = ThreadPoolExecutor(1, "sqlite")

    async def write(self, work: Callable[[sa.Connection], T], *, sync: bool) -> T:
        write = _Write(work, sync, asyncio.Future())
        self._queue.append(write)
        if self._writing is None or self._writing.done():
            self._writing = asyncio.create_task(self._write_all(), context=self._context.copy())
        return cast(T, await write.done)

    async def empty_log(self) -> bool:
        """Truncate the write-ahead log. False if another program still reads from it."""
        async with self._in_use:
            busy, *_ = await self._in_thread("PRAGMA wal_checkpoint(TRUNCATE)")
        return not busy

    def close(self) -> None:
        self._thread.shutdown()
        if "_connection" in vars(self):
            self._connection.invalidate()

    @cached_property
    def _connection(self) -> sa.Connection:
        return self._engine.connect()

    @cached_property
    def _driver(self) -> sqlite3.Connection:
        return cast(sqlite3.Connection, self._connection.connection.driver_connection)

    async def _write_all(self) -> None:
        while self._queue:
            async with self._in_use:
                group, self._queue = self._queue, []
                failure = None
                try:
                    await self._commit(group)
                except Exception as error:
                    failure = error
            for write in group:
                if write.done.cancelled():
                    continue
                if raised := failure or write.error:
                    write.done.set_exception(raised)
                else:
                    write.done.set_result(write.value)

    async def _commit(self, group: list[_Write]) -> None:
        driver = self._driver
        level = "FULL" if any(write.sync for write in group) else "NORMAL"
        driver.execute(f"PRAGMA synchronous={level}")
        driver.execute("BEGIN IMMEDIATE")
        try:
            for write in group:
                driver.execute("SAVEPOINT write")
                try:
                    write.value = write.work(self._connection)
                except sa.exc.OperationalError:
                    # SQLite may have rolled the whole transaction back.
                    raise
                except Exception as error:
                    write.error = error
                    driver.execute("ROLLBACK TO write")
                driver.execute("RELEASE write")
            await self._in_thread("COMMIT")
        except Exception:
            driver.rollback()
            raise

    async def _in_thread(self, statement: str) -> Any:
        driver, loop = self._driver, asyncio.get_running_loop()
        return await loop.run_in_executor(
            self._thread, lambda: driver.execute(statement).fetchone()
        )
