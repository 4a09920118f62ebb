"""The drill's verdict can fail: each test spoils the evidence of a faultless order in one way."""

from collections import Counter
from dataclasses import replace

import pytest

from sennit.drill.evidence import Fault
from sennit.drill.scenario import (
    ADDED,
    BILLING,
    DESK,
    PACKING,
    STEPS,
    WAREHOUSE,
    marker,
    next_model_call,
)
from sennit.drill.verdict import Hits, judge
from sennit.values.results import Failure

from .orders import (
    NAMES,
    ORDER,
    again,
    answer,
    entry,
    evidence,
    killed,
    only_finding,
    ran,
    said,
    stream,
)


def test_a_faultless_order_passes():
    verdict = judge(evidence())
    assert (verdict.findings, verdict.tasks, verdict.completed, verdict.steps) == ([], 1, 1, 28)


def test_only_kills_of_a_working_service_count_as_hits():
    kills = [killed(DESK), replace(killed(WAREHOUSE), working=0)]
    verdict = judge(evidence(faults=kills))
    assert (verdict.kills, verdict.kills_with_work_in_flight) == (2, 1)


def test_a_task_that_vanished_is_lost():
    assert "no such task" in only_finding(replace(evidence(), stored={}), "lost")


def test_a_task_that_never_ends_is_lost():
    assert "working" in only_finding(evidence(state="working"), "lost")
    assert judge(evidence(state="working")).completed == 0


def test_a_failed_task_is_lost_and_its_cause_is_shown():
    failed = evidence(state="failed", error=Failure(code="failed", message="It gave up."))
    assert "It gave up." in only_finding(failed, "lost")


def test_a_task_that_skipped_a_tool_is_lost():
    ledger = [each for each in ran() if each.step != "ship"]
    assert "ship" in only_finding(evidence(ledger), "lost")


@pytest.mark.parametrize(
    ("wrong", "kind"),
    [("Friday Friday noon.", "duplicated"), ("noon.", "lost"), ("noon. Friday", "lost")],
)
def test_one_wrong_word_is_caught_in_the_store_and_in_the_stream(wrong, kind):
    text = answer().replace("Friday noon.", wrong)
    assert "stored" in only_finding(evidence(stored=text), kind)
    assert "streamed" in only_finding(evidence(events=stream((text, True))), kind)


def test_a_reader_may_have_its_text_replaced_but_not_appended_again():
    cut = (answer()[:30], True)
    assert not judge(evidence(events=stream(cut, (answer(), False)))).findings
    assert judge(evidence(events=stream(cut, (answer(), True)))).duplicated == 1


def test_the_answer_must_have_the_words_of_the_last_attempt():
    ledger = ran(last="confirm") + ran("confirm", "confirm", process=2) + ran("close")
    assert not judge(evidence(ledger, [killed(WAREHOUSE)])).findings
    assert judge(evidence(ledger, [killed(WAREHOUSE)], stored=answer())).lost == 1


def test_an_event_that_is_doubled_or_missed_is_caught_even_if_it_holds_no_text():
    events = stream((answer(), True))
    assert "twice" in only_finding(evidence(events=[events[0], *events]), "duplicated")
    assert "every event" in only_finding(evidence(events=events[1:]), "lost")
    assert "every event" in only_finding(evidence(events=events[:-1]), "lost")


def test_a_second_task_at_any_hop_is_a_duplicate():
    twice = replace(evidence(), tasks_per_order={WAREHOUSE: Counter([ORDER, ORDER])})
    assert "warehouse holds 2" in only_finding(twice, "duplicated")


def test_a_step_that_a_kill_cut_short_may_run_again():
    ledger = ran(last="ship") + ran("ship", "confirm", process=2) + ran("close")
    verdict = judge(evidence(ledger, [killed(WAREHOUSE, "plan", "load")]))
    assert (verdict.findings, verdict.interrupted_steps_run_again) == ([], 1)


def test_a_tool_that_runs_again_must_get_the_same_key():
    second = entry("ship", process=2).model_copy(update={"key": "another"})
    ledger = [*ran(last="ship"), second, *ran("confirm")]
    assert "keys" in only_finding(evidence(ledger, [killed(WAREHOUSE)]), "duplicated")


def test_a_step_that_was_stored_as_finished_may_not_run_again():
    ledger = ran(last="ship") + ran("ship", "confirm", process=2) + ran("close")
    given = evidence(ledger, [killed(WAREHOUSE, "ship")])
    assert "stored as finished" in only_finding(given, "repeated")
    assert judge(given).interrupted_steps_run_again == 0


def test_a_step_stored_only_after_its_second_run_was_not_repeated():
    ledger = ran(last="ship") + ran("ship", "confirm", process=2) + ran("close")
    kills = [killed(WAREHOUSE), killed(WAREHOUSE, "ship", process=2)]
    assert not judge(evidence(ledger, kills)).findings


def test_a_step_whose_result_was_used_may_not_run_again_whatever_the_store_says():
    ledger = ran(last="confirm") + ran("ship", "ship", process=2) + ran("close")
    assert "after confirm" in only_finding(evidence(ledger, [killed(WAREHOUSE)]), "repeated")


def test_a_step_may_not_run_twice_in_one_process():
    ledger = ran(last="ship") + ran("ship")
    assert "no fault" in only_finding(evidence(ledger), "repeated")


def test_a_tool_may_run_again_after_its_neighbour_finished():
    ledger = ran(last="book_van") + ran("reserve_stock", "reserve_stock", process=2) + ran("load")
    assert not judge(evidence(ledger, [killed(WAREHOUSE, "book_van")])).findings


def test_a_call_to_a_peer_is_under_way_until_its_caller_moves_on():
    rejoin = ran("fulfil", "fulfil", process=2)
    assert not judge(evidence(ran(last="confirm") + rejoin + ran("close"), [killed(DESK)])).findings
    assert "after close" in only_finding(evidence(ran() + rejoin, [killed(DESK)]), "repeated")


def test_the_kills_of_each_service_are_counted_with_the_steps_that_they_cut():
    kills = [killed(PACKING), replace(killed(BILLING), working=0)]
    hits = judge(evidence(again("wrap", after="wrap"), kills)).by_service
    assert (hits[PACKING], hits[BILLING]) == (Hits(1, 1, 1), Hits(1, 0, 0))


@pytest.mark.parametrize("after", ["labelled", "paid", "confirm"])
def test_a_step_may_run_again_after_another_branch_or_peer_went_on(after):
    ledger = [each for each in again("wrap", after) if each.step not in ("wrapped", "close")]
    ledger = [each for each in ledger if STEPS[each.step].agent != "sealer"]
    ledger += [entry("wrapped"), *ran("inspect", "packed"), entry("close")]
    assert not judge(evidence(ledger, [killed(PACKING)])).findings


@pytest.mark.parametrize(("step", "after"), [("print_label", "inspect"), ("sign_off", "collect")])
def test_a_step_may_not_run_again_after_a_fan_in_or_a_handoff(step, after):
    given = evidence(again(step, after), [killed(STEPS[step].service)])
    assert "needs its result" in only_finding(given, "repeated")


@pytest.mark.parametrize(("service", "step"), [(PACKING, "seal"), (BILLING, "charge")])
def test_a_nodes_stored_step_may_not_run_again(service, step):
    given = evidence(again(step, after=step), [killed(service, step)])
    assert "stored as finished" in only_finding(given, "repeated")


@pytest.mark.parametrize(
    ("step", "heard", "kind"),
    [
        ("inspect", said(["wrapped"]), "lost"),
        ("inspect", said(["wrapped", "labelled", "labelled"]), "duplicated"),
        ("collect", "", "lost"),
    ],
    ids=["a branch is missing", "a branch is doubled", "the handoff has no message"],
)
def test_a_node_must_get_the_text_of_those_before_it_once(step, heard, kind):
    ledger = ran()
    ledger[NAMES.index(step)].heard = heard
    assert f"the input of {step}" in only_finding(evidence(ledger), kind)


def test_the_model_refuses_tool_results_that_are_swapped_or_another_orders():
    stock, van = marker(ORDER, "reserve_stock"), marker(ORDER, "book_van")
    assert next_model_call(WAREHOUSE, ORDER, [stock, van]).name == "load"
    for wrong in ([van, stock], [stock], [stock, marker("order-2", "book_van")]):
        with pytest.raises(ValueError, match="wrong tool results"):
            next_model_call(WAREHOUSE, ORDER, wrong)


@pytest.mark.parametrize("kind", ["drop", "restart", "outage", "freeze"])
def test_a_fault_that_stops_no_process_excuses_no_repeat(kind):
    given = evidence(again("ship", after="ship"), [Fault(kind, WAREHOUSE, at=1.5, working=1)])
    assert "no fault" in only_finding(given, "repeated")


@pytest.mark.parametrize(
    "changes",
    [{"stopped": [7]}, {"at": 2.5}, {"kind": "stall", "at": 0, "until": 0.5}],
    ids=["of another process", "after the repeat", "over before the step"],
)
def test_a_fault_excuses_only_the_steps_that_it_cut(changes):
    given = evidence(again("ship", after="ship"), [replace(killed(WAREHOUSE), **changes)])
    assert "no fault" in only_finding(given, "repeated")


def upgraded(*, version=2, added=True, stored=("plan",)):
    new = [*[entry(ADDED[WAREHOUSE].name, 2)] * added, *ran("load", "confirm", process=2)]
    new = [each.model_copy(update={"version": version}) for each in new]
    upgrade = replace(killed(WAREHOUSE, *stored), kind="upgrade", version=2)
    return evidence([*ran(last="load"), *new, *ran("close")], [upgrade])


def test_an_upgrade_counts_the_tasks_that_new_code_resumed():
    verdict = judge(upgraded())
    assert (verdict.findings, verdict.tasks_upgraded) == ([], 1)


@pytest.mark.parametrize(
    "how",
    [{"version": 1}, {"added": False}, {"stored": ()}],
    ids=["old code went on", "the added step never ran", "no step was stored"],
)
def test_an_upgrade_that_shows_nothing_fails(how):
    assert "resumed no task" in only_finding(upgraded(**how), "upgrade")
