"""The harness runs the real thing in this process, crashes it where told, and moves its clock."""

import asyncio
import os
import socket
import subprocess
import sys
import time
from collections import Counter
from datetime import timedelta
from importlib import import_module

import httpx2
import pytest
from mcp.server.mcpserver import MCPServer
from strands import Agent, tool

from sennit import File, InputError, SennitError, Service, current_caller
from sennit.testing import Harness, Mesh, ModelServer, Reply, ScriptedModel, ToolCall


@pytest.fixture
def ran():
    return Counter()


@pytest.fixture
def shop(ran):
    async def handle(task):
        try:
            await task.step("reserve", ran.update, ["reserve"])
            await task.step("charge", ran.update, ["charge"])
            if task.text == "ask":
                return f"You said {await task.ask('Which one?')}"
            if task.text == "sleep":
                await asyncio.sleep(300)
            return "Done"
        finally:
            ran.update(["finally"])

    return Service("shop", description="Sells", handler=handle)


@pytest.mark.parametrize(
    ("point", "step", "charges", "ends"),
    [
        ("accepted", None, 1, 1),
        ("before-step", "charge", 1, 1),
        ("before-save", "charge", 2, 1),
        ("after-step", "charge", 1, 1),
        ("before-end", None, 1, 2),
    ],
)
def test_a_crash_repeats_only_what_was_not_stored(harness, shop, ran, point, step, charges, ends):
    mesh = harness(shop)
    mesh.crash_at(point, step)
    result = mesh.ask("buy")

    assert (result.text, result.hop.recoveries) == ("Done", 1)
    # As after a SIGKILL, the run that crashed unwinds nothing.
    assert ran == {"reserve": 1, "charge": charges, "finally": ends}
    assert len(mesh.http.get("/tasks").json()) == 1


def test_a_crash_can_skip_the_first_steps_that_reach_its_point(harness, shop, ran):
    mesh = harness(shop)
    mesh.crash_at("before-save", skip=1)
    assert mesh.ask("buy").text == "Done"
    assert (ran["reserve"], ran["charge"]) == (1, 2)


def test_a_reply_survives_a_crash_just_after_it_is_stored(harness, shop, ran):
    mesh = harness(shop)
    waiting = mesh.ask("ask")
    mesh.crash_at("replied")
    assert mesh.reply(waiting.task_id, "red").text == "You said red"
    assert ran["charge"] == 1


def test_a_crash_point_that_is_never_reached_fails_the_test(shop):
    with pytest.raises(AssertionError, match="after-step chrage"), Harness(shop) as mesh:
        mesh.crash_at("after-step", "chrage")
        mesh.ask("buy")
        with pytest.raises(InputError, match="before-save"):
            mesh.crash_at("sometime")


@pytest.mark.parametrize("step", ["model", "pay", "rate", "shop"])
def test_every_kind_of_step_is_named_as_its_author_names_it(harness, shop, ran, step):
    def rates():
        server = MCPServer("rates")
        server.tool("rate")(lambda: ran.update(["rate"]) or current_caller().subject)
        return server

    @tool
    def pay() -> str:
        """Pay."""
        ran.update(["pay"])
        return "Paid"

    async def handle(task):
        await task.use_tool("rates", "rate")
        await task.call("shop", "buy")
        await task.run(Agent(model=task.model, tools=[pay]))

    model = ScriptedModel([Reply(tools=[ToolCall("pay")]), "All paid."])
    buyer = Service("buyer", description="Buys", handler=handle, needs=["shop", "rates"])
    mesh = harness(buyer, shop, Service("rates", description="Rates", mcp=rates), model=model)
    mesh.crash_at("after-step", step, service="buyer")
    result = mesh.ask("Go")

    assert result.text == "All paid."
    assert [hop.recoveries for hop in result.hop.walk()] == [1, 0]
    assert (ran["rate"], ran["charge"], ran["pay"], len(model.requests)) == (1, 1, 1, 2)


def test_the_gateway_rejoins_a_specialist_that_crashed(harness, shop, ran):
    mesh = harness("hr-gateway", shop)
    mesh.crash_at("after-step", "reserve", service="shop")
    result = mesh.ask("buy", agent="shop")
    assert (result.text, result.hop.retries, ran["reserve"]) == ("Done", 1, 1)


def test_the_clock_moves_timers_deadlines_waits_and_retention(harness, shop, until):
    mesh = harness(shop, env={"SENNIT_KEEP_DAYS": "90"})
    waiting = mesh.ask("ask").task_id
    sleeper, hasty = mesh.submit("sleep"), mesh.submit("sleep", timeout_s=100)

    mesh.advance(99)
    assert [mesh.get(each).state for each in (sleeper, hasty)] == ["working", "working"]
    mesh.advance(2)
    assert "ran out of time after 100 s" in mesh.get(hasty).text
    mesh.advance(200)
    assert mesh.get(sleeper).text == "Done"
    mesh.advance(timedelta(days=29))
    assert mesh.get(waiting).state == "input-required"
    mesh.advance(timedelta(days=1))
    assert "No one replied within 30 days" in mesh.get(waiting).text
    mesh.advance(timedelta(days=61))
    assert [each["task_id"] for each in mesh.http.get("/tasks").json()] == [waiting]
    with pytest.raises(InputError, match="only ahead"):
        mesh.advance(-1)


def test_new_code_takes_up_a_waiting_task(harness, shop, ran):
    async def handle(task):
        await task.step("charge", ran.update, ["charge"])
        return f"Now {await task.ask('Which?')}"

    mesh = harness(shop)
    waiting = mesh.ask("ask")
    mesh.upgrade(Service("shop", description="Sells", handler=handle))
    assert (mesh.reply(waiting.task_id, "red").text, ran["charge"]) == ("Now red", 1)


def test_harnesses_share_no_variables_clock_or_log(harness):
    async def handle(task):
        if task.text == "fail":
            raise SennitError("On purpose")
        return await task.step("read", os.getenv, "COLOUR")

    service = Service("painter", description="Paints", handler=handle)
    red, blue = (harness(service, env={"COLOUR": each}) for each in ("red", "blue"))
    red.advance(timedelta(days=5))
    red.ask("fail")
    answers = red.ask("Well?"), blue.ask("Well?")

    assert [each.text for each in answers] == ["red", "blue"] and "COLOUR" not in os.environ
    assert round((answers[0].created_at - answers[1].created_at) / timedelta(days=1)) == 5
    assert "On purpose" in red.log("painter") and not blue.log("painter")


def test_it_starts_no_process_and_uses_no_port(harness, monkeypatch):
    for owner, name in (subprocess, "Popen"), (socket.socket, "bind"), (socket.socket, "connect"):
        monkeypatch.setattr(owner, name, lambda *_, name=name, **__: pytest.fail(name))
    result = harness("hr-gateway", "employee-agent").ask("Who knows Python?")
    assert [hop.agent for hop in result.hop.walk()] == ["hr-gateway", "employee-agent"]
    assert result.data["employees"]


async def test_a_kill_breaks_open_streams_and_refuses_new_ones(harness, shop):
    mesh = harness(shop)
    task_id = mesh.submit("sleep")
    async with httpx2.AsyncClient(base_url=mesh.url()) as http:
        async with http.stream("GET", f"/tasks/{task_id}/events") as response:
            mesh.kill()
            with pytest.raises(httpx2.ReadError):
                await response.aread()
        with pytest.raises(httpx2.ConnectError):
            await http.get("/health")
        mesh.start()
        assert (await http.get(f"/tasks/{task_id}")).json()["state"] == "working"


def test_a_service_that_cannot_start_says_why(harness, shop):
    with pytest.raises(InputError, match="SENNIT_TIMEOUT_S is not valid"):
        harness(shop, env={"SENNIT_TIMEOUT_S": "soon"})
    with pytest.raises(SennitError, match=r"(?s)cannot build its agent.*ZeroDivisionError"):
        broken = Service.from_agent(lambda model: 1 / 0, name="broken", description="Fails")
        harness(broken, model=ScriptedModel([]))


def test_its_log_has_what_a_process_would_log_and_a_wrong_name_is_refused(harness, shop):
    mesh = harness(shop)
    mesh.crash_at("accepted")
    assert f"INFO Resuming task {mesh.ask('buy').task_id}" in mesh.log("shop")
    with pytest.raises(InputError, match=r"no service 'shopp'\. It has shop"):
        mesh.log("shopp")


def test_one_harness_can_be_the_peer_of_another(harness, shop):
    front = harness("hr-gateway", env={"SENNIT_PEERS": harness(shop).url()})
    assert front.ask("buy", agent="shop").text == "Done"


GREETER = """\
from sennit import Service

WORD = {!r}

async def handle(task):
    return WORD

service = Service("greeter", description="Greets", handler=handle)
"""


@pytest.fixture
def project(tmp_path, monkeypatch):
    """A folder on the import path, with two greeters: one of them in a package."""
    (tmp_path / "greetings").mkdir()
    (tmp_path / "greetings" / "formal.py").write_text(GREETER.format("Good day"))
    (tmp_path / "greeter.py").write_text(GREETER.format("Hello"))
    monkeypatch.syspath_prepend(tmp_path)
    yield tmp_path
    for name in ("greeter", "greetings", "greetings.formal"):
        sys.modules.pop(name, None)


@pytest.mark.parametrize("module", ["greeter", "greetings.formal"])
@pytest.mark.parametrize("imported_first", [True, False])
def test_a_patch_reaches_a_service_given_as_a_file(harness, project, module, imported_first):
    if imported_first:
        import_module(module)
    mesh = harness(project / f"{module.replace('.', '/')}.py")
    import_module(module).WORD = "Patched"

    assert mesh.ask("hi").text == "Patched"


def test_an_upgrade_takes_a_file_even_one_named_like_a_library(harness, project):
    (project / "socket.py").write_text(GREETER.format("Hi"))
    mesh = harness(project / "greeter.py")
    mesh.upgrade(project / "socket.py")

    assert mesh.ask("hi").text == "Hi"
    assert sys.modules["socket"] is socket


@pytest.mark.parametrize("first", ["a thread", "a socket", "a crash"])
def test_the_clock_moves_only_once_the_work_before_a_sleep_is_done(harness, model_server, first):
    model_server.script = [Reply("Late", first_token_s=0.1)]

    async def fetch():
        body = {"model": "any", "messages": [], "stream": True}
        async with httpx2.AsyncClient(trust_env=False) as http:
            return (await http.post(f"{model_server.url}/chat/completions", json=body)).status_code

    async def handle(task):
        if first == "a socket":
            assert await task.step("work", fetch) == 200
        else:
            await task.step("work", time.sleep, 0.1 if first == "a thread" else 0)
        await asyncio.sleep(60)
        return "Awake"

    mesh = harness(Service("sleeper", description="Sleeps", handler=handle))
    if first == "a crash":
        mesh.crash_at("after-step", "work")
    task_id = mesh.submit("sleep")
    mesh.advance(61)

    assert mesh.wait(task_id, timeout_s=20).text == "Awake"


def test_a_question_takes_files(harness):
    async def handle(task):
        return task.files[0].content.hex()

    mesh = harness(Service("reader", description="Reads", handler=handle))
    assert mesh.ask("read", files=[File("a.bin", b"\xfb\xff\x00")]).text == "fbff00"


@pytest.mark.parametrize(
    ("mistake", "said"),
    [
        (lambda harness, shop: harness(), "got none"),
        (lambda harness, shop: harness(shop, shop), "got shop, shop"),
        (lambda harness, shop: harness([shop]), "not a list"),
        (lambda harness, shop: harness(shop, env={"SENNIT_MAX_TASK": "3"}), "SENNIT_MAX_TASKS"),
        (lambda harness, shop: harness(shop, model=ModelServer()), "not been started"),
        (lambda harness, shop: harness(shop).crash_at("accepted", service="shp"), "It has shop"),
        (lambda harness, shop: harness(shop).token("boss", ["approver"]), "each role by itself"),
        (lambda harness, shop: Mesh(shop), "use a Harness"),
        (lambda harness, shop: Mesh("pay-audit", model=ScriptedModel([])), "use a Harness"),
    ],
)
def test_a_mistake_in_the_set_up_is_named(harness, shop, mistake, said):
    with pytest.raises(InputError, match=said):
        mistake(harness, shop)
