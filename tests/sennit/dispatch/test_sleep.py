"""A task sleeps for seconds or weeks, and holds nothing meanwhile."""

import asyncio
import random
from datetime import UTC, datetime, timedelta

import pytest
from strands import Agent, tool

from sennit import current_task
from sennit.testing import Reply, ScriptedModel, ToolCall

from ...waiting import until

DAY = timedelta(days=1)


def asleep(mesh, task_id, after=None):
    def wakes_at():
        at = mesh.get(task_id).hop.wakes_at
        return at if at != after else None

    return until(wakes_at)


def test_a_sleep_of_weeks_holds_no_worker_at_any_hop_and_outlives_a_kill(serve, gates):
    async def front(task):
        return (await task.call("back", task.text)).text

    async def back(task):
        if task.text == "sleep":
            await task.step("before", gates.note, "before")
            await task.sleep(42 * DAY)
            await task.step("after", gates.note, "after")
        return "awake"

    mesh = serve(front, back, env={"SENNIT_MAX_TASKS": "1"})
    task_id = mesh.submit("sleep", timeout_s=60, context_id="c")
    wakes_at = asleep(mesh, task_id)

    assert abs(wakes_at - datetime.now(UTC) - 42 * DAY) < timedelta(minutes=5)
    assert mesh.get(task_id).hop.paused == f"Sleeping until {wakes_at:%Y-%m-%d %H:%M:%S} UTC"
    assert mesh.ask("now", context_id="c").text == "awake"
    mesh.kill()
    mesh.start()
    mesh.advance(41 * DAY)
    assert (mesh.get(task_id).state, gates.begun) == ("working", ["before"])
    mesh.advance(DAY)

    result = mesh.wait(task_id)
    assert (result.text, gates.begun) == ("awake", ["before", "after"])
    assert [(hop.wakes_at, hop.recoveries) for hop in result.hop.walk()] == [(None, 0)] * 2


def test_a_tool_sleeps_and_its_model_is_not_asked_again(serve):
    @tool
    async def wait_a_day() -> str:
        """Wait."""
        await current_task().sleep(DAY)
        return "A day has passed."

    async def shop(task):
        await task.run(Agent(model=task.model, tools=[wait_a_day], callback_handler=None))

    def script(request):
        return "".join(request.tool_results) or Reply("", [ToolCall("wait_a_day", {})])

    mesh = serve(shop, model=ScriptedModel(script))
    asleep(mesh, task_id := mesh.submit("wait"))
    mesh.advance(DAY)

    result = mesh.wait(task_id)
    assert (result.text, result.usage.model_calls) == ("A day has passed.", 2)


def test_branches_keep_their_own_times_and_one_at_work_is_not_cut_off(serve, gates):
    async def shop(task):
        async def slow():
            await task.step("slow", gates.hold, "slow")
            await task.sleep(10 * DAY)
            await task.step("late", gates.note, "late")

        async def quick():
            await task.sleep(DAY)
            await task.step("soon", gates.note, "soon")

        await asyncio.gather(slow(), quick())
        return "both"

    mesh = serve(shop)
    task_id = mesh.submit("go")
    gates.reached(1)
    mesh.advance(5)
    gates.open()
    first = asleep(mesh, task_id)
    mesh.advance(DAY)
    asleep(mesh, task_id, after=first)
    assert gates.begun == ["slow", "soon"]

    mesh.advance(9 * DAY)
    assert (mesh.wait(task_id).text, gates.begun) == ("both", ["slow", "soon", "late"])


def test_a_length_that_differs_on_each_run_is_slept_once(serve):
    async def shop(task):
        await task.sleep(datetime.now(UTC) + DAY)
        await task.sleep(3600 + random.random())
        await task.sleep(0.01)
        return "awake"

    mesh = serve(shop)
    first = asleep(mesh, task_id := mesh.submit("go"))
    mesh.advance(DAY)
    asleep(mesh, task_id, after=first)
    mesh.advance(3601)

    assert mesh.wait(task_id).text == "awake"


def test_a_cancel_reaches_a_child_that_sleeps(serve, gates):
    async def front(task):
        await task.forward("back")

    async def back(task):
        await task.sleep(DAY)
        gates.note("after")

    mesh = serve(front, back)
    asleep(mesh, task_id := mesh.submit("go"))

    assert mesh.cancel(task_id).state == "canceled"
    until(lambda: mesh.http.get(f"{mesh.url('back')}/tasks").json()[0]["state"] == "canceled")
    mesh.advance(DAY)
    assert gates.begun == []


@pytest.mark.parametrize("store", ["sqlite"], indirect=True)
@pytest.mark.parametrize(
    ("length", "cause"),
    [
        (datetime(2030, 1, 1), "no time zone"),  # noqa: DTZ001
        ("5", "takes seconds"),
        (float("nan"), "takes seconds"),
        (float("inf"), "at most ten years"),
    ],
)
def test_a_length_that_is_none_is_refused(serve, length, cause):
    async def shop(task):
        await task.sleep(length)

    assert cause in serve(shop).ask("go").error.message
