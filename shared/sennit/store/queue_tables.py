"""Procrastinate's tables and functions, of which each service's schema has its own copy."""

import sqlalchemy as sa

# Their channels are the same for every schema, so one service's jobs would wake or abort another's.
_SILENCE = """
ALTER TABLE procrastinate_jobs
    DISABLE TRIGGER procrastinate_jobs_notify_queue_job_inserted_v1,
    DISABLE TRIGGER procrastinate_jobs_notify_queue_job_aborted_v1
"""
_BY_QUEUE = """
CREATE INDEX jobs_by_queue ON procrastinate_jobs (queue_name, priority DESC, id)
WHERE status = 'todo'
"""


def create_queue_tables(connection: sa.Connection, schema: str) -> None:
    """A newer procrastinate needs its own migration files run here, hence its narrow bound."""
    from procrastinate.schema import SchemaManager

    if not sa.inspect(connection).has_table("procrastinate_jobs", schema):
        connection.exec_driver_sql(SchemaManager.get_schema().replace("%", "%%"))
        connection.exec_driver_sql(_SILENCE)
        connection.exec_driver_sql(_BY_QUEUE)
