"""One plain line per record on standard error, with no secret in it."""

import logging

from sennit.redaction import redact

# They log each request, or at DEBUG each body, or a caller's mistake as a warning.
_QUIET = {
    logging.WARNING: (
        *("alembic", "anthropic", "boto3", "botocore", "httpcore", "httpcore2", "httpx", "httpx2"),
        *("mcp", "openai", "sse_starlette", "strands", "urllib3", "uvicorn"),
    ),
    logging.ERROR: ("a2a",),
}


class _Redacting(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return redact(super().format(record))


def configure_logs(level: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Redacting("%(levelname)s %(message)s"))
    logging.basicConfig(level=level, handlers=[handler], force=True)
    # DBOS adds a handler of its own only where there is none.
    logging.getLogger("dbos").addHandler(handler)
    logging.getLogger("dbos").propagate = False
    for floor, names in _QUIET.items():
        for name in names:
            logging.getLogger(name).setLevel(floor)
