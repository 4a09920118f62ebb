"""The idempotency key of an MCP call."""

from contextvars import ContextVar

# Its name in the call's `_meta`.
META_KEY = "sennit/idempotency-key"

received_key: ContextVar[str | None] = ContextVar("received_key", default=None)


def idempotency_key() -> str | None:
    """In a tool of an MCP server: the same on every attempt at a call. None if it has none."""
    return received_key.get()
