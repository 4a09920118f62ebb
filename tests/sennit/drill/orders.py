"""The evidence of one order. Process N runs its steps at time N, and is killed at N + 0.5."""

from collections import Counter

from sennit.drill.evidence import Evidence, Fault
from sennit.drill.faults import SERVICES
from sennit.drill.ledger import LedgerEntry
from sennit.drill.load import Order
from sennit.drill.scenario import ALL_STEPS, ANSWER, DESK, INPUTS, STEPS, model_text
from sennit.drill.verdict import judge
from sennit.values.results import Event, Result

ORDER = "order-1"
NAMES = list(STEPS)


def ran(first=NAMES[0], last=NAMES[-1], process=1):
    names = NAMES[NAMES.index(first) : NAMES.index(last) + 1]
    return [entry(name, process) for name in names]


def entry(name, process=1, at=None):
    heard = said(INPUTS.get(ALL_STEPS[name].agent, ()))
    return LedgerEntry(
        order=ORDER, step=name, process=process, at=at or process, key=name, heard=heard
    )


def said(names, **processes):
    return "".join(model_text(ORDER, STEPS[name], processes.get(name, 1)) for name in names)


def answer(**processes):
    return said(ANSWER, **processes)


def again(name, after):
    """A whole order, in which one step runs a second time, in the next process."""
    return [*ran(last=after), entry(name, process=2), *ran(after)[1:]]


def killed(service, *finished, process=1):
    at, finished = process + 0.5, {(ORDER, step) for step in finished}
    return Fault("kill", service, at, working=1, stopped=[process], finished=finished, read_at=at)


def stream(*texts):
    events = [Event(type="text", text=text, append=append) for text, append in texts]
    events = [Event(type="working"), *events, Event(type="result")]
    return [event.model_copy(update={"id": id}) for id, event in enumerate(events, start=1)]


def evidence(ledger=None, faults=(), stored=None, events=None, **result):
    ledger = ledger or ran()
    right = answer(**{each.step: each.process for each in ledger})
    result = {"state": "completed", "text": stored or right, **result}
    return Evidence(
        orders=[Order(ORDER, "t1", events or stream((right[:40], True), (right[40:], True)))],
        ledger=ledger,
        faults=faults,
        stored={ORDER: Result(task_id="t1", context_id="c", agent=DESK, **result)},
        tasks_per_order={service: Counter([ORDER]) for service in SERVICES},
    )


def only_finding(given, kind):
    verdict = judge(given)
    [finding] = verdict.findings
    assert finding.kind == kind
    counts = (verdict.lost, verdict.duplicated, verdict.finished_steps_repeated)
    assert counts == (kind == "lost", kind == "duplicated", kind == "repeated")
    return finding.detail
