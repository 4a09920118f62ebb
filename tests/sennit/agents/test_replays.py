"""Code that runs again finds its branches, takes the same way, and harms no other task."""

import asyncio
import time
import uuid
from datetime import datetime

import pytest
from strands import Agent, ToolContext, tool
from strands.memory import InvocationTrigger, MemoryManager

from sennit import Approve, Service, current_task
from sennit.testing import Reply, ScriptedModel, ToolCall

from ..engine.clock import advance_to_end
from .plans import call, charge, plan


def lead(work, *tools):
    """An agent that calls `work` once."""
    prompt, tools = plan("lead", call("work")), [tool(name="work", context=True)(work), *tools]
    return lambda model: Agent(model=model, system_prompt=prompt, tools=tools)


def by_an_agent(ledger, _, item, more=""):
    def script(request):
        asked = ToolCall("charge", {"item": request.question.partition(" | ")[0]})
        return "Done" if request.tool_results else Reply(tools=[asked])

    Agent(model=ScriptedModel(script), tools=[ledger.charge])(f"{item} | {more}")


def directly(_, agent, item, more=""):
    agent.tool.charge(item=f"{item} {more}".strip(), record_direct_tool_call=False)


def killed_after_a_charge(serve, ledger, work):
    shop = serve(lead(work, ledger.charge))
    shop.crash_at("after-step", "charge")
    return advance_to_end(shop, shop.submit("Go"))


def items(ledger):
    return [what.split()[1] for what in ledger.charges().elements()]


@pytest.mark.parametrize(
    ("way", "changing"),
    [
        (by_an_agent, datetime.now),
        (by_an_agent, uuid.uuid4),
        (directly, datetime.now),
        (directly, time.time),
    ],
)
def test_the_same_job_in_other_words_is_not_done_again(serve, ledger, way, changing):
    def work(tool_context: ToolContext):
        for item in "tea", "cake":
            way(ledger, tool_context.agent, item, str(changing()))

    assert killed_after_a_charge(serve, ledger, work).state == "completed"
    assert items(ledger) == ["tea", "cake"]


@pytest.mark.parametrize("way", [by_an_agent, directly])
def test_a_loop_that_skips_what_is_done_does_the_rest(serve, ledger, way):
    def work(tool_context: ToolContext):
        for item in "A-1", "A-2", "A-3":
            if item not in items(ledger):
                way(ledger, tool_context.agent, item)

    assert killed_after_a_charge(serve, ledger, work).state == "completed"
    assert items(ledger) == ["A-1", "A-2", "A-3"]


@pytest.mark.parametrize("way", [by_an_agent, directly])
def test_such_a_loop_goes_through_an_approval_for_each(serve, ledger, way):
    def work(tool_context: ToolContext):
        for item in "A-1", "A-2", "A-3":
            if item not in items(ledger):
                way(ledger, tool_context.agent, f"{item} for 50")

    shop = serve(lead(work, ledger.charge), approve=["charge"])
    result = shop.ask("Go")
    while result.request:
        result = shop.reply(result.task_id, "approve", token=shop.token("boss", "approver"))
        result = shop.wait(result.task_id)

    assert (result.state, len(result.decisions)) == ("completed", 3)
    assert items(ledger) == ["A-1", "A-2", "A-3"]


def test_a_call_that_may_or_may_not_be_a_stored_one_stops_the_task(serve, ledger):
    def work(tool_context: ToolContext):
        directly(ledger, tool_context.agent, "tea", str(uuid.uuid4()))

    assert "task.step" in killed_after_a_charge(serve, ledger, work).error.message
    assert items(ledger) == ["tea"]


def seller(ledger, item, first_token_s=0):
    def script(request):
        sale = Reply(tools=[ToolCall("charge", {"item": item})], first_token_s=first_token_s)
        return item if request.tool_results else sale

    return Agent(model=ScriptedModel(script), name=item, tools=[ledger.charge])


def test_an_agent_that_timed_out_does_not_act_on_a_replay(serve, ledger):
    delays = iter([60, 0])

    async def work(tool_context: ToolContext):
        try:
            await asyncio.wait_for(seller(ledger, "first", next(delays)).invoke_async("Go"), 0.2)
        except TimeoutError:
            await seller(ledger, "spare").invoke_async("Go")

    assert killed_after_a_charge(serve, ledger, work).state == "completed"
    assert items(ledger) == ["spare"]


def test_branches_end_on_a_replay_in_the_order_in_which_they_did(serve, ledger):
    async def work(tool_context: ToolContext):
        slow, quick = (ScriptedModel([Reply(name, first_token_s=s)]) for name, s in speeds)
        racers = [
            Agent(model, name=str(n)).invoke_async("Go") for n, model in enumerate((slow, quick))
        ]
        racing = map(asyncio.create_task, racers)
        winners.append([str(await each).strip() for each in asyncio.as_completed([*racing])])
        await seller(ledger, winners[-1][0]).invoke_async("Go")

    speeds, winners = [("slow", 0.2), ("quick", 0)], []

    assert killed_after_a_charge(serve, ledger, work).state == "completed"
    assert winners == [["quick", "slow"]] * 2 and items(ledger) == ["quick"]


def test_a_replay_restores_the_tasks_own_variables_and_leaves_shared_ones(harness, ledger):
    stock, outbox = {"tea": 10}, []

    @tool(context=True)
    def take(tool_context: ToolContext) -> str:
        """Take one from stock."""
        state = tool_context.invocation_state
        state["stock"]["tea"] -= 1
        state["outbox"].append("mail")
        state["own"].append("taken")
        current_task().data["taken"] = 1
        return "Taken"

    async def handle(task):
        state = {"stock": stock, "outbox": outbox, "own": []}
        prompt, tools = plan("lead", call("take"), charge("tea")), [take, ledger.charge]
        agent = Agent(model=task.model, system_prompt=prompt, tools=tools)
        await task.run(agent, approve=["charge"], invocation_state=state)
        task.data["own"] = state["own"]

    shop = harness(Service("shop", description="Sells", handler=handle), model=ledger.new_model())
    first, _ = shop.ask("Go"), shop.ask("Go")
    outbox.clear()
    shop.reply(first.task_id, "approve", token=shop.token("boss", "approver"))

    assert shop.wait(first.task_id).data == {"taken": 1, "own": ["taken"]}
    assert (stock, outbox) == ({"tea": 8}, [])


def test_two_shared_agents_that_look_alike_each_keep_their_own_history(serve, ledger):
    echo = ScriptedModel(lambda request: "+".join(m.text for m in request.messages[::2]))
    twins = {"a": Agent(model=echo), "b": Agent(model=echo)}

    @tool
    def ask(who: str) -> str:
        """Ask one of them."""
        return str(twins[who](who)).strip()

    turns = call("ask", who="a"), call("ask", who="b"), charge("tea"), call("ask", who="a")
    model, tools = ledger.new_model(), [ask, ledger.charge]
    shop = serve(lambda: Agent(model=model, system_prompt=plan("lead", *turns), tools=tools))
    shop.crash_at("after-step", "charge")
    shop.ask("Go")

    assert model.requests[-1].tool_results[-1] == "a+a"


def test_a_tool_that_a_tool_added_is_there_after_a_reply_and_for_that_task_alone(serve, ledger):
    def adding(added):
        @tool(context=True)
        def enable(tool_context: ToolContext) -> str:
            """Turn charging on."""
            tool_context.agent.tool_registry.process_tools([added])
            return "On"

        return enable

    model, prompt = ledger.new_model(), plan("lead", call("enable"), charge("tea"))
    shared = Agent(model=model, system_prompt=prompt, tools=[adding(ledger.charge)])
    shop = serve(shared, approve=[Approve("charge")])
    waiting = shop.ask("Go")
    shop.reply(waiting.task_id, "approve", token=shop.token("boss", "approver"))

    assert shop.wait(waiting.task_id).state == "completed" and ledger.charges().total() == 1
    assert shared.tool_names == ["enable"]


def test_a_memory_store_gets_each_callers_messages_once_and_apart(serve):
    class Store:
        name, description, max_search_results, writable = "notes", "Notes", 3, True

        def __init__(self):
            self.extraction, self.saved = {"trigger": InvocationTrigger()}, []

        async def search(self, query, options=None):
            return []

        async def add_messages(self, messages, context=None):
            await asyncio.sleep(0.05)
            self.saved.append([message["content"][0]["text"] for message in messages])

    model = ScriptedModel(lambda _: Reply("Noted", first_token_s=0.05))
    shop = serve(Agent(model=model, memory_manager=MemoryManager(stores=[store := Store()])))
    shop.crash_at("before-end")
    shop.ask("Tea")
    for task_id in shop.submit("Cake"), shop.submit("Milk"):
        shop.wait(task_id)

    assert sorted(store.saved) == [[item, "Noted"] for item in ("Cake", "Milk", "Tea")]


def test_branches_that_begin_in_another_order_each_find_their_own_steps(serve, ledger):
    runs = []

    def build(model):
        async def sell(item, delay_s):
            await asyncio.sleep(delay_s)
            agent = Agent(model=model, system_prompt=plan("c", charge("")), tools=[ledger.charge])
            return f"{item}: {await agent.invoke_async(item)}"

        @tool
        async def delegate() -> str:
            """Sell both."""
            runs.append(first := not runs)
            delays = (60, 0) if first else (0, 0.1)
            answers[:] = await asyncio.gather(*map(sell, ("tea", "cake"), delays))
            return "Sold"

        return Agent(model=model, system_prompt=plan("lead", call("delegate")), tools=[delegate])

    answers, shop = [], serve(build)
    shop.crash_at("after-step", "charge")
    shop.ask("Go")
    resumed = [*answers]
    shop.ask("Go")

    assert resumed == answers and set(ledger.charges().values()) == {2}


def test_a_replayed_change_to_the_messages_does_not_double_the_conversation(serve, ledger):
    @tool(context=True)
    def remind(tool_context: ToolContext) -> str:
        """Put a reminder before the last message."""
        tool_context.agent.messages.insert(-1, {"role": "user", "content": [{"text": "Be brief"}]})
        return "Noted"

    model, prompt = ledger.new_model(), plan("lead", call("remind"))
    shop = serve(lambda: Agent(model=model, system_prompt=prompt, tools=[remind]))
    for question in "One", "Two", "Three":
        shop.crash_at("before-end")
        shop.ask(question, context_id="one")

    asked = [message.text for message in model.requests[-1].messages if message.role == "user"]
    assert asked == ["One", "Be brief", "Two", "Be brief", "Three", "Be brief"]


def test_a_message_that_a_tool_edits_in_place_stays_edited_and_is_remembered_once(serve, ledger):
    @tool(context=True)
    def forget(tool_context: ToolContext) -> str:
        """Blank out the first message."""
        tool_context.agent.messages[0]["content"][0]["text"] += " (withdrawn)"
        return "Forgotten"

    model, prompt = ledger.new_model(), plan("lead", call("forget"))
    shop = serve(lambda: Agent(model=model, system_prompt=prompt, tools=[forget]))
    for question in "One", "Two", "Three":
        shop.crash_at("after-step", "forget")
        shop.ask(question, context_id="one")

    asked = [message.text for message in model.requests[-1].messages if message.role == "user"]
    assert asked == ["One (withdrawn) (withdrawn)", "Two", "Three"]


def test_an_id_that_a_call_spells_otherwise_still_tells_two_jobs_apart(serve, ledger):
    def script(request):
        asked = ToolCall("charge", {"item": f"INV-{request.question.split()[0]} by card"})
        return "Done" if request.tool_results else Reply(tools=[asked])

    def work(tool_context: ToolContext):
        for number in "1001", "1002":
            if f"INV-{number}" not in items(ledger):
                Agent(model=ScriptedModel(script), tools=[ledger.charge])(f"{number} by card")

    assert "task.step" in killed_after_a_charge(serve, ledger, work).error.message
    assert items(ledger) == ["INV-1001"]


def test_a_tool_may_replace_a_variable_that_other_code_holds(serve, ledger):
    @tool(context=True)
    def switch(tool_context: ToolContext) -> None:
        """Use the other account."""
        tool_context.invocation_state["account"] = {"id": "business"}

    def work(tool_context: ToolContext):
        given, prompt = {"account": account}, plan("clerk", call("switch"), charge("tea"))
        agent = Agent(ledger.new_model(), system_prompt=prompt, tools=[switch, ledger.charge])
        agent("Go", invocation_state=given)
        ended_with.append(given["account"])

    account, ended_with = {"id": "personal"}, []

    assert killed_after_a_charge(serve, ledger, work).state == "completed"
    assert (ended_with, account) == ([{"id": "business"}], {"id": "personal"})
