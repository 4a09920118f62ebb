"""The drill's plan."""

from collections import Counter

import pytest

from sennit.drill.faults import SERVICES, other_kinds, schedule
from sennit.drill.scenario import AGENTS
from sennit.values.errors import InputError

OTHERS = other_kinds(on_postgres=True, own_server=True)


def plan(kills, others, seed):
    return list(schedule(kills, others, seed))


def test_the_seed_fixes_the_plan():
    assert plan(9, OTHERS, seed=1) == plan(9, OTHERS, seed=1) != plan(9, OTHERS, seed=2)


def test_five_kills_spare_no_service_whatever_else_happens():
    for seed in range(20):
        victims = [each.service for each in plan(5, OTHERS, seed) if each.kind == "kill"]
        assert Counter(victims) == Counter(SERVICES)


def test_any_fault_may_come_first():
    assert {plan(1, OTHERS, seed)[0].kind for seed in range(50)} == {"kill", *OTHERS}


def test_only_the_drills_own_agents_are_upgraded():
    assert {each.service for each in plan(0, ["upgrade"] * 20, seed=1)} == set(AGENTS)


@pytest.mark.parametrize(("on_postgres", "kind"), [(True, "restart"), (False, "stall")])
def test_a_fault_that_cannot_be_done_here_is_refused_and_not_skipped(on_postgres, kind):
    with pytest.raises(InputError, match=f"not '{kind}'. --postgres"):
        other_kinds(on_postgres=on_postgres, own_server=False, only=["freeze", kind])
