"""A replay gives every step its own key, whichever of them had finished, or it stops."""

from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import BaseModel

from sennit import Caller
from sennit.engine.replay import DivergedError, Replay
from sennit.engine.scopes import StepScope
from sennit.engine.signatures import signature_of
from sennit.store.records import StepRecord, TaskRecord
from sennit.values.results import Hop

RECORD = TaskRecord(
    **dict.fromkeys(["id", "context_id", "message_id", "fingerprint", "question", "agent"], "x"),
    **dict.fromkeys(["depth", "max_tokens", "timeout_s"], 1),
    caller=Caller(subject="ann"),
    hop=Hop(agent="x", task_id="x"),
)
# A name, and an argument that a signature can read or, as an object, cannot.
steps = st.lists(st.tuples(st.sampled_from("ab"), st.one_of(st.integers(0, 2), st.builds(object))))


def work(argument):
    return argument


@settings(derandomize=True, deadline=None, database=None, max_examples=300)
@given(steps, st.data())
def test_through_any_crashes_each_step_gets_its_own_result_and_runs_once(program, data):
    finished, ran = {}, []
    for crashes in (True, True, False):
        replay, handler = Replay(RECORD, dict(finished)), StepScope()
        for name, argument in program:
            signature = signature_of(work, argument)
            replay.enter(key := replay.key_for(handler, name, signature))
            if key in replay.finished:
                assert finished[key].value == argument
            elif not (crashes and data.draw(st.booleans())):
                finished[key] = StepRecord(
                    value=argument, signature=signature.digest, run=replay.run
                )
                ran.append((name, id(argument)))

    assert sorted(ran) == sorted((name, id(argument)) for name, argument in program)


@settings(derandomize=True, deadline=None, database=None)
@given(st.lists(st.integers(0, 4)), st.data())
def test_parallel_steps_that_had_all_finished_may_come_back_in_any_order(program, data):
    def signature(argument):
        return signature_of(work, argument)

    finished = {
        f"/a#{number}": StepRecord(value=argument, signature=signature(argument).digest)
        for number, argument in enumerate(program, 1)
    }
    replay, handler, keys = Replay(RECORD, finished), StepScope(), []
    for argument in data.draw(st.permutations(program)):
        keys.append(replay.key_for(handler, "a", signature(argument)))
        replay.enter(keys[-1])
        assert finished[keys[-1]].value == argument
    assert sorted(keys) == sorted(finished)


@dataclass(slots=True)
class Order:
    number: int

    def pay(self):
        return self.number


class Invoice(BaseModel):
    amount: Decimal


def wrapped(function):
    return lambda: function()


LONG = list(range(100_000))
WAYS = {
    "closure": lambda n: [lambda: work(n)],
    "default": lambda n: [lambda n=n: work(n)],
    "partial": lambda n: [partial(work, argument=n)],
    "method": lambda n: [Order(n).pay],
    "wrapper": lambda n: [wrapped(lambda: work(n))],
    "dataclass": lambda n: [work, Order(n)],
    "model": lambda n: [work, Invoice(amount=n)],
    "date": lambda n: [work, {"due": date(2026, 1, n)}],
    "after a long list": lambda n: [work, LONG, n],
}


def run(finished, steps):
    """The result of each step, as the handler would get it. A step is its call and its work."""
    replay, handler, results = Replay(RECORD, dict(finished)), StepScope(), []
    for call, result in steps:
        signature = signature_of(*call)
        replay.enter(key := replay.key_for(handler, "step:pay", signature))
        if key not in finished:
            finished[key] = StepRecord(value=result(), signature=signature.digest, run=replay.run)
        results.append(finished[key].value)
    return results


@pytest.mark.parametrize("way", WAYS)
def test_steps_are_told_apart_however_their_input_reaches_them(way):
    finished = {}

    def pay(*numbers):
        return run(finished, [(WAYS[way](n), partial(work, n)) for n in numbers])

    assert [pay(1, 2), pay(2, 1), pay(1, 2, 3)] == [[1, 2], [2, 1], [1, 2, 3]]
    with pytest.raises(DivergedError, match="the step 'pay'"):
        pay(9, 1, 2)


def test_a_step_that_counts_its_own_tries_is_not_taken_for_a_new_one():
    def polls(times):
        tries = 0

        def poll():
            nonlocal tries
            return (tries := tries + 1)

        return [([poll], poll)] * times

    finished = {}
    run(finished, polls(3))
    assert run(finished, polls(6)) == [1, 2, 3, 1, 2, 3]


def test_a_value_that_holds_itself_or_is_not_yet_assigned_has_a_signature():
    def early():
        return later

    loop = [10**5000]
    loop += [loop] * 50
    before = signature_of(early, loop)
    later = 1
    assert before != signature_of(early, loop) and not before.is_whole
