"""The verdict on replicas can fail. Process 1 has the warehouse's task, and is hit at 1.5."""

from dataclasses import replace

import pytest

from sennit.drill.claims import Claim
from sennit.drill.scenario import WAREHOUSE
from sennit.drill.verdict import judge

from .orders import ORDER, entry, evidence, killed, only_finding, ran

STORED = ("plan", "reserve_stock", "book_van")


def fault(kind, *stored, **changes):
    return replace(killed(WAREHOUSE, *stored), **{"kind": kind, "allowed_s": 4} | changes)


def taken_over(at, *faults, late=()):
    """Process 2 takes the task in the midst of `load`. After the fault, process 1 logs `late`."""
    rest = [entry(name, 2, at + 1) for name in ("load", "ship", "confirm")]
    given = evidence([*ran(last="load"), *rest, entry("close")], faults)
    claims = [
        Claim(WAREHOUSE, ORDER, 1, since=0.5, until=at, ended_by=2, resumed=at),
        Claim(WAREHOUSE, ORDER, 2, since=at, until=at + 2, ended_by=2),
    ]
    ledger = [*given.ledger, *(entry(name, 1, at + 3) for name in late)]
    return replace(given, ledger=ledger, claims=claims)


def kept_until(at, *faults):
    claim = Claim(WAREHOUSE, ORDER, 1, since=0.5, until=at, ended_by=1)
    return replace(evidence(faults=faults), claims=[claim])


@pytest.mark.parametrize("kind", ["kill", "freeze", "stall"])
def test_a_takeover_is_timed_from_its_fault_and_may_not_be_late(kind):
    verdict = judge(taken_over(4.5, fault(kind)))
    assert (verdict.findings, verdict.takeovers, verdict.longest_takeover_s) == ([], 1, 3)
    assert "only 4.5 s after" in only_finding(taken_over(6, fault(kind)), "takeover")


def test_a_takeover_lasts_until_the_task_runs_again():
    given = taken_over(4.5, fault("kill"))
    released = replace(given.claims[0], until=2)
    assert judge(replace(given, claims=[released, given.claims[1]])).longest_takeover_s == 3


def test_a_task_that_stays_with_a_frozen_replica_fails():
    assert "not taken over" in only_finding(kept_until(7, fault("freeze", until=6)), "takeover")


def test_a_task_that_ended_as_the_fault_struck_needs_no_takeover():
    verdict = judge(kept_until(1.501, fault("stall", until=6)))
    assert (verdict.findings, verdict.takeovers) == ([], 0)


@pytest.mark.parametrize("kind", ["drop", "restart", "outage"])
def test_a_lost_connection_may_cause_no_takeover(kind):
    verdict = judge(taken_over(2, fault(kind, stopped=(), allowed_s=None)))
    assert (verdict.needless_takeovers, verdict.finished_steps_repeated) == (1, 1)


def test_a_freeze_excuses_no_takeover_of_a_task_that_was_claimed_after_it():
    assert judge(taken_over(4, fault("freeze", at=0.1, until=0.4))).needless_takeovers == 1


@pytest.mark.parametrize("kind", ["freeze", "stall"])
def test_a_replica_that_lost_its_task_may_not_go_on_to_the_next_step(kind):
    given = taken_over(4, fault(kind, *STORED, until=6), late=["ship"])
    assert "ship was begun" in only_finding(given, "unfenced")


def test_only_a_freeze_can_delay_the_entry_of_a_step_that_was_under_way():
    def logged_late(kind):
        return taken_over(4, fault(kind, *STORED, until=6), late=["load"])

    assert not judge(logged_late("freeze")).findings
    assert "load was begun" in only_finding(logged_late("stall"), "unfenced")


def test_a_replica_may_get_back_a_task_that_it_lost():
    given = taken_over(4, fault("stall", until=6))
    back = Claim(WAREHOUSE, ORDER, 1, since=6.5, until=9, ended_by=1)
    ledger = [entry("confirm", 1, 7) if each.step == "confirm" else each for each in given.ledger]
    assert not judge(replace(evidence(ledger, given.faults), claims=[*given.claims, back])).findings
