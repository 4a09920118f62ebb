"""The person on whose behalf work runs, at whichever hop."""

from contextvars import ContextVar

from pydantic import BaseModel, ConfigDict

from sennit.values.errors import NoTaskError

APPROVER = "approver"
OPERATOR = "operator"
# In local mode, and only there, it stands for whichever role an approval names.
ANY_ROLE = "any-role"


class Caller(BaseModel):
    """Who asked, as their token names them."""

    model_config = ConfigDict(frozen=True)

    subject: str
    roles: tuple[str, ...] = ()
    # The service that made this call for them, if it was not the person.
    via: str | None = None


LOCAL = Caller(subject="local")

calling: ContextVar[Caller] = ContextVar("calling")


def current_caller() -> Caller:
    """Who asked, in a handler, an agent's tool or an MCP tool."""
    if caller := calling.get(None):
        return caller
    raise NoTaskError("current_caller() works only in a handler or a tool of a running service.")
