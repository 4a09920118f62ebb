"""Each tick of a schedule is one task."""

import random
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from sennit import InputError, Schedule, Service

DAY = timedelta(days=1)
ZONE = "Asia/Kathmandu"


def daily(**options):
    """Its first tick is half a day away."""
    at = datetime.now(ZoneInfo(ZONE)) + DAY / 2
    return Schedule(f"{at.minute} {at.hour} * * *", "report", ZONE, **options)


@pytest.fixture
def shop(gates):
    async def shop(task):
        gates.note((task.text, task.caller.subject, task.caller.roles))
        return "done"

    return shop


def test_a_tick_is_a_task_and_an_outage_leaves_only_its_last(serve, shop, gates, until):
    mesh = serve(shop, schedules=[daily()])
    mesh.advance(DAY / 2 - timedelta(minutes=5))
    assert gates.begun == []
    mesh.advance(300)
    assert gates.reached(1) == [("report", "local", ())]
    until(lambda: mesh.http.get("/tasks?state=completed").json())

    mesh.kill()
    mesh.start()
    mesh.kill()
    mesh.advance(3 * DAY)
    mesh.start()
    gates.reached(2)
    mesh.advance(DAY)

    gates.reached(3)
    assert len(mesh.http.get("/tasks").json()) == 3


def test_a_schedule_that_is_rolled_back_makes_up_no_tick(serve, shop, gates):
    old = daily()
    mesh = serve(shop, schedules=[old])
    mesh.advance(1)

    for schedule in (replace(old, text="reworded"), old):
        mesh.upgrade(Service("shop", description="Shop", handler=shop, schedules=[schedule]))
        mesh.advance(60)
        count = len(gates.begun)
        mesh.advance(DAY)
        gates.reached(count + 1)

    assert [text for text, *_ in gates.begun] == ["reworded", "report"]


def test_replicas_start_one_task_between_them(harness, shared_store, shop, gates, until):
    schedule = daily(owner="ann", roles=["hr"])
    service = Service("shop", description="Shop", handler=shop, schedules=[schedule])
    env = shared_store()
    replicas = [harness(service, env=env) for _ in range(2)]

    for day in (1, 2):
        # Whichever fetches the job, although the second one's clock is a day behind.
        replicas[0].advance(DAY)
        gates.reached(day)
        replicas[1].advance(DAY)

    assert gates.begun == [("report", "ann", ("hr",))] * 2
    ann = replicas[0].headers(replicas[0].token("ann"))
    assert len(replicas[0].http.get("/tasks", headers=ann).json()) == 2


def ticks(schedule, start, count):
    at = datetime.fromisoformat(start).timestamp()
    return [
        f"{datetime.fromtimestamp(at := schedule.next_tick(at), UTC):%d %H:%M}"
        for _ in range(count)
    ]


def test_a_time_that_the_clocks_skip_or_repeat_ticks_once():
    nightly = Schedule("30 2 * * *", "report", "Europe/Berlin")
    assert ticks(nightly, "2027-03-27T00:00Z", 3) == ["27 01:30", "28 01:00", "29 00:30"]
    assert ticks(nightly, "2027-10-30T00:00Z", 3) == ["30 00:30", "31 00:30", "01 01:30"]
    assert ticks(nightly, "2027-10-31T01:10Z", 1) == ["01 01:30"]


@pytest.mark.parametrize("cron", ["0 9 ? * SAT-SUN", " 0  9 * * 6,0 ", "0 9 * * sun,Sat"])
def test_cron_lines_are_read_as_people_write_them(cron):
    assert ticks(Schedule(cron, "x"), "2027-01-01T00:00Z", 3) == [
        "02 09:00",
        "03 09:00",
        "09 09:00",
    ]


def test_the_last_tick_of_a_span_is_the_one_that_counting_up_finds():
    seeded = random.Random(19)
    for _ in range(60):
        cron = seeded.choice(["*/20 * * * *", "30 2 * * *", "0 9 * * MON-fri", "@weekly"])
        schedule = Schedule(cron, "x", seeded.choice(["UTC", "America/Santiago", "Europe/Berlin"]))
        after = 1.8e9 + seeded.uniform(0, 3e7)
        until, last = after + seeded.expovariate(1 / 1e5), None
        while (tick := schedule.next_tick(last or after)) <= until:
            last = tick
        assert schedule.last_tick(after, until) == last


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        (("0 0 9 * * *", "x"), "five fields"),
        (("*/90 * * * *", "x"), "longer than its field"),
        (("0 25 * * *", "x"), "Bad hour"),
        (("0 0 30 2 *", "x"), "no cron expression"),
        (("@daily", " "), "no text"),
        (("@daily", "x", "Berlin"), "no time zone"),
    ],
)
def test_a_schedule_that_cannot_work_is_refused_as_it_is_declared(given, cause):
    with pytest.raises(InputError, match=cause):
        Schedule(*given)
