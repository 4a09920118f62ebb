"""Connections to PostgreSQL. They keep no state, so that a pooler may share them in any way."""

from pathlib import Path
from typing import Any

import sqlalchemy as sa

from sennit.access.roles import has_password, read_password
from sennit.values.errors import InputError

# In a URL's user name, it stands for the agent's own role.
ROLE = "{role}"
# With the queue's own connection, a replica has at most eight.
POOL, OVERFLOW = 4, 3

# The URL's own parameters win over these.
_DEFAULTS = {
    "connect_timeout": "3",
    # A server that vanishes in a failover would otherwise be awaited for many minutes.
    "keepalives_idle": "5",
    "keepalives_interval": "2",
    "tcp_user_timeout": "15000",
    # A server that was set up with no locale would otherwise send text as bytes.
    "client_encoding": "utf8",
}


def postgres_engine(url: str, schema: str, password: Path | None = None) -> sa.Engine:
    """With a password file, a URL that names no user logs in as the schema's own role."""
    try:
        parsed = sa.make_url(url)
    except (sa.exc.ArgumentError, ValueError):
        parsed = None
    if parsed is None or parsed.get_backend_name() not in ("postgres", "postgresql"):
        raise InputError(
            "SENNIT_DATABASE_URL must look like postgresql://user:password@host/database. "
            "Leave it unset for SQLite."
        )
    user = parsed.username
    if password and not has_password(password):
        password = None
    if password and not user and "user" not in parsed.query:
        user = ROLE
    if not user or ROLE not in user or parsed.password:
        password = None
    engine = sa.create_engine(
        parsed.set(
            drivername="postgresql+psycopg",
            username=user and user.replace(ROLE, schema),
            query={**_DEFAULTS, **parsed.query},
        ),
        # A pooler may send the next statement to another server connection.
        connect_args={"prepare_threshold": None},
        execution_options={"schema_translate_map": {None: schema}},
        pool_size=POOL,
        max_overflow=OVERFLOW,
        pool_timeout=10,
        hide_parameters=True,
    )
    if password:
        # Read for each connection, so that a new password needs no restart.
        @sa.event.listens_for(engine, "do_connect", named=True)
        def log_in(cparams: dict[str, object], **_: object) -> None:
            cparams["password"] = read_password(password)

    return engine


def connect_parameters(engine: sa.Engine) -> dict[str, Any]:
    """What psycopg needs to log in as this engine does, for a connection outside its pool."""
    arguments, parameters = engine.dialect.create_connect_args(engine.url)
    for log_in in engine.dialect.dispatch.do_connect:
        log_in(engine.dialect, None, arguments, parameters)
    return {**parameters, "prepare_threshold": None}


def transaction_settings(engine: sa.Engine, schema: str, idle_s: float) -> str:
    """Sent first in each transaction, since a pooler refuses or drops a connection's options."""
    # Procrastinate's statements name no schema. Ours all do.
    statements = [f"SET LOCAL search_path = {schema}"]
    # A replica that freezes in a transaction must not keep its rows from the one that takes over.
    idle = "idle_in_transaction_session_timeout"
    if idle not in str(engine.url.query.get("options")):
        statements.append(f"SET LOCAL {idle} = {round(idle_s * 1000)}")
    return "; ".join(statements)
