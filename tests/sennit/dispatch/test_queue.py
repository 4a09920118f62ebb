"""Work beyond a process's capacity waits its turn."""

import pytest

from sennit import Service
from sennit.values.errors import BusyError

ONE = {"SENNIT_MAX_TASKS": "1"}


@pytest.fixture
def held(gates):
    async def shop(task):
        await task.step("hold", gates.hold, task.text)
        return f"{task.text} after {len(task.history)}"

    return shop


def test_a_task_waits_for_room_and_says_so_and_spends_no_time(serve, held, gates, rpc, until):
    shop = serve(held, env=ONE)
    first, second = shop.submit("a"), shop.submit("b", timeout_s=60)
    gates.reached(1)

    queued, status = shop.get(second), rpc(shop, "GetTask", id=second)["status"]
    assert (queued.state, queued.hop.paused) == ("working", "Waiting in the queue of shop")
    assert status["state"] == "TASK_STATE_SUBMITTED"
    assert status["message"]["parts"] == [{"text": queued.hop.paused}]
    for state, task_id in (("SUBMITTED", second), ("WORKING", first)):
        listed = rpc(shop, "ListTasks", status=f"TASK_STATE_{state}")["tasks"]
        assert [task["id"] for task in listed] == [task_id]

    shop.advance(120)
    gates.open("a")
    assert gates.reached(2) == ["a", "b"]
    assert rpc(shop, "GetTask", id=second)["status"]["state"] == "TASK_STATE_WORKING"
    assert shop.get(second).hop.paused == ""
    gates.open()
    assert shop.wait(second).state == "completed"


def test_callers_take_turns_and_each_ones_tasks_keep_their_order(serve, held, gates):
    shop = serve(held, env=ONE)
    tokens = {name: shop.token(name) for name in "ab"}
    ids = {text: shop.submit(text, token=tokens[text[0]]) for text in ("a1", "a2", "a3", "a4")}
    ids |= {text: shop.submit(text, token=tokens["b"]) for text in ("b1", "b2")}

    gates.open()

    assert gates.reached(6) == ["a1", "a2", "b1", "a3", "b2", "a4"]
    assert shop.wait(ids["a4"], token=tokens["a"]).state == "completed"


def test_one_caller_cannot_take_all_the_room_and_is_refused_only_past_the_queues_length(
    serve, held, gates
):
    shop = serve(held, env={"SENNIT_MAX_RUNNING": "2", "SENNIT_MAX_QUEUED": "2"})
    shop.http.headers["Idempotency-Key"] = "same"
    queued = shop.submit("a0")
    del shop.http.headers["Idempotency-Key"]
    for text in ("a1", "a2", "a3"):
        shop.submit(text)

    with pytest.raises(BusyError, match=r"2 tasks in the queue of shop.*SENNIT_MAX_QUEUED"):
        shop.submit("a4")
    shop.submit("b", token=shop.token("bob"))

    assert sorted(gates.reached(3)) == ["a0", "a1", "b"]
    shop.http.headers["Idempotency-Key"] = "same"
    assert shop.submit("a0") == queued
    assert len(shop.http.get("/tasks").json()) == 4


def test_the_queue_outlives_a_kill_and_a_cancelled_task_leaves_it(serve, held, gates):
    shop = serve(held, env=ONE)
    ids = [shop.submit(text) for text in "abc"]
    gates.reached(1)
    shop.cancel(ids[1])

    shop.kill()
    gates.open()
    shop.start()

    results = [shop.wait(task_id) for task_id in ids]
    assert [each.state for each in results] == ["completed", "canceled", "completed"]
    assert [each.hop.recoveries for each in results] == [1, 0, 0]
    assert gates.counts == {"a": 2, "c": 1}


def test_parents_that_fill_a_service_do_not_starve_their_children_there(harness, store):
    async def front(task):
        if task.text == "leaf":
            return "done"
        return (await task.call("back", task.text)).text

    async def back(task):
        return (await task.call("front", "leaf")).text

    mesh = harness(
        Service("front", description="Front", handler=front, needs=["back"]),
        Service("back", description="Back", handler=back, needs=["front"]),
        env=store() | ONE | {"SENNIT_MAX_RUNNING": "1"},
    )

    assert [mesh.wait(each).text for each in [mesh.submit("go") for _ in range(3)]] == ["done"] * 3


def test_a_follow_up_gives_its_room_to_the_earlier_task_that_it_waits_for(serve, gates, until):
    async def shop(task):
        if task.text == "first":
            await task.ask("Go on?")
        if task.text == "other":
            await task.step("hold", gates.hold, "other")
        return f"after {len(task.history)}"

    mesh = serve(shop, env=ONE)
    first = mesh.ask("first", context_id="c").task_id
    mesh.submit("other")
    second = mesh.submit("second", context_id="c")
    with mesh.http.stream(
        "POST", f"/tasks/{first}/reply", json={"text": "yes"}, headers={"Accept": "text/plain"}
    ):
        gates.open()

    until(lambda: mesh.get(second).state != "working" or mesh.advance(1))
    assert mesh.get(second).text == "after 1"


def test_a_task_that_kills_its_process_however_late_fails_alone(serve, gates, until):
    async def shop(task):
        await task.step("work", gates.hold, task.text)
        return "done"

    mesh = serve(shop)
    ids = {text: mesh.submit(text) for text in ("poison", "neighbour")}
    gates.reached(2)

    for attempt in range(1, 5):
        until(lambda attempt=attempt: min(gates.counts.values()) == attempt)
        mesh.kill()
        mesh.start()
    # One of them has its last attempt, and the other waits for as long as that takes.
    last = gates.reached(9)[-1]
    mesh.advance(60)
    assert len(gates.begun) == 9
    gates.open("neighbour")
    if last == "neighbour":
        mesh.wait(ids["neighbour"])
        gates.reached(10)
    mesh.kill()
    mesh.start()

    assert "stopped 5 times in a row" in mesh.wait(ids["poison"]).text
    assert mesh.wait(ids["neighbour"]).text == "done"
