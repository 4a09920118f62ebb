"""Alembic's entry point. The caller owns the connection and its transaction."""

from alembic import context

given = context.config.attributes
context.configure(connection=given["connection"], version_table_schema=given.get("schema"))
context.run_migrations()
