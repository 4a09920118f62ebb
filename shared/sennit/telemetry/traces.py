"""Our spans, and the W3C context that joins them across processes and restarts."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from opentelemetry import trace
from opentelemetry.trace import Span, SpanKind, StatusCode
from opentelemetry.trace.propagation.tracecontext import TraceContextTextMapPropagator

from sennit.values.results import Failure

_W3C = TraceContextTextMapPropagator()
_tracer = trace.get_tracer("sennit")


def turn_off_a2a_spans() -> None:
    """The A2A SDK would write several spans for every event. It reads this as it is imported."""
    os.environ.setdefault("OTEL_INSTRUMENTATION_A2A_SDK_ENABLED", "false")


def trace_headers() -> dict[str, str]:
    """What places a later span under the current one. Empty outside a trace."""
    headers: dict[str, str] = {}
    _W3C.inject(headers)
    return headers


@contextmanager
def span(
    name: str, kind: SpanKind = SpanKind.INTERNAL, *, under: Mapping[str, str] | None = None
) -> Iterator[Span]:
    """A child of the current span, or of the one whose `trace_headers()` are given."""
    parent = None if under is None else _W3C.extract(under)
    with _tracer.start_as_current_span(name, parent, kind) as opened:
        yield opened


def mark_failed(failed: Span, failure: Failure) -> None:
    failed.set_attribute("error.type", failure.code)
    failed.set_status(StatusCode.ERROR, failure.message)
