"""One policy spaces every retry."""

import asyncio

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sennit.values.retry import RetryPolicy


def waits_of(policy, failures):
    waits = []

    def attempt():
        if len(waits) < failures:
            raise OSError
        return "done"

    def on_failure(_, seconds):
        waits.append(seconds)
        return 0

    async def attempt_async():
        return attempt()

    assert policy.run_blocking(attempt, on_failure) == "done"
    blocking, waits = waits, []
    assert asyncio.run(policy.run(attempt_async, on_failure)) == "done"
    assert waits == pytest.approx(blocking)
    return waits


def test_a_growth_of_one_doubles_each_wait_up_to_the_longest():
    assert waits_of(RetryPolicy(0.5, 5, growth=1), 6) == [0.5, 1, 2, 4, 5, 5]


def test_an_outage_of_days_does_not_overflow_the_wait():
    assert waits_of(RetryPolicy(0.5, 30, growth=1), 1100)[-1] == 30


@settings(derandomize=True, deadline=None, database=None, max_examples=30)
@given(st.floats(0.01, 2), st.floats(2, 60), st.floats(0, 1))
def test_a_caller_with_its_own_schedule_gets_the_same_waits(first_s, longest_s, growth):
    policy = RetryPolicy(first_s, longest_s, growth)
    waits = waits_of(policy, 12)
    assert waits == pytest.approx([policy.delay(sum(waits[:n])) for n in range(12)])


async def test_giving_up_raises_the_callers_error_and_a_cancel_is_never_retried():
    async def attempt(error):
        raise error

    def give_up(error, _):
        raise KeyError(str(error))

    with pytest.raises(KeyError, match="down"):
        await RetryPolicy(0, 0).run(lambda: attempt(OSError("down")), give_up)
    with pytest.raises(asyncio.CancelledError):
        await RetryPolicy(0, 0).run(lambda: attempt(asyncio.CancelledError()), give_up)
    errors = [asyncio.CancelledError(), OSError()]
    with pytest.raises(asyncio.CancelledError):
        await RetryPolicy(0, 0).run(lambda: attempt(errors.pop()), lambda *_: 0)
