"""Records on standard error, with no secret and no terminal control in them."""

import json
import logging
import re
import sys
import threading
from contextvars import ContextVar
from datetime import UTC, datetime

from opentelemetry import trace

from sennit.values.redaction import redact

# They log each request, or at DEBUG each body, or a caller's mistake as a warning.
_QUIET = {
    logging.WARNING: (
        *("alembic", "anthropic", "boto3", "botocore", "httpcore", "httpcore2", "httpx", "httpx2"),
        *("mcp", "openai", "procrastinate", "sse_starlette", "strands", "urllib3", "uvicorn"),
    ),
    logging.ERROR: ("a2a", "bs4"),
}
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")

log = logging.getLogger(__name__)

logged_task: ContextVar[str] = ContextVar("logged_task")


class TextFormatter(logging.Formatter):
    def __init__(self) -> None:
        super().__init__("%(levelname)s %(message)s")

    def format(self, record: logging.LogRecord) -> str:
        text = _CONTROL.sub(lambda found: ascii(found[0])[1:-1], redact(super().format(record)))
        # Only a record starts at the margin, so no caller's text can pass for one.
        return text.replace("\n", "\n  ")


class _Json(logging.Formatter):
    def __init__(self, service: str) -> None:
        super().__init__()
        self._service = service

    def format(self, record: logging.LogRecord) -> str:
        fields = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname,
            "service": self._service,
            "logger": record.name,
            "message": redact(record.getMessage()),
        }
        if task_id := logged_task.get(None):
            fields["task_id"] = task_id
        if (span := trace.get_current_span().get_span_context()).is_valid:
            fields["trace_id"] = trace.format_trace_id(span.trace_id)
            fields["span_id"] = trace.format_span_id(span.span_id)
        if record.exc_info:
            fields["exception"] = redact(self.formatException(record.exc_info))
        return json.dumps(fields)


def configure_logs(level: str, *, json_for: str | None = None) -> None:
    """`json_for` names the service, and makes each record a line of JSON."""
    handler = logging.StreamHandler()
    handler.setFormatter(_Json(json_for) if json_for else TextFormatter())
    logging.basicConfig(level=level, handlers=[handler], force=True)
    quiet_libraries()
    # Python would print these by itself, secrets and all.
    logging.captureWarnings(True)
    sys.excepthook = lambda _kind, error, _traceback: _uncaught(error)
    sys.unraisablehook = lambda ignored: _uncaught(ignored.exc_value)
    threading.excepthook = lambda ended: _uncaught(ended.exc_value)


def quiet_libraries() -> None:
    for floor, names in _QUIET.items():
        for name in names:
            logging.getLogger(name).setLevel(floor)


def _uncaught(error: BaseException | None) -> None:
    if not isinstance(error, SystemExit):
        log.error("An error was not caught", exc_info=error)
