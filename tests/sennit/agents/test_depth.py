"""The budget, a cancel and a replay reach an agent wherever code has put it."""

import asyncio
import queue
import threading
import time
from concurrent.futures import ThreadPoolExecutor, as_completed

import pytest
from strands import Agent, ToolContext, tool

from sennit import Service, current_task
from sennit.engine import turn_loop
from sennit.testing import Reply, ScriptedModel, ToolCall

from ...waiting import until
from .plans import call, charge, plan

POOL = ThreadPoolExecutor(2)


def in_a_def_tool(work):
    return lambda: work()


def blocking_in_an_async_tool(work):
    async def run():
        return work()

    return run


def in_a_thread_that_async_code_joins(work):
    async def run():
        answers = []
        thread = threading.Thread(target=lambda: answers.append(work()))
        thread.start()
        thread.join()
        return answers[0]

    return run


def in_a_standing_pool(work):
    async def run():
        return next(as_completed([POOL.submit(work)])).result()

    return run


PLACES = [
    in_a_def_tool,
    blocking_in_an_async_tool,
    in_a_thread_that_async_code_joins,
    in_a_standing_pool,
]
each_place = pytest.mark.parametrize("place", PLACES)


def delegating(place, inner):
    """`inner` gets the model, and is called in that place."""

    def build(model):
        delegate = tool(name="delegate", description="Delegates")(place(lambda: str(inner(model))))
        return Agent(model=model, system_prompt=plan("lead", call("delegate")), tools=[delegate])

    return build


def cashier(ledger, *turns):
    def ask(model):
        prompt = plan("cashier", *turns)
        return Agent(model=model, system_prompt=prompt, tools=[ledger.charge])("Sell")

    return ask


@each_place
def test_the_budget_stops_an_inner_agent_and_every_call_is_reported(serve, ledger, place):
    shop = serve(delegating(place, cashier(ledger, *[charge("tea")] * 40)))

    result = shop.ask("Go", max_tokens=900)

    assert result.error.code == "budget"
    assert 1 < result.usage.model_calls == ledger.model_calls().total() < 10


@each_place
def test_a_cancel_stops_an_inner_agent_and_frees_its_thread(serve, ledger, place):
    ended = threading.Event()

    def inner(model):
        try:
            return Agent(model=model, system_prompt="slow", tools=[ledger.charge])("Sell")
        finally:
            ended.set()

    def script(request):
        if request.system == "slow":
            return Reply(tools=[ToolCall("charge", {"item": "tea"})], first_token_s=60)
        return Reply(tools=[ToolCall("delegate")])

    shop = serve(delegating(place, inner), model=(model := ScriptedModel(script)))
    task_id = shop.submit("Go")
    until(lambda: len(model.requests) == 2)

    assert shop.cancel(task_id).state == "canceled"
    assert ended.wait(10) and not ledger.effects() and not model.requests[1].finished
    until(lambda: not shop.get(task_id).hop.stopping)


@each_place
def test_an_inner_charge_waits_for_approval_and_outlives_a_kill(serve, ledger, place):
    shop = serve(delegating(place, cashier(ledger, charge("tea"))), approve=["charge"])
    waiting = shop.ask("Go")
    assert waiting.request.tool == "charge" and not ledger.effects()

    shop.crash_at("after-step", "charge")
    shop.reply(waiting.task_id, "approve", token=shop.token("boss", "approver"))

    assert shop.wait(waiting.task_id).state == "completed"
    assert (ledger.charges().total(), ledger.model_calls().total()) == (1, 4)


@pytest.mark.parametrize("provider", ["anthropic", "openai", "ollama", "bedrock"])
def test_each_providers_model_serves_an_agent_on_another_event_loop(serve, model_server, provider):
    def script(request):
        asks = request.tools and not request.tool_results
        return Reply(tools=[ToolCall("delegate")]) if asks else f"Got {request.tool_results}"

    model_server.script = script
    build = delegating(in_a_def_tool, lambda model: Agent(model=model)("Well?"))
    shop = serve(build, model=model_server, **model_server.env(provider))

    for _ in range(2):
        result = shop.ask("Go")
        assert "Got []" in result.text and (result.usage.model_calls, result.hop.retries) == (3, 0)


def test_a_wait_that_cannot_give_the_loop_back_is_refused(serve, ledger, monkeypatch):
    monkeypatch.setattr(turn_loop, "BLOCKED_S", 0.1)

    def through_a_queue(work):
        async def run():
            answers = queue.Queue()

            def answer():
                try:
                    answers.put(work())
                except asyncio.CancelledError:
                    answers.put("Stopped")

            threading.Thread(target=answer).start()
            return answers.get()

        return run

    result = serve(delegating(through_a_queue, cashier(ledger, charge("tea")))).ask("Go")

    assert "asyncio.to_thread" in result.error.message and not ledger.effects()


def test_a_handler_that_calls_strands_itself_is_covered(harness, ledger):
    async def handle(task):
        return str(cashier(ledger, charge("tea"), charge("cake"))(task.model))

    shop = harness(Service("shop", description="Sells", handler=handle), model=ledger.new_model())
    shop.crash_at("after-step", "charge", skip=1)
    result = shop.ask("Go")

    assert result.text.startswith("cashier read") and result.usage.model_calls == 3
    assert (ledger.charges().total(), ledger.model_calls().total()) == (2, 3)


def test_an_inner_agents_interrupt_is_a_question_through_two_replies(serve, ledger):
    @tool(context=True)
    def confirm(what: str, tool_context: ToolContext) -> str:
        """Ask the customer."""
        return tool_context.interrupt(what, reason=f"Is {what} right?")

    def build(model):
        turns = charge("tea"), call("confirm", what="size"), call("confirm", what="milk")
        tools = [confirm, ledger.charge]
        inner = Agent(model=model, name="till", system_prompt=plan("till", *turns), tools=tools)
        prompt = plan("lead", call("till", input="Sell"))
        return Agent(model=model, system_prompt=prompt, tools=[inner])

    shop = serve(build, model=(model := ledger.new_model()))
    first = shop.ask("Go")
    second = shop.reply(first.task_id, "large")
    result = shop.reply(first.task_id, "oat")

    assert [first.request.text, second.request.text] == ["Is size right?", "Is milk right?"]
    assert model.requests[-2].tool_results[1:] == ["large", "oat"]
    assert result.state == "completed" and ledger.charges().total() == 1


def test_an_agent_that_the_handler_left_running_stops_with_the_task(harness):
    model = ScriptedModel([Reply("Late.", first_token_s=60)])

    async def handle(task):
        strays.append(asyncio.create_task(Agent(model=model).invoke_async("Well?")))
        while not model.requests:
            await asyncio.sleep(0.01)
        return "Done."

    strays = []
    assert harness(Service("shop", description="Sells", handler=handle)).ask("Go").text == "Done."
    until(strays[0].cancelled)


def test_a_thread_of_a_task_knows_its_task_and_a_pools_thread_keeps_none(serve):
    def inner(_):
        time.sleep(0.01)
        return current_task().id

    model = ScriptedModel(lambda r: "".join(r.tool_results) or Reply(tools=[ToolCall("delegate")]))
    shop = serve(delegating(in_a_standing_pool, inner), model=model)

    assert all(result.text == result.task_id for result in (shop.ask("Go"), shop.ask("Go")))
    assert "only in a handler" in str(POOL.submit(current_task).exception())


def test_a_tool_that_is_called_within_itself_does_not_run_out_of_threads(serve, ledger):
    def researcher(model, *calls):
        @tool
        def research(deeper: bool) -> str:
            """Look into it."""
            return (
                str(researcher(model, call("research", deeper=False))("Go")) if deeper else "Found"
            )

        return Agent(model=model, system_prompt=plan("researcher", *calls), tools=[research])

    shop = serve(lambda m: researcher(m, call("research", deeper=True) * 3), SENNIT_MAX_THREADS="2")

    assert shop.ask("Go", timeout_s=10).hop.tool_calls == 6


def test_an_inner_agent_with_its_retries_off_fails_at_once(serve):
    busy = ScriptedModel(lambda _: Reply(status=429))
    shop = serve(delegating(in_a_def_tool, lambda _: Agent(busy, retry_strategy=None)("Well?")))

    assert shop.ask("Go").state == "completed" and len(busy.requests) == 1
