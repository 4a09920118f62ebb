"""No caller's work keeps another's waiting for long."""

import asyncio

import pytest

from sennit.gateway.console.fair_queue import MAX_BACKLOG, FairQueue
from sennit.values.errors import BusyError


async def test_a_backlog_does_not_stand_before_another_callers_work():
    queue, done = FairQueue(), []
    callers = ["ann"] * 5 + ["bo"]

    await asyncio.gather(*(queue.run(who, lambda who=who: done.append(who)) for who in callers))

    assert done == ["ann", "bo", "ann", "ann", "ann", "ann"]


async def test_a_backlog_has_a_limit_for_each_caller():
    queue, callers = FairQueue(), ["ann"] * (MAX_BACKLOG + 2) + ["bo"]

    results = await asyncio.gather(
        *(queue.run(who, str) for who in callers), return_exceptions=True
    )

    assert [type(each) for each in results[-3:]] == [str, BusyError, str]


async def test_work_that_fails_or_is_given_up_frees_its_callers_place():
    queue = FairQueue()
    failing = asyncio.create_task(queue.run("ann", lambda: 1 / 0))
    queued = asyncio.create_task(queue.run("bo", str))
    await asyncio.sleep(0)
    queued.cancel()

    with pytest.raises(ZeroDivisionError):
        await failing
    assert [await queue.run(who, lambda: "done") for who in ("ann", "bo")] == ["done", "done"]
