"""From the evidence to the counts. No figure here is taken from the runtime's own counters."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from sennit.drill import takeovers
from sennit.drill.claims import Claim
from sennit.drill.evidence import Evidence, Fault, Finding, FindingKind
from sennit.drill.faults import LABELS, FaultKind
from sennit.drill.ledger import LedgerEntry
from sennit.drill.load import Order
from sennit.drill.scenario import (
    ADDED,
    ALL_STEPS,
    ANSWER,
    INPUTS,
    STEPS,
    has_added_step,
    model_text,
)
from sennit.values.results import Result

Found = Iterator[tuple[FindingKind, str]]


@dataclass(frozen=True)
class Hits:
    """How the kills of one service landed."""

    kills: int
    with_work_in_flight: int
    # From the ledger, so it shows that faults fell within this service's steps.
    steps_run_again: int


@dataclass(frozen=True)
class Strikes:
    """How the faults of one kind landed."""

    count: int
    with_work_in_flight: int


@dataclass(frozen=True)
class Verdict:
    """The counts and findings that the drill prints."""

    kills: int
    kills_with_work_in_flight: int
    by_service: dict[str, Hits]
    other_faults: dict[FaultKind, Strikes]
    tasks: int
    completed: int
    lost: int
    duplicated: int
    steps: int
    finished_steps_repeated: int
    interrupted_steps_run_again: int
    tasks_upgraded: int
    takeovers: int
    longest_takeover_s: float
    late_takeovers: int
    needless_takeovers: int
    steps_begun_after_takeover: int
    findings: list[Finding]


def judge(evidence: Evidence) -> Verdict:
    faults = evidence.faults
    entries, unfenced = _entries_by_order(evidence)
    # For each finished step, when it was first seen in its store.
    stored_at: dict[tuple[str, str], float] = {}
    for fault in reversed(faults):
        stored_at |= dict.fromkeys(fault.finished, fault.read_at)
    findings = [
        Finding(kind, order.name, detail)
        for order in evidence.orders
        for kind, detail in (
            *_outcome(order, evidence.stored.get(order.name), entries[order.name]),
            *_duplicates(order, evidence.tasks_per_order, entries[order.name]),
            *_repeats(entries[order.name], stored_at, faults),
        )
    ]
    timed = list(takeovers.timed_takeovers(evidence))
    late, needless = list(takeovers.late(timed)), list(takeovers.needless(evidence))
    findings += [*unfenced, *late, *needless]
    upgraded = [(fault, _upgraded(fault, entries)) for fault in faults if fault.kind == "upgrade"]
    findings += [
        Finding("upgrade", None, f"the new code of {fault.service} resumed no task of the old")
        for fault, orders in upgraded
        if not orders
    ]
    steps = len({(entry.order, entry.step) for entry in evidence.ledger})
    repeated = sum(finding.kind == "repeated" for finding in findings)
    kinds = [kind for kind in LABELS if kind != "kill" and any(f.kind == kind for f in faults)]
    kills = _strikes("kill", faults)
    return Verdict(
        kills=kills.count,
        kills_with_work_in_flight=kills.with_work_in_flight,
        by_service={service: _hits(service, evidence) for service in evidence.tasks_per_order},
        other_faults={kind: _strikes(kind, faults) for kind in kinds},
        tasks=len(evidence.orders),
        completed=sum(result.state == "completed" for result in evidence.stored.values()),
        lost=len({finding.order for finding in findings if finding.kind == "lost"}),
        duplicated=len({finding.order for finding in findings if finding.kind == "duplicated"}),
        steps=steps,
        finished_steps_repeated=repeated,
        interrupted_steps_run_again=len(evidence.ledger) - steps - repeated - len(unfenced),
        tasks_upgraded=sum(len(orders) for _, orders in upgraded),
        takeovers=sum(each.claim.was_taken_over for each in timed),
        longest_takeover_s=round(max((each.seconds for each in timed), default=0), 1),
        late_takeovers=len(late),
        needless_takeovers=len(needless),
        steps_begun_after_takeover=len(unfenced),
        findings=findings,
    )


def _entries_by_order(evidence: Evidence) -> tuple[dict[str, list[LedgerEntry]], list[Finding]]:
    """Those of a replica that had lost the task are judged here, and left out of the rest."""
    claims: dict[str, list[Claim]] = defaultdict(list)
    for each in evidence.claims:
        claims[each.order].append(each)
    entries: dict[str, list[LedgerEntry]] = defaultdict(list)
    unfenced = []
    for entry in evidence.ledger:
        if not (claim := takeovers.lost_claim(entry, claims[entry.order])):
            entries[entry.order].append(entry)
        elif not takeovers.was_under_way(entry, claim, evidence.faults):
            detail = f"{entry.step} was begun by a replica that had lost the task"
            unfenced.append(Finding("unfenced", entry.order, detail))
    return entries, unfenced


def _strikes(kind: FaultKind, faults: Sequence[Fault]) -> Strikes:
    working = [fault.working for fault in faults if fault.kind == kind]
    return Strikes(len(working), sum(map(bool, working)))


def _hits(service: str, evidence: Evidence) -> Hits:
    kills = _strikes("kill", [fault for fault in evidence.faults if fault.service == service])
    runs = [(e.order, e.step) for e in evidence.ledger if ALL_STEPS[e.step].service == service]
    return Hits(kills.count, kills.with_work_in_flight, len(runs) - len(set(runs)))


def _upgraded(upgrade: Fault, entries: Mapping[str, Sequence[LedgerEntry]]) -> set[str]:
    """The orders that had steps stored by the old code, and in which the new code went on."""
    assert upgrade.service
    new, added = upgrade.version, ADDED[upgrade.service].name
    orders = set()
    for order in {order for order, _ in upgrade.finished}:
        own = [e for e in entries[order] if ALL_STEPS[e.step].service == upgrade.service]
        steps = {entry.step for entry in own if entry.version >= new}
        # If the next upgrade followed at once, this one's added step may have had no time to run.
        is_changed = (added in steps) == has_added_step(new) or any(e.version > new for e in own)
        if any(entry.version < new for entry in own) and steps - {added} and is_changed:
            orders.add(order)
    return orders


def _outcome(order: Order, stored: Result | None, entries: Sequence[LedgerEntry]) -> Found:
    if stored is None:
        yield "lost", f"the gateway has no such task. {order.refusal}".strip()
        return
    if stored.state != "completed":
        cause = f": {stored.error.message}" if stored.error else ""
        yield "lost", f"its state is {stored.state}{cause}"
        return
    last_process = {entry.step: entry.process for entry in entries}
    if skipped := [name for name in STEPS if name not in last_process]:
        yield "lost", f"these steps never ran: {', '.join(skipped)}"
        return
    said = {name: model_text(order.name, STEPS[name], last_process[name]) for name in STEPS}
    for entry in entries:
        if (step := ALL_STEPS[entry.step]).says:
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


def _repeats(
    entries: Sequence[LedgerEntry],
    stored_at: Mapping[tuple[str, str], float],
    faults: Sequence[Fault],
) -> Found:
    """A step may run again only if a fault stopped the process that was running it."""
    for position, entry in enumerate(entries):
        before, step = entries[:position], ALL_STEPS[entry.step]
        if not (last := next((each for each in reversed(before) if each.step == step.name), None)):
            continue
        later = [each.step for each in before if ALL_STEPS[each.step].needs_result_of(step)]
        if not any(fault.stopped_between(last.process, last.at, entry.at) for fault in faults):
            yield "repeated", f"{step.name} ran again, though no fault had stopped its process"
        elif stored_at.get((entry.order, entry.step), entry.at) < entry.at:
            yield "repeated", f"{step.name} ran again, though it was stored as finished"
        elif later:
            yield "repeated", f"{step.name} ran again after {later[0]}, which needs its result"
