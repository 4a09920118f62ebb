"""Creates a store, or brings one of an earlier format up to date, in one transaction."""

import json
import logging
from pathlib import Path

import sqlalchemy as sa

from sennit.store.queue_tables import create_queue_tables
from sennit.store.tables import REVISION, metadata, version
from sennit.store.triggers import create_triggers
from sennit.values.errors import InputError

log = logging.getLogger(__name__)

_FIRST_TABLES = ("tasks", "events", "steps", "files")


def upgrade(connection: sa.Connection, service: str, schema: str | None) -> None:
    inspector = sa.inspect(connection)
    if schema:
        # Replicas start together; one migrates and the others wait.
        turn = sa.func.pg_advisory_xact_lock(sa.func.hashtextextended(schema, 0))
        connection.execute(sa.select(turn))
        # IF NOT EXISTS would need the right to create schemas, which a service's role lacks.
        if not inspector.has_schema(schema):
            connection.execute(sa.schema.CreateSchema(schema))
    else:
        # sqlite3 would run each CREATE on its own, and a kill would leave half a schema.
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    exists = inspector.has_table(version.name, schema)
    stored = connection.execute(sa.select(version)).scalar_one() if exists else ""
    if stored > REVISION:
        raise InputError(
            f"The store of {service} has format {stored}, from a newer Sennit; "
            f"this one reads up to {REVISION}. Upgrade Sennit."
        )
    if schema:
        create_queue_tables(connection, schema)
    if stored == REVISION:
        return
    if schema and exists:
        # All at once. Taken in steps, it would deadlock with a replica of the earlier release.
        connection.exec_driver_sql(f"LOCK {schema}.tasks IN ACCESS EXCLUSIVE MODE")
    if schema and stored <= "0001" and _has_tables_in_public(connection):
        _migrate(connection, schema, "0001")
        _move_from_public(connection, service, schema)
    elif not exists:
        # Spares a first start the import of Alembic.
        metadata.create_all(connection)
        create_triggers(connection, schema)
        connection.execute(version.insert().values(version_num=REVISION))
        return
    _migrate(connection, schema, REVISION)


def _migrate(connection: sa.Connection, schema: str | None, revision: str) -> None:
    from alembic import command, config

    alembic = config.Config(attributes={"connection": connection, "schema": schema})
    scripts = str(Path(__file__).with_name("migrations"))
    alembic.set_main_option("script_location", scripts.replace("%", "%%"))
    command.upgrade(alembic, revision)


def _has_tables_in_public(connection: sa.Connection) -> bool:
    """Behind some poolers, every service wrote format 0001 into one set of tables there."""
    ours = sa.text(
        "SELECT 1 FROM information_schema.columns WHERE table_schema = 'public' "
        "AND table_name = 'tasks' AND column_name = 'owes_cancels'"
    )
    return connection.execute(ours).first() is not None


def _move_from_public(connection: sa.Connection, service: str, schema: str) -> None:
    connection.exec_driver_sql("LOCK public.tasks IN EXCLUSIVE MODE")
    named = sa.text("SELECT id, document FROM public.tasks WHERE strpos(document, :name) > 0")
    rows = connection.execute(named.execution_options(yield_per=200), {"name": f'"{service}"'})
    ids = {"ids": [row.id for row in rows if json.loads(row.document)["hop"]["agent"] == service]}
    for table in _FIRST_TABLES:
        column = "id" if table == "tasks" else "task_id"
        copy = (
            f"INSERT INTO {schema}.{table} SELECT * FROM public.{table} "
            f"WHERE {column} = ANY(:ids) ON CONFLICT DO NOTHING"
        )
        connection.execute(sa.text(copy), ids)
    connection.execute(sa.text("DELETE FROM public.tasks WHERE id = ANY(:ids)"), ids)
    log.info("Moved %d tasks of %s from the schema public to %s", len(ids["ids"]), service, schema)
