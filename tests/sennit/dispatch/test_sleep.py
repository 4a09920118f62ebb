"""A task sleeps for seconds or weeks, and holds nothing meanwhile."""

import asyncio
import random
from datetime import UTC, datetime, timedelta

import pytest
from strands import Agent, tool

from sennit import Service, current_task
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


on_sqlite = pytest.mark.parametrize("store", ["sqlite"], indirect=True)


@on_sqlite
def test_parallel_branches_wake_in_any_order_with_their_own_sleeps_and_steps(serve):
    sent = []

    async def shop(task):
        async def remind(*waits):
            for days in waits:
                await task.sleep(days * DAY)
                await task.step("send", lambda: sent.append(waits))

        await asyncio.gather(remind(3), remind(1, 7), remind(7))
        return "all"

    mesh = serve(shop)
    task_id, wakes_at = mesh.submit("go"), None
    for days in (1, 2, 4, 1):
        wakes_at = asleep(mesh, task_id, after=wakes_at)
        mesh.advance(days * DAY + timedelta(minutes=1))

    assert (mesh.wait(task_id).text, sent) == ("all", [(1, 7), (3,), (7,), (1, 7)])


@on_sqlite
@pytest.mark.parametrize("change", ["remove a sleep", "add a sleep", "add a step"])
def test_an_upgrade_neither_skips_a_sleep_nor_starts_it_again(serve, gates, change):
    def version(upgraded):
        async def shop(task):
            if change == ("add a sleep" if upgraded else "remove a sleep"):
                await task.sleep(0.01)
            await task.step("welcome", gates.note, "welcome")
            if upgraded and change == "add a step":
                await task.step("new", int)
            await task.sleep(7 * DAY)
            await task.step("warn", gates.note, "warn")
            await task.sleep(30 * DAY)
            return "deleted"

        return shop

    mesh = serve(version(False))
    first = asleep(mesh, task_id := mesh.submit("go"))
    mesh.upgrade(Service("shop", description="Shop", handler=version(True)))
    mesh.advance(7 * DAY)

    assert (asleep(mesh, task_id, after=first) - first).days == 30
    assert gates.begun == ["welcome", "warn"]


@on_sqlite
def test_a_child_that_is_gone_when_its_parent_wakes_is_not_run_again(serve, gates):
    async def front(task):
        await task.forward("back")

    async def back(task):
        await task.step("pay", gates.note, "pay")
        await task.sleep(DAY)

    mesh = serve(front, back)
    asleep(mesh, task_id := mesh.submit("go"))
    [child] = mesh.http.get(f"{mesh.url('back')}/tasks").json()
    mesh.http.delete(f"{mesh.url('back')}/contexts/{child['context_id']}").raise_for_status()
    mesh.advance(DAY)

    assert "back no longer has this task" in mesh.wait(task_id).text
    assert gates.begun == ["pay"]


@on_sqlite
def test_a_branch_never_takes_the_sleep_of_one_that_is_slower_to_replay(serve, gates):
    async def shop(task):
        async def warn_and_delete(who, first):
            await first
            await task.step(f"warn {who}", gates.note, f"warn {who}")
            await task.sleep(7 * DAY)
            await task.step(f"delete {who}", gates.note, f"delete {who}")

        later = asyncio.ensure_future(task.sleep(6 * DAY))
        await asyncio.gather(warn_and_delete("a", asyncio.sleep(0.2)), warn_and_delete("b", later))

    mesh = serve(shop)
    task_id, wakes_at = mesh.submit("go"), None
    for days in (6, 1, 0):
        wakes_at = asleep(mesh, task_id, after=wakes_at)
        mesh.advance(days * DAY + timedelta(minutes=1))

    assert gates.begun == ["warn a", "warn b", "delete a"]
