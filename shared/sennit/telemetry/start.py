"""Turns on what the settings ask for."""

import asyncio
import logging
import os
import threading
from collections.abc import Callable

from prometheus_client import start_http_server

from sennit.values.errors import InputError
from sennit.values.settings import Settings, base_url

log = logging.getLogger(__name__)

ENDPOINTS = ("OTEL_EXPORTER_OTLP_TRACES_ENDPOINT", "OTEL_EXPORTER_OTLP_ENDPOINT")
# A collector that is down must not hold up a stop.
LAST_EXPORT_S = 2


class Telemetry:
    """One process's trace exporter and metrics server."""

    def __init__(self, name: str, version: str, settings: Settings, host: str) -> None:
        self._flush: Callable[[], object] | None = None
        export = _has_endpoint()
        if export or settings.log_format == "json":
            from sennit.telemetry.export import start_tracing

            self._flush = start_tracing(name, version, export=export, with_text=settings.trace_text)
        if settings.metrics_port is not None:
            _serve_metrics(host, settings.metrics_port)

    async def flush(self) -> None:
        if self._flush:
            sending = threading.Thread(target=self._flush, daemon=True)
            sending.start()
            await asyncio.to_thread(sending.join, LAST_EXPORT_S)


def _has_endpoint() -> bool:
    for variable in ENDPOINTS:
        if given := os.environ.get(variable):
            try:
                base_url(given)
            except ValueError as error:
                raise InputError(f"{variable} is not valid: {error}.") from None
            return True
        # Compose passes an unset variable as empty, which the exporter would take for an address.
        os.environ.pop(variable, None)
    return False


def _serve_metrics(host: str, port: int) -> None:
    try:
        server, _ = start_http_server(port, host)
    except OSError as error:
        raise InputError(
            f"Metrics cannot be served on port {port}: {error.strerror}. Give each service a "
            "SENNIT_METRICS_PORT of its own."
        ) from None
    log.info("Metrics are at port %d", server.server_port)
