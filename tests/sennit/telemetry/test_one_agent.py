"""Telemetry through a kill, with text, and with bad settings; and the limit on a busy process."""

import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx2
import pytest
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import SimpleSpanProcessor
from opentelemetry.trace import Link

from sennit.launch.plan import plan
from sennit.telemetry.export import _Screening
from sennit.testing import Reply
from sennit.testing.client import clean_environment

REFUNDS = Path(__file__).parents[3] / "examples" / "refunds.py"
ENDLESS = Reply("word " * 10_000, word_s=0.05)
KEY = "sk-not-to-be-seen"


def wait_for_streams(model, count):
    while model.open_streams != count:
        time.sleep(0.02)


@pytest.mark.slow
def test_a_recovered_task_stays_in_its_trace_which_has_text_if_asked(
    mesh, model_server, collector, scrape
):
    env = {"SENNIT_TRACE_TEXT": "true", "SENNIT_METRICS_PORT": "0", "SHOP_KEY": KEY}
    shop = mesh(REFUNDS, model=model_server, env=env | collector.env)
    model_server.script = [ENDLESS, "It has shipped."]
    trace_id = "12" * 16
    shop.http.headers["traceparent"] = f"00-{trace_id}-{'34' * 8}-01"
    task_id = shop.submit(f"Where is my zebracorn? {KEY}")
    del shop.http.headers["traceparent"]
    wait_for_streams(model_server, 1)
    assert scrape(shop, "refunds")["sennit_tasks_running"] == 1

    shop.kill()
    shop.start()
    shop.wait(task_id)

    spans = collector.trace_of(task_id, lambda spans: "chat" in {span.name for span in spans})
    [turn] = [span for span in spans if span.name == "task refunds"]
    assert (turn.trace, turn.attributes["sennit.task.recoveries"]) == (trace_id, 1)
    assert scrape(shop, "refunds")["sennit_recoveries_total"] == 1
    sent = b"".join(collector.bodies)
    assert b"zebracorn" in sent and b"It has shipped." in sent and KEY.encode() not in sent


@pytest.mark.parametrize("with_text", [False, True])
def test_text_in_a_list_or_on_a_link_is_screened_too(collector, monkeypatch, with_text):
    for variable, value in (collector.env | {"SHOP_KEY": KEY}).items():
        monkeypatch.setenv(variable, value)
    provider = TracerProvider(shutdown_on_exit=False)
    provider.add_span_processor(SimpleSpanProcessor(_Screening(with_text)))
    tracer, said = provider.get_tracer("library"), {"said": ["okapi", KEY]}
    link = Link(tracer.start_span("earlier").get_span_context(), said)
    tracer.start_span("later", attributes=said, links=[link]).end()

    sent = collector.bodies[-1]
    assert b"later" in sent and (b"okapi" in sent) == with_text and KEY.encode() not in sent


@pytest.mark.slow
def test_a_stop_drops_the_requests_that_outlast_the_drain_and_logs_no_error(mesh, model_server):
    model_server.script = lambda _: ENDLESS
    shop = mesh(REFUNDS, model=model_server, env={"SENNIT_DRAIN_S": "0.1"})
    with ThreadPoolExecutor() as pool:
        asked = [
            pool.submit(shop.http.post, "/inquire", json={"question": "Hi"}, headers={"Accept": to})
            for to in ("application/json", "text/event-stream", "text/plain")
        ]
        wait_for_streams(model_server, len(asked))
        shop.processes["refunds"].terminate()

    assert shop.processes["refunds"].wait() == 0
    assert all(isinstance(each.exception(), httpx2.TransportError) for each in asked)
    assert "ERROR" not in shop.log("refunds")
    # They are served only if asked for.
    assert "Metrics" not in shop.log("refunds")


@pytest.mark.parametrize(
    ("env", "remedy"),
    [
        ({"OTEL_EXPORTER_OTLP_ENDPOINT": "localhost:4318"}, "http://host:port"),
        (
            {
                "OTEL_EXPORTER_OTLP_ENDPOINT": "http://127.0.0.1:9",
                "OTEL_EXPORTER_OTLP_PROTOCOL": "grpc",
            },
            "collector's HTTP port",
        ),
        (
            {
                "OTEL_EXPORTER_OTLP_TRACES_ENDPOINT": "http://127.0.0.1:9",
                "OTEL_EXPORTER_OTLP_TRACES_PROTOCOL": "grpc",
            },
            "Unset OTEL_EXPORTER_OTLP_TRACES_PROTOCOL",
        ),
    ],
)
def test_a_bad_collector_setting_is_refused_at_the_start(tmp_path, env, remedy):
    command = [sys.executable, "-m", "sennit", "serve", "employee-mcp", "--port", "0"]
    env = clean_environment() | env | {"SENNIT_HOME": str(tmp_path)}
    run = subprocess.run(command, env=env, cwd=tmp_path, capture_output=True, text=True)
    assert run.returncode == 2 and remedy in run.stderr


def test_sennit_up_gives_each_service_a_metrics_port_of_its_own():
    members = plan(["hr-gateway", "employee-agent"], {"SENNIT_METRICS_PORT": "9464"}, at=8000)
    assert [member.env["SENNIT_METRICS_PORT"] for member in members] == ["9464", "9465", "9466"]
