"""A sleep beside other work, or beside a wait for a person, is a deadline or a reminder."""

import asyncio
from datetime import timedelta

import pytest

from sennit import Service

from ...waiting import until
from .test_sleep import DAY, asleep, on_sqlite


async def times_out(work, deadline):
    both = [asyncio.create_task(work), asyncio.create_task(deadline)]
    done, _ = await asyncio.wait(both, return_when=asyncio.FIRST_COMPLETED)
    for each in both:
        each.cancel()
    return both[1] in done


async def race(task, gates):
    """An approval with a deadline, whose outcome must outlast a later sleep."""
    late = await times_out(task.approval("Ship?"), task.sleep(2 * DAY))
    outcome = "refund" if late else "ship"
    await task.step(outcome, gates.note, outcome)
    await task.sleep(7 * DAY)
    return outcome


@pytest.mark.parametrize("outcome", ["ship", "refund"])
def test_an_approval_races_a_deadline_behind_the_gateway(harness, store, gates, outcome):
    shop = Service("shop", description="Ships", handler=lambda task: race(task, gates))
    mesh = harness("hr-gateway", shop, env=store())
    waiting = mesh.ask("go", agent="shop")
    assert waiting.state == "input-required"

    if outcome == "ship":
        mesh.reply(waiting.task_id, "approve", token=mesh.token("boss", "approver"))
    else:
        mesh.advance(2 * DAY + timedelta(minutes=1))
    until(lambda: mesh.get(waiting.task_id).hop.sleeps_long or mesh.advance(1))
    mesh.advance(8 * DAY)

    assert (mesh.wait(waiting.task_id).text, gates.begun) == (outcome, [outcome])


@on_sqlite
def test_work_that_beat_its_deadline_beats_it_in_a_replay_however_slowly(serve, gates):
    async def shop(task):
        async def work():
            await asyncio.sleep(0.05)
            await asyncio.to_thread(lambda: asyncio.run(task.step("work", int)))

        late = await times_out(work(), task.sleep(DAY))
        await task.step(str(late), gates.note, late)
        await task.sleep(7 * DAY)
        return "done"

    mesh = serve(shop)
    asleep(mesh, task_id := mesh.submit("go"))
    mesh.advance(8 * DAY)

    assert (mesh.wait(task_id).text, gates.begun) == ("done", [False])


def reminding(remind):
    async def shop(task):
        async def daily():
            while True:
                await task.sleep(DAY)
                await asyncio.sleep(0.05)
                await task.step("remind", remind, "remind")

        reminders = asyncio.create_task(daily())
        decision = await task.approval("Ship?")
        reminders.cancel()
        return decision.text

    return shop


@on_sqlite
def test_reminders_go_out_while_one_request_waits_until_its_time_is_up(serve, gates):
    mesh = serve(reminding(gates.note), env={"SENNIT_WAIT_DAYS": "2.5"})
    asked, boss = mesh.ask("go"), mesh.headers(mesh.token("boss", "approver"))
    [listed] = mesh.http.get("/approvals", headers=boss).json()
    for day in (1, 2):
        mesh.advance(DAY)
        gates.reached(day)
        assert mesh.wait(asked.task_id).request == asked.request
    assert mesh.http.get("/approvals", headers=boss).json() == [listed]

    mesh.advance(0.6 * DAY)

    assert "No one replied" in until(lambda: mesh.get(asked.task_id).error).message


@on_sqlite
def test_a_decision_that_finds_the_child_awake_is_not_lost(harness, store, gates):
    shop = Service("shop", description="Ships", handler=reminding(gates.hold))
    mesh = harness("hr-gateway", shop, env=store())
    task_id = mesh.ask("go", agent="shop").task_id
    mesh.kill("shop")
    mesh.reply(task_id, "approve", token=mesh.token("boss", "approver"))
    until(lambda: mesh.get(task_id).hop.paused)
    mesh.kill()
    mesh.advance(DAY)
    mesh.start("shop")
    gates.reached(1)

    mesh.start()
    until(lambda: mesh.get(task_id).hop.calls[0].state == "working")
    gates.open()

    assert mesh.wait(task_id).text == "approve"


@on_sqlite
def test_without_a_sleep_a_request_stops_the_branches_beside_it(serve, gates):
    async def shop(task):
        if task.text == "unawaited":
            asking = asyncio.create_task(task.approval("Ship?"))
            await asyncio.sleep(0)
            return str(asking.done())
        await times_out(task.step("work", asyncio.sleep, 0.05), task.approval("Ship?"))
        return "went on"

    mesh = serve(shop)

    assert {mesh.ask(text).state for text in ("unawaited", "race")} == {"input-required"}
