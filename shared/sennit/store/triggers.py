"""The triggers that keep the table of conversations in step with that of tasks.

They cost a task no further statement, and hold for every way in which one is added or deleted.
Migration 0003 creates them too, so a later format must leave these as they are, and replace them.
"""

import sqlalchemy as sa

_ADD = """
    INSERT INTO {schema}conversations (owner, context_id, tasks, updated_at)
    VALUES (NEW.owner, NEW.context_id, 1, NEW.updated_at)
    ON CONFLICT (owner, context_id) DO UPDATE SET
        tasks = conversations.tasks + 1,
        updated_at = {latest}(conversations.updated_at, NEW.updated_at);
"""
# Only for a change of state, or every step would write to a row that other tasks share.
_TOUCH = """
    UPDATE {schema}conversations SET updated_at = {latest}(updated_at, NEW.updated_at)
    WHERE owner = NEW.owner AND context_id = NEW.context_id;
"""
_SQLITE = (
    f"CREATE TRIGGER task_added AFTER INSERT ON tasks BEGIN {_ADD} END",
    f"""CREATE TRIGGER task_moved AFTER UPDATE OF state ON tasks WHEN OLD.state <> NEW.state
    BEGIN {_TOUCH} END""",
    """CREATE TRIGGER tasks_deleted AFTER DELETE ON tasks BEGIN
        UPDATE conversations SET tasks = tasks - 1
        WHERE owner = OLD.owner AND context_id = OLD.context_id;
        DELETE FROM conversations
        WHERE owner = OLD.owner AND context_id = OLD.context_id AND tasks = 0;
    END""",
)
# Once for each conversation, and in one order, so that two deletions cannot deadlock.
_SUBTRACT = """
    FOR lost IN SELECT owner, context_id, count(*) AS n FROM deleted GROUP BY 1, 2 ORDER BY 1, 2
    LOOP
        UPDATE {schema}conversations SET tasks = tasks - lost.n
        WHERE owner = lost.owner AND context_id = lost.context_id;
        DELETE FROM {schema}conversations
        WHERE owner = lost.owner AND context_id = lost.context_id AND tasks = 0;
    END LOOP;
"""


def _postgres_trigger(name: str, event: str, each: str, body: str) -> str:
    return f"""
        CREATE FUNCTION {{schema}}{name}() RETURNS trigger LANGUAGE plpgsql AS $$
        DECLARE lost record;
        BEGIN {body} RETURN NULL; END $$;
        CREATE TRIGGER {name} AFTER {event} ON {{schema}}tasks {each}
        EXECUTE FUNCTION {{schema}}{name}()
    """


_POSTGRES = (
    _postgres_trigger("task_added", "INSERT", "FOR EACH ROW", _ADD),
    _postgres_trigger("task_moved", "UPDATE", "FOR EACH ROW WHEN (OLD.state <> NEW.state)", _TOUCH),
    _postgres_trigger("tasks_deleted", "DELETE", "REFERENCING OLD TABLE AS deleted", _SUBTRACT),
)


def create_triggers(connection: sa.Connection, schema: str | None) -> None:
    """No schema means SQLite."""
    prefix, latest = (f"{schema}.", "greatest") if schema else ("", "max")
    for statement in _POSTGRES if schema else _SQLITE:
        connection.exec_driver_sql(statement.format(schema=prefix, latest=latest))
