"""The one family of errors. A message says what happened, where, and what to do."""


class SennitError(Exception):
    """The root of every error that Sennit raises. Its message is shown to the user."""

    code = "failed"
    status = 500


class InputError(SennitError):
    """A request, file or setting is wrong, and the user can correct it."""

    code = "bad-input"
    status = 400


class NoTaskError(SennitError):
    """Code asked for its task or its caller where it has none."""

    code = "no-task"


class UnauthorizedError(SennitError):
    code = "unauthorized"
    status = 401


class ForbiddenError(SennitError):
    code = "forbidden"
    status = 403


class NotFoundError(SennitError):
    code = "not-found"
    status = 404


class ConflictError(SennitError):
    code = "conflict"
    status = 409


class TooLargeError(SennitError):
    code = "too-large"
    status = 413


class BusyError(SennitError):
    code = "busy"
    status = 429


class UnavailableError(SennitError):
    """A service or the database cannot be reached; the same request may work later."""

    code = "unavailable"
    status = 503


class BrokenError(SennitError):
    """A service's own code cannot work as it stands. Its operator must mend it."""

    code = "broken"
    status = 503


class BudgetError(SennitError):
    """The call tree ran out of time, tokens or depth."""

    code = "budget"


class ModelError(SennitError):
    """No model is set, or its provider failed."""

    code = "model"


class ToolError(SennitError):
    """An MCP tool answered with an error."""

    code = "tool"


def error_for(code: str, message: str) -> SennitError:
    """Rebuild an error that was stored, or that crossed a hop, as a code and a message."""
    kinds = {
        kind.code: kind for kind in SennitError.__subclasses__() if kind.__module__ == __name__
    }
    return kinds.get(code, SennitError)(message)
