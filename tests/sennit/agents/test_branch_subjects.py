"""Inner agents with one prompt are told apart by what their tools are given."""

import asyncio
import uuid
from dataclasses import dataclass
from datetime import UTC, datetime

import pytest
from pydantic import BaseModel
from strands import Agent, ToolContext, tool
from strands.hooks import BeforeToolCallEvent
from strands.multiagent import GraphBuilder

from sennit import Service
from sennit.testing import Reply, ScriptedModel, ToolCall

from ..engine.clock import advance_to_end
from .test_replays import lead


@dataclass
class Order:
    id: str
    status: str = "open"


def clerk(paid, find, note="", **options):
    @tool(context=True)
    def pay(note: str, tool_context: ToolContext) -> str:
        """Pay the order."""
        paid.append(find(tool_context))
        return paid[-1]

    call = Reply(tools=[ToolCall("pay", {"note": note})])
    model = ScriptedModel(lambda request: "".join(request.tool_results) or call)
    return Agent(model=model, tools=[pay], **options)


def as_text(paid, order):
    agent = clerk(paid, lambda context: context.invocation_state["order"])
    return agent.invoke_async("Pay", invocation_state={"order": order})


def as_record(paid, order):
    agent = clerk(paid, lambda context: context.invocation_state["order"].id)
    return agent.invoke_async("Pay", invocation_state={"order": Order(order)})


def in_state(paid, order):
    agent = clerk(paid, lambda context: context.agent.state.get("id"), state={"id": order})
    return agent.invoke_async("Pay")


def in_history(paid, order):
    history = [{"role": role, "content": [{"text": order}]} for role in ("user", "assistant")]
    return clerk(paid, lambda _: order, order, messages=history).invoke_async("Pay")


async def to_a_graph(paid, order):
    builder = GraphBuilder().set_max_node_executions(1)
    builder.add_node(clerk(paid, lambda context: context.invocation_state["order"]), "clerk")
    return (await builder.build().invoke_async("Pay", {"order": order})).results["clerk"].result


each_way = pytest.mark.parametrize("way", [as_text, as_record, in_state, in_history, to_a_graph])


def run(serve, work, *crash):
    shop = serve(lead(work))
    shop.crash_at(*crash)
    return advance_to_end(shop, shop.submit("Go"))


@each_way
def test_those_that_begin_in_another_order_each_get_their_own_results(serve, way):
    paid, orders, got = [], ["ann", "bob"], {}

    async def work(tool_context: ToolContext):
        orders.reverse()
        answers = await asyncio.gather(*(way(paid, order) for order in orders))
        got.update(zip(orders, map(str.strip, map(str, answers)), strict=True))

    assert run(serve, work, "before-save", "work").state == "completed"
    assert (got, sorted(paid)) == ({"ann": "ann", "bob": "bob"}, ["ann", "bob"])


@each_way
def test_the_next_order_is_never_taken_for_the_one_that_was_paid(serve, way):
    paid = []

    async def work(tool_context: ToolContext):
        for order in "ann", "bob":
            if order not in paid:
                await way(paid, order)

    assert "task.step" in run(serve, work, "after-step", "pay").error.message
    assert paid == ["ann"]


def test_counts_statuses_secrets_made_up_ids_and_idle_talk_may_differ_on_a_replay(serve):
    paid, stock = [], {"tea": 9}

    async def work(tool_context: ToolContext):
        stock["tea"] -= 1
        new = str(uuid.uuid4())
        given = dict.fromkeys(("job_id", "token", "workdir", "status"), new)
        given |= {"stock": stock, "left": stock["tea"], "meta": {"trace_id": new}}
        talk = [{"role": role, "content": [{"text": new}]} for role in ("user", "assistant")]
        await clerk(paid, lambda _: "tea", messages=talk).invoke_async(
            "Pay", invocation_state=given
        )

    assert (run(serve, work, "after-step", "pay").state, paid) == ("completed", ["tea"])


def test_a_state_that_is_passed_on_may_hold_what_the_inner_agent_changed(serve):
    paid = []

    def mark(context):
        context.invocation_state["stage"] = "paid"
        return "tea"

    async def work(tool_context: ToolContext):
        tool_context.invocation_state.setdefault("stage", "open")
        await clerk(paid, mark).invoke_async("Pay", invocation_state=tool_context.invocation_state)

    assert (run(serve, work, "after-step", "pay").state, paid) == ("completed", ["tea"])


def test_an_agent_is_found_again_without_what_it_heard_in_a_finished_step(harness):
    @tool
    def pay(order: str) -> None:
        """Pay the order."""
        paid.append(order)

    def script(request):
        call = ToolCall("pay", {"order": request.messages[0].text})
        return Reply(tools=[call]) if request.messages[-1].text == "Pay it" else "Done"

    async def handle(task):
        agent = Agent(model=ScriptedModel(script), tools=[pay])
        await task.step("brief", lambda: str(agent("A-1")))
        return str(await agent.invoke_async("Pay it"))

    paid, shop = [], harness(Service("shop", description="Sells", handler=handle))
    shop.crash_at("after-step", "pay")

    assert (shop.ask("Go").state, paid) == ("completed", ["A-1"])


def test_a_date_that_was_today_and_an_id_that_the_caller_has_since_noted_are_the_same(
    serve, monkeypatch
):
    paid, given = [], {"placed": str(datetime.now(UTC).date()), "order_id": "7"}

    async def work(tool_context: ToolContext):
        def note(_):
            tool_context.agent.state.set("order_id", "7")
            # From here on, that date is no longer the present one.
            monkeypatch.setattr("sennit.agents.branch_input._DATES", ())
            return "7"

        await clerk(paid, note, state=given).invoke_async("Pay")

    assert (run(serve, work, "after-step", "pay").state, paid) == ("completed", ["7"])


class Verdict(BaseModel):
    says: str


async def judge(question, says):
    """Its verdict has only words that every such prompt has."""
    reply = Reply(tools=[ToolCall("Verdict", {"says": says})], first_token_s=0.05)
    agent = Agent(ScriptedModel([reply]), structured_output_model=Verdict)
    asked = f"Say allow or refuse. {question} {uuid.uuid4()}"
    return (await agent.invoke_async(asked)).structured_output.says


def test_reworded_branches_that_ran_side_by_side_each_find_the_closest(serve):
    verdicts, got = [("tea", "allow"), ("gold", "refuse")], {}

    async def work(tool_context: ToolContext):
        verdicts.reverse()
        said = await asyncio.gather(*(judge(*verdict) for verdict in verdicts))
        got.update(zip(dict(verdicts), said, strict=True))

    assert run(serve, work, "before-save", "work").state == "completed"
    assert got == dict(verdicts)


def test_a_hooks_agent_replays_its_verdict_on_the_call_that_it_was_asked_about(serve):
    async def guard(event: BeforeToolCallEvent):
        item = event.tool_use["input"]["item"]
        await asyncio.sleep(0.02 * ((item == "tea") == bool(got)))
        got[item] = await judge("This call?", {"tea": "allow", "gold": "refuse"}[item])

    got, buy = {}, tool(name="buy", description="Buys")(lambda item: "Bought")
    calls = Reply(tools=[ToolCall("buy", {"item": item}) for item in ("tea", "gold")])
    shop = serve(Agent(ScriptedModel([calls, "Done"]), tools=[buy], hooks=[guard]))
    shop.crash_at("before-end")

    assert advance_to_end(shop, shop.submit("Go")).state == "completed"
    assert got == {"tea": "allow", "gold": "refuse"}
