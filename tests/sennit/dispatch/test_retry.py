"""A failed task goes on from its finished steps."""

import asyncio
import threading
from contextlib import suppress

import pytest
from strands import Agent, tool
from strands.multiagent import GraphBuilder, Swarm

from sennit import SennitError, Service
from sennit.testing import Reply, ScriptedModel, ToolCall
from sennit.values.errors import ConflictError, ForbiddenError, NotFoundError

from ..engine.clock import advance_during

on_sqlite = pytest.mark.parametrize("store", ["sqlite"], indirect=True)


class Bank:
    def __init__(self):
        self.is_down = True
        self.keys = []

    def charge(self, task):
        self.keys.append(task.key)
        if self.is_down:
            raise ConnectionError("The bank is down")
        return "paid"


@pytest.fixture
def bank():
    return Bank()


def test_it_goes_on_down_the_tree_with_the_same_keys_and_decisions(serve, gates, bank):
    async def front(task):
        await task.approval("Pay?")
        await task.say("Paying: ")
        calls = [task.call("back", "pay", say=True), task.call("back", "wait")]
        await asyncio.gather(*calls)

    async def back(task):
        await task.step("before", gates.note, f"before {task.text}")
        if task.text == "wait":
            await task.step("hold", gates.hold, "hold")
            return "waited"
        return await task.step("charge", bank.charge, task)

    # The two calls share a conversation, so the second waits until the first has ended.
    mesh = serve(front, back)
    task_id = mesh.ask("go").task_id
    mesh.reply(task_id, "approve", token=mesh.token("boss", "approver"))
    assert "The bank is down" in mesh.wait(task_id).error.message
    assert mesh.retry(task_id).state == "failed"

    bank.is_down = False
    gates.open()
    result = mesh.retry(task_id)

    assert (result.task_id, result.text, result.error) == (task_id, "Paying: paid", None)
    assert [decision.by for decision in result.decisions] == ["boss"]
    assert (len(bank.keys), len(set(bank.keys)), gates.counts["before pay"]) == (3, 1, 1)
    assert [hop.state for hop in result.hop.walk()] == ["completed"] * 3


def test_a_childs_approval_is_not_asked_again(harness, store, bank):
    async def teller(task):
        await task.approval("Pay?")
        return await task.step("charge", bank.charge, task)

    mesh = harness("hr-gateway", Service("teller", description="Pays", handler=teller), env=store())
    task_id = mesh.ask("pay", agent="teller").task_id
    mesh.reply(task_id, "approve", token=mesh.token("boss", "approver"))
    assert mesh.wait(task_id).state == "failed"
    bank.is_down = False

    assert mesh.retry(task_id).text == "paid"
    assert len(mesh.get(task_id).decisions) == 1


def test_a_task_that_stopped_on_an_upgrade_goes_on_once_the_code_is_rolled_back(serve, gates):
    def version(wording):
        async def front(task):
            await task.step("before", gates.note, "before")
            asking = asyncio.ensure_future(task.call("back", wording))
            return (await asking).text

        return front

    async def back(task):
        await task.step("work", gates.hold, "work")
        return "done"

    def declared(wording):
        return Service("front", description="F", handler=version(wording), needs=["back"])

    mesh = serve(version("old"), back)
    task_id = mesh.submit("go")
    gates.reached(2)
    mesh.upgrade(declared("new"))
    assert "sennit retry" in mesh.wait(task_id).error.message

    mesh.upgrade(declared("old"))
    gates.open()

    assert (mesh.retry(task_id).text, gates.counts["before"]) == ("done", 1)


def test_it_gets_its_time_anew_and_a_repeated_key_is_one_retry(serve, gates, until):
    async def shop(task):
        await task.step("work", gates.hold, "work")
        return "done"

    mesh = serve(shop)
    task_id = mesh.submit("go", timeout_s=100)
    gates.reached(1)
    mesh.advance(101)
    assert "ran out of time" in mesh.wait(task_id).text

    headers = {"Accept": "text/plain", "Idempotency-Key": "once"}
    with mesh.http.stream("POST", f"/tasks/{task_id}/retry", headers=headers):
        gates.reached(2)
    mesh.advance(50)
    gates.open()

    assert mesh.http.post(f"/tasks/{task_id}/retry", headers=headers).text.strip() == "done"
    assert gates.counts["work"] == 2


@on_sqlite
@pytest.mark.parametrize("branch", [False, True])
def test_a_failure_that_the_task_got_over_is_not_tried_again(serve, gates, bank, branch):
    def card():
        gates.note("card")
        raise ConnectionError("The bank is down")

    async def shop(task):
        await asyncio.gather(task.step("card", card), return_exceptions=True)
        await task.step("invoice", gates.note, "invoice")
        for _ in range(2):
            with suppress(SennitError):
                return await task.step("charge", bank.charge, task)
            await task.sleep(0.01)
        raise SennitError("Gave up.")

    async def branching(task):
        return await asyncio.create_task(shop(task))

    mesh = serve(branching if branch else shop)
    task_id = mesh.ask("go").task_id
    bank.is_down = False

    assert mesh.retry(task_id).text == "paid"
    assert (gates.begun, bank.keys[0]) == (["card", "invoice"], bank.keys[2])


@on_sqlite
@pytest.mark.parametrize("shape", ["agent", "graph", "swarm", "step"])
def test_a_model_that_failed_is_asked_again_and_no_tool_is(serve, gates, bank, shape):
    @tool
    def look() -> str:
        """Look."""
        gates.note("look")
        return "seen"

    def script(request):
        if not request.tool_results:
            return Reply("", [ToolCall("look", {})])
        if bank.is_down:
            raise ValueError("No credit")
        return "All seen."

    async def shop(task):
        agent = Agent(name="one", model=task.model, tools=[look], callback_handler=None)
        if shape == "step":
            return await task.step("ask", lambda: str(agent("go")).strip())
        (builder := GraphBuilder().set_max_node_executions(1)).add_node(agent, "one")
        shapes = {"agent": lambda: agent, "graph": builder.build, "swarm": lambda: Swarm([agent])}
        await task.run(shapes[shape]())
        return None

    mesh = serve(shop, model=ScriptedModel(script))
    failed = mesh.ask("go")
    assert failed.state == "failed"
    bank.is_down = False

    assert (mesh.retry(failed.task_id).text, gates.begun) == ("All seen.", ["look"])


@on_sqlite
def test_what_cannot_be_retried_is_refused_with_the_reason(serve, until):
    begun, free = threading.Event(), threading.Event()

    async def shop(task):
        if task.text == "hang":
            await task.step("hang", lambda: begun.set() or free.wait())
        return "done"

    mesh = serve(shop)
    with pytest.raises(ConflictError, match="this one is completed"):
        mesh.retry(mesh.ask("go").task_id)
    task_id = mesh.submit("hang", timeout_s=100)
    begun.wait()
    mesh.advance(101)
    assert mesh.wait(task_id).hop.stopping
    with pytest.raises(NotFoundError):
        mesh.retry(task_id, token=mesh.token("eve"))
    with pytest.raises(ConflictError, match="has not stopped yet"):
        advance_during(mesh, lambda: mesh.retry(task_id), by=2)

    free.set()
    assert mesh.retry(task_id).text == "done"


@on_sqlite
def test_what_followed_the_failure_is_not_taken_for_what_follows_a_success(serve, gates, bank):
    async def front(task):
        try:
            await task.step("charge", bank.charge, task)
        except SennitError:
            await task.step("email", gates.note, "declined")
            await task.call("back", "declined")
            await task.ask("Pay by invoice?")
            await task.approval("Ship unpaid?")
            await task.sleep(0.01)
            raise
        await task.step("email", gates.note, "licence")
        return f"{(await task.call('back', 'licence')).text} to {await task.ask('Where to?')}"

    async def back(task):
        return f"sent {task.text}"

    mesh = serve(front, back)
    mesh.reply(task_id := mesh.ask("go").task_id, "no")
    mesh.reply(task_id, "deny", token=mesh.token("boss", "approver"))
    assert mesh.wait(task_id).state == "failed"
    # It fails again, and repeats nothing that it did about that.
    assert (mesh.retry(task_id).state, gates.begun) == ("failed", ["declined"])
    bank.is_down = False

    assert mesh.retry(task_id).request.text == "Where to?"
    assert mesh.reply(task_id, "Oslo").text == "sent licence to Oslo"
    assert gates.begun == ["declined", "licence"]


@on_sqlite
@pytest.mark.parametrize("way", ["fan-out", "time-out", "reworded"])
def test_the_step_that_failed_the_task_is_found_however_its_error_travelled(serve, bank, way):
    async def charge(task):
        while way == "time-out" and bank.is_down:
            await asyncio.sleep(0.01)
        return bank.charge(task)

    async def reword(task):
        try:
            return await task.step("charge", charge, task)
        except SennitError as error:
            raise SennitError("No payment.") from error

    async def shop(task):
        if way == "fan-out":
            steps = task.step("charge", charge, task), task.step("slow", asyncio.sleep, 0.1)
            paid, _ = await asyncio.gather(*steps, return_exceptions=True)
            if paid != "paid":
                raise SennitError("One item failed.")
            return paid
        try:
            async with asyncio.timeout(0.5 if way == "time-out" and bank.is_down else None):
                return await task.step("pay", reword, task)
        except (TimeoutError, SennitError):
            await task.step("alert", int)
            raise

    mesh = serve(shop)
    failed = mesh.ask("go")
    bank.is_down = False

    assert (failed.state, mesh.retry(failed.task_id).text) == ("failed", "paid")


@on_sqlite
def test_a_retry_needs_the_roles_that_the_task_runs_with(serve, bank):
    async def shop(task):
        return await task.step("charge", bank.charge, task)

    mesh = serve(shop, env={"SENNIT_AUTH": "token"})
    task_id = mesh.ask("go", token=(finance := mesh.token("ann", "finance"))).task_id
    bank.is_down = False

    with pytest.raises(ForbiddenError, match="finance"):
        mesh.retry(task_id, token=mesh.token("ann"))
    assert mesh.retry(task_id, token=finance).text == "paid"


@on_sqlite
def test_branches_and_agents_that_followed_the_failure_are_known_again_only_as_themselves(
    serve, gates, bank
):
    async def shop(task):
        async def tell(who):
            await task.sleep(0.01)
            await task.step("tell", gates.note, who)

        writer = Agent(name="writer", model=task.model, callback_handler=None)
        try:
            await task.step("charge", bank.charge, task)
        except SennitError:
            await task.run(writer, "declined", say=False)
            raise
        finally:
            await asyncio.gather(tell("a"), tell("b"))
        return str(await task.run(writer, "licence", say=False)).strip()

    mesh = serve(shop, model=ScriptedModel(lambda request: f"wrote {request.question}"))
    task_id = mesh.ask("go").task_id
    bank.is_down = False

    assert (mesh.retry(task_id).text, sorted(gates.begun)) == ("wrote licence", ["a", "b"])
