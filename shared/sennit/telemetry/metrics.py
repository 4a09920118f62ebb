"""What this process has done, for Prometheus. Each counts its own share, so that sums are right."""

from collections.abc import Iterable
from typing import get_args

from prometheus_client import Counter, Gauge, Histogram, disable_created_metrics

from sennit.values.results import ENDED, Event, State, Usage

# From an answer by code to a long run of a model.
_SECONDS = (0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 120, 300, 600)

disable_created_metrics()  # type: ignore[no-untyped-call]

requests = Counter("sennit_http_requests", "Responses, probes and cards apart", ["status"])
running = Gauge("sennit_tasks_running", "Tasks that this process works on now")
# These two are the whole service's, and the same at every replica.
queue_depth = Gauge("sennit_queue_depth", "Tasks that wait for room")
queue_age = Gauge("sennit_queue_age_seconds", "How long the first of them has waited")
recoveries = Counter("sennit_recoveries", "Tasks resumed after the death of a process")
first_text = Histogram(
    "sennit_first_text_seconds", "From a task's arrival to its first text", buckets=_SECONDS
)
_started = Counter("sennit_tasks_started", "Tasks accepted")
_settled = Counter("sennit_tasks", "Tasks that ended, or began to wait for a person", ["state"])
_seconds = Histogram(
    "sennit_task_seconds", "The time that ended tasks took, less their waits", buckets=_SECONDS
)
_model_calls = Counter("sennit_model_calls", "Requests to a model, retries included")
_tokens = Counter("sennit_tokens", "Tokens spent", ["direction"])
_cost = Counter("sennit_cost_usd", "The estimated cost of the model calls whose price is known")
_unpriced = Counter("sennit_unpriced_model_calls", "Model calls that sennit_cost_usd leaves out")

# A series that first appears at 1 would hide that first event from rate().
for _state in get_args(State):
    if _state != "working":
        _settled.labels(_state)
_input_tokens, _output_tokens = _tokens.labels("input"), _tokens.labels("output")


def count_stored(events: Iterable[Event]) -> None:
    for event in events:
        if event.id == 1:
            _started.inc()
        elif result := event.result:
            _settled.labels(result.state).inc()
            if result.state in ENDED and result.hop:
                _seconds.observe(result.hop.seconds)


def count_spent(usage: Usage) -> None:
    _model_calls.inc(usage.model_calls)
    _input_tokens.inc(usage.input_tokens)
    _output_tokens.inc(usage.output_tokens)
    if usage.cost_usd is None:
        _unpriced.inc()
    else:
        _cost.inc(usage.cost_usd)
