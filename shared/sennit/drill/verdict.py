"""From the evidence to the counts. No figure here is taken from the runtime's own counters."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from sennit.drill.ledger import LedgerEntry
from sennit.drill.load import Order
from sennit.drill.scenario import ANSWER, INPUTS, STEPS, model_text
from sennit.values.results import Result

Kind = Literal["lost", "duplicated", "repeated"]
Found = Iterator[tuple[Kind, str]]


@dataclass(frozen=True)
class Kill:
    """A kill that was carried out, and what the victim's store held just after it."""

    service: str
    # Which process of that service was killed: 1 for the first.
    generation: int
    # The tasks that the service was working on, and the steps that its store held as finished.
    working: int
    finished: set[tuple[str, str]]


@dataclass(frozen=True)
class Evidence:
    """All that a trial observed, which is the input to `judge`."""

    orders: Sequence[Order]
    ledger: Sequence[LedgerEntry]
    kills: Sequence[Kill]
    # After the last kill: the gateway's result for each order, and each store's tasks for it.
    stored: Mapping[str, Result]
    tasks_per_order: Mapping[str, Counter[str]]


@dataclass(frozen=True)
class Finding:
    kind: Kind
    order: str
    detail: str


@dataclass(frozen=True)
class Hits:
    """How the kills of one service landed."""

    kills: int
    with_work_in_flight: int
    # From the ledger, so it shows that kills fell within this service's steps.
    steps_run_again: int


@dataclass(frozen=True)
class Verdict:
    """The counts and findings that the drill prints."""

    kills: int
    kills_with_work_in_flight: int
    by_service: dict[str, Hits]
    tasks: int
    completed: int
    lost: int
    duplicated: int
    steps: int
    finished_steps_repeated: int
    interrupted_steps_run_again: int
    findings: list[Finding]


def judge(evidence: Evidence) -> Verdict:
    entries: dict[str, list[LedgerEntry]] = defaultdict(list)
    for entry in evidence.ledger:
        entries[entry.order].append(entry)
    # For each finished step, the first generation of its service that had stored it.
    stored_in: dict[tuple[str, str], int] = {}
    for kill in evidence.kills:
        for name, step in kill.finished:
            if STEPS[step].service == kill.service:
                stored_in.setdefault((name, step), kill.generation)
    findings = [
        Finding(kind, order.name, detail)
        for order in evidence.orders
        for kind, detail in (
            *_outcome(order, evidence.stored.get(order.name), entries[order.name]),
            *_duplicates(order, evidence.tasks_per_order, entries[order.name]),
            *_repeats(entries[order.name], stored_in),
        )
    ]
    steps = len({(entry.order, entry.step) for entry in evidence.ledger})
    repeated = sum(finding.kind == "repeated" for finding in findings)
    return Verdict(
        kills=len(evidence.kills),
        kills_with_work_in_flight=sum(kill.working > 0 for kill in evidence.kills),
        by_service={service: _hits(service, evidence) for service in evidence.tasks_per_order},
        tasks=len(evidence.orders),
        completed=sum(result.state == "completed" for result in evidence.stored.values()),
        lost=len({finding.order for finding in findings if finding.kind == "lost"}),
        duplicated=len({finding.order for finding in findings if finding.kind == "duplicated"}),
        steps=steps,
        finished_steps_repeated=repeated,
        interrupted_steps_run_again=len(evidence.ledger) - steps - repeated,
        findings=findings,
    )


def _hits(service: str, evidence: Evidence) -> Hits:
    kills = [kill for kill in evidence.kills if kill.service == service]
    runs = [(e.order, e.step) for e in evidence.ledger if STEPS[e.step].service == service]
    return Hits(len(kills), sum(kill.working > 0 for kill in kills), len(runs) - len(set(runs)))


def _outcome(order: Order, stored: Result | None, entries: Sequence[LedgerEntry]) -> Found:
    if stored is None:
        yield "lost", f"the gateway has no such task. {order.refusal}".strip()
        return
    if stored.state != "completed":
        cause = f": {stored.error.message}" if stored.error else ""
        yield "lost", f"its state is {stored.state}{cause}"
        return
    last_generation = {entry.step: entry.generation for entry in entries}
    if skipped := [name for name in STEPS if name not in last_generation]:
        yield "lost", f"these steps never ran: {', '.join(skipped)}"
        return
    said = {name: model_text(order.name, STEPS[name], last_generation[name]) for name in STEPS}
    for entry in entries:
        if (step := STEPS[entry.step]).says:
            due = "".join(said[name] for name in INPUTS.get(step.agent, ()))
            yield from _compare_words(f"the input of {step.name}", entry.heard, due)
    expected = "".join(said[name] for name in ANSWER)
    yield from _compare_words("the stored answer", stored.text, expected)
    streamed = ""
    for event in order.events:
        if event.type == "text":
            streamed = streamed + event.text if event.append else event.text
    yield from _compare_words("the streamed answer", streamed, expected)
    ids = [event.id for event in order.events]
    if len(set(ids)) < len(ids):
        yield "duplicated", f"its reader got an event twice: {ids}"
    elif ids != list(range(1, len(ids) + 1)) or not order.ended:
        yield "lost", f"its reader did not get every event in order: {ids}"


def _compare_words(what: str, text: str, expected: str) -> Found:
    given, due = Counter(text.split()), Counter(expected.split())
    if extra := given - due:
        yield "duplicated", f"{what} has words too many: {' '.join(extra.elements())}"
    if missing := due - given:
        yield "lost", f"{what} lacks words: {' '.join(missing.elements())}"
    if given == due and text.split() != expected.split():
        yield "lost", f"{what} has its words out of order: {text!r}"


def _duplicates(
    order: Order, tasks_per_order: Mapping[str, Counter[str]], entries: Sequence[LedgerEntry]
) -> Found:
    for service, tasks in tasks_per_order.items():
        if tasks[order.name] > 1:
            yield "duplicated", f"{service} holds {tasks[order.name]} tasks for it"
    keys = Counter(step for step, _ in {(entry.step, entry.key) for entry in entries})
    for step, count in keys.items():
        if count > 1:
            yield "duplicated", f"{step} was given {count} different idempotency keys"


def _repeats(entries: Sequence[LedgerEntry], stored_in: Mapping[tuple[str, str], int]) -> Found:
    """A step may run again only if a kill cut it short."""
    for position, entry in enumerate(entries):
        before, step = entries[:position], STEPS[entry.step]
        generations = [earlier.generation for earlier in before if earlier.step == entry.step]
        if not generations:
            continue
        later = [each.step for each in before if STEPS[each.step].needs_result_of(step)]
        if entry.generation in generations:
            yield "repeated", f"{step.name} ran again with no kill of {step.service} between"
        elif stored_in.get((entry.order, entry.step), entry.generation) < entry.generation:
            yield "repeated", f"{step.name} ran again, though it was stored as finished"
        elif later:
            yield "repeated", f"{step.name} ran again after {later[0]}, which needs its result"
