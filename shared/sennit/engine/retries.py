"""Sets a failed task working again, from its finished steps."""

import sqlalchemy as sa

from sennit.engine.failures import failed_with
from sennit.store import transitions
from sennit.store.reader import read_steps
from sennit.store.records import TaskRecord
from sennit.store.writer import forget_steps
from sennit.values.caller import APPROVER, OPERATOR, Caller
from sennit.values.errors import ConflictError, ForbiddenError
from sennit.values.messages import Envelope
from sennit.values.results import Event


def is_parents_retry(record: TaskRecord, envelope: Envelope) -> bool:
    """A child that was cancelled because its parent failed goes on too."""
    stopped = record.depth > 0 and record.state in ("failed", "canceled")
    return stopped and envelope.retries > record.retries


def require_roles(caller: Caller, record: TaskRecord) -> None:
    """A task keeps the roles that it began with, so a retry must not outlast them."""
    if lost := {*record.caller.roles} - {*caller.roles, APPROVER, OPERATOR}:
        raise ForbiddenError(
            f"The task runs with the roles {', '.join(sorted(lost))}, which your token lacks. "
            "Use one that has them, or ask again."
        )


def retry(
    connection: sa.Connection, record: TaskRecord, envelope: Envelope, seconds: float, tokens: int
) -> list[Event]:
    if record.retries >= envelope.retries:
        # The same retry, sent twice.
        return []
    if record.owes_cancels:
        raise ConflictError(
            f"Work that {record.hop.agent} began for this task has not stopped yet, and a retry "
            "could run beside it. Retry once `hop.stopping` is false."
        )
    keys = record.failed_steps
    if keys is None and record.error:
        keys = failed_with(read_steps(connection, record.id), record.error)
    forget_steps(connection, record.id, keys or ())
    return transitions.retry(record, envelope, seconds, tokens)
