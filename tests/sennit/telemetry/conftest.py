"""A collector on loopback, and a mesh that reports to it."""

import re
import threading
import time
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx2
import pytest
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest
from prometheus_client.parser import text_string_to_metric_families


@dataclass
class Span:
    service: str
    name: str
    trace: str
    id: str
    parent: str
    attributes: dict
    failed: bool


def plain(attributes):
    return {each.key: getattr(each.value, each.value.WhichOneof("value")) for each in attributes}


class Collector(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Receiver)
        self.bodies = []
        self.env = {
            "OTEL_EXPORTER_OTLP_ENDPOINT": f"http://127.0.0.1:{self.server_port}",
            "OTEL_BSP_SCHEDULE_DELAY": "50",
        }

    def spans(self):
        return [
            Span(
                plain(source.resource.attributes)["service.name"],
                span.name,
                span.trace_id.hex(),
                span.span_id.hex(),
                span.parent_span_id.hex(),
                plain(span.attributes),
                span.status.code == span.status.STATUS_CODE_ERROR,
            )
            for body in list(self.bodies)
            for source in ExportTraceServiceRequest.FromString(body).resource_spans
            for scope in source.scope_spans
            for span in scope.spans
        ]

    def trace_of(self, task_id, until):
        """The spans of that task's trace, once `until` holds for them."""
        for _ in range(1200):
            spans = self.spans()
            traces = {s.trace for s in spans if s.attributes.get("sennit.task.id") == task_id}
            if (found := [s for s in spans if s.trace in traces]) and until(found):
                assert len(traces) == 1
                return found
            time.sleep(0.05)
        raise AssertionError(f"The trace stayed incomplete: {[(s.service, s.name) for s in found]}")


class Receiver(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        if self.path == "/v1/traces":
            self.server.bodies.append(body)
        self.send_response(200)
        self.end_headers()

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def collector():
    with Collector() as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture(scope="session")
def scrape():
    def scrape(mesh, service):
        port = re.findall(r"Metrics are at port (\d+)", mesh.log(service))[-1]
        page = httpx2.get(f"http://127.0.0.1:{port}/metrics", trust_env=False).text
        return {
            ":".join([sample.name, *sample.labels.values()]): sample.value
            for family in text_string_to_metric_families(page)
            for sample in family.samples
        }

    return scrape
