"""A database of the drill's own on the user's PostgreSQL server."""

import uuid
from collections.abc import Iterator
from contextlib import contextmanager

import sqlalchemy as sa

from sennit.store.postgres import postgres_engine
from sennit.values.errors import InputError

_ADVICE = "Use a role that has CREATEDB, or unset SENNIT_DATABASE_URL to drill on SQLite."


@contextmanager
def scratch_database(url: str) -> Iterator[str]:
    """Gives its address, and drops it afterwards.

    Schemas would not do: the drill's gateway has the name, and so the schema, of the user's.
    """
    name = f"sennit_drill_{uuid.uuid4().hex[:12]}"
    # A `dbname` parameter would win over the path.
    scratch = postgres_engine(url, "public").url.difference_update_query(["dbname"])
    scratch_url = scratch.set(database=name).render_as_string(hide_password=False)
    cannot_make = "The drill cannot make a scratch database"
    try:
        _execute(url, f"CREATE DATABASE {name} TEMPLATE template0", cannot_make, _ADVICE)
    except KeyboardInterrupt:
        _drop(url, name)
        raise
    try:
        # A pooler may send every name to one database.
        if _execute(scratch_url, "SELECT current_database()", cannot_make, _ADVICE) != name:
            raise InputError(
                f"{cannot_make}: its address leads to another database. Point "
                "SENNIT_DATABASE_URL at PostgreSQL itself, not at a pooler."
            )
        yield scratch_url
    finally:
        _drop(url, name)


def _drop(url: str, name: str) -> None:
    statement = f"DROP DATABASE IF EXISTS {name} WITH (FORCE)"
    _execute(url, statement, "The drill cannot remove its scratch database", f"Run: {statement}")


def _execute(url: str, statement: str, trouble: str, advice: str) -> object:
    engine = postgres_engine(url, "public")
    try:
        with engine.connect().execution_options(isolation_level="AUTOCOMMIT") as connection:
            result = connection.exec_driver_sql(statement)
            return result.scalar() if result.returns_rows else None
    except sa.exc.DBAPIError as error:
        reason = str(error.orig).partition("\n")[0]
        raise InputError(f"{trouble}: {reason}. {advice}") from None
    finally:
        engine.dispose()
