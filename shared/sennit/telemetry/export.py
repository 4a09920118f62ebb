"""Sends spans over OTLP, without what people and models wrote unless that is asked for."""

import os
import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from opentelemetry import trace
from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
from opentelemetry.sdk.resources import OTELResourceDetector, Resource
from opentelemetry.sdk.trace import Event, ReadableSpan, TracerProvider
from opentelemetry.sdk.trace.export import BatchSpanProcessor, SpanExportResult

from sennit.values.errors import InputError
from sennit.values.redaction import redact

# Strands, MCP and the providers' SDKs all write spans, and a new release may add to them. So
# this lists the text that may leave, and not the text that may not.
_HOLDS_NO_PROMPT = re.compile(
    r"sennit\..*|error\.type|http\.(route|request\.method)|url\.scheme|server\.address"
    r"|network\.protocol\..*|mcp\.(method\.name|protocol\.version)|rpc\.response\.status_code"
    r"|gen_ai\.(system|(operation|provider|agent|tool)\.name|(request|response)\.model"
    r"|tool\.status|response\.finish_reasons)"
)
_PROTOCOLS = ("OTEL_EXPORTER_OTLP_TRACES_PROTOCOL", "OTEL_EXPORTER_OTLP_PROTOCOL")


class _Screening(OTLPSpanExporter):
    def __init__(self, with_text: bool) -> None:
        super().__init__()
        self._with_text = with_text

    def export(self, spans: Sequence[ReadableSpan]) -> SpanExportResult:
        return super().export([self._screened(span) for span in spans])

    def _screened(self, span: ReadableSpan) -> ReadableSpan:
        why = span.status.description if self._with_text else None
        events = span.events if self._with_text else ()
        return ReadableSpan(
            name=span.name,
            context=span.context,
            parent=span.parent,
            resource=span.resource,
            attributes=self._allowed(span.attributes),
            events=[Event(e.name, self._allowed(e.attributes), e.timestamp) for e in events],
            links=[trace.Link(each.context, self._allowed(each.attributes)) for each in span.links],
            kind=span.kind,
            status=trace.Status(span.status.status_code, why and redact(why)),
            start_time=span.start_time,
            end_time=span.end_time,
            instrumentation_scope=span.instrumentation_scope,
        )

    def _allowed(self, attributes: Mapping[str, Any] | None) -> dict[str, Any]:
        given = (attributes or {}).items()
        if self._with_text:
            return {key: _masked(value) for key, value in given}
        return {
            k: v for k, v in given if isinstance(v, int | float) or _HOLDS_NO_PROMPT.fullmatch(k)
        }


def _masked(value: object) -> object:
    if isinstance(value, Mapping):
        return {key: _masked(each) for key, each in value.items()}
    if isinstance(value, tuple | list):
        return tuple(map(_masked, value))
    return redact(value) if isinstance(value, str) else value


def start_tracing(
    name: str, version: str, *, export: bool, with_text: bool
) -> Callable[[], object]:
    """Gives the function that sends what is still unsent. Without `export`, spans only get ids."""
    ours = Resource.create({"service.name": name, "service.version": version})
    provider = TracerProvider(resource=ours.merge(OTELResourceDetector().detect()))
    if export:
        variable = next(filter(os.environ.get, _PROTOCOLS), "")
        protocol = os.environ.get(variable, "http/protobuf")
        if protocol != "http/protobuf":
            raise InputError(
                f"Traces are sent as http/protobuf, not {protocol}. Unset "
                f"{variable}, and name the collector's HTTP port, usually 4318."
            )
        provider.add_span_processor(BatchSpanProcessor(_Screening(with_text)))
    trace.set_tracer_provider(provider)
    return provider.force_flush
