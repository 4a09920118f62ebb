"""Keeps the log of each service of a harness apart, although all share one process."""

import logging
from collections import defaultdict
from contextvars import ContextVar

from sennit.telemetry.logs import TextFormatter, quiet_libraries


class ServiceLogs(logging.Handler):
    """Sorts records by the service in whose context they were written."""

    def __init__(self, level: str) -> None:
        super().__init__(getattr(logging, level.upper(), logging.INFO))
        self.service: ContextVar[str] = ContextVar("service")
        self.lines: dict[str, list[str]] = defaultdict(list)
        self.setFormatter(TextFormatter())
        root = logging.getLogger()
        root.setLevel(min(root.level, self.level))
        quiet_libraries()

    def emit(self, record: logging.LogRecord) -> None:
        if name := self.service.get(None):
            self.lines[name].append(self.format(record) + "\n")
