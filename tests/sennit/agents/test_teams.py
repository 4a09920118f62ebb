"""What a caller gets from a graph or a swarm, and from an agent that brings its own model."""

import asyncio
from datetime import UTC, datetime

import pytest
from pydantic import BaseModel
from strands import Agent, ToolContext, tool
from strands.agent import AgentResult
from strands.multiagent import GraphBuilder, Swarm
from strands.multiagent.base import MultiAgentBase, MultiAgentResult, NodeResult, Status

from sennit import SennitError, Service
from sennit.testing import Reply, ScriptedModel, ToolCall

from .plans import call, hand_off, plan


def agent(model, name, *turns, **options):
    return Agent(model=model, name=name, system_prompt=plan(name, *turns), **options)


def graph(nodes, *edges, most=10):
    builder = GraphBuilder().set_max_node_executions(most)
    for name, node in nodes.items():
        builder.add_node(node, name)
    for edge in edges:
        builder.add_edge(*edge)
    return builder.set_entry_point(next(iter(nodes))).build()


def pipeline(model):
    desk = Swarm([agent(model, "clerk", hand_off("boss")), agent(model, "boss")])
    return graph({"draft": agent(model, "draft"), "desk": desk}, ("draft", "desk"))


def test_each_nodes_progress_is_on_the_stream_once(serve, events):
    shop = serve(pipeline)
    shop.crash_at("after-step", "handoff_to_agent")

    result = shop.ask("Go")

    assert result.text.startswith("boss read") and "draft" not in result.text
    assert [event.text for event in events(shop, result.task_id) if event.type == "progress"] == [
        *("draft is working", "draft has finished", "desk is working"),
        *("desk / clerk is working", "desk / clerk has finished"),
        *("desk / boss is working", "desk / boss has finished", "desk has finished"),
    ]


def test_each_node_hears_the_conversation_so_far(serve, ledger):
    shop = serve(pipeline, model=(model := ledger.new_model()))
    first = shop.ask("Tea?", context_id="one")
    model.requests.clear()

    shop.ask("And cake?", context_id="one")

    assert len(model.requests) == 4
    for request in model.requests:
        assert [message.text for message in request.messages[:2]] == ["Tea?", first.text]
        assert "And cake?" in request.messages[2].text


class Score(BaseModel):
    points: int


def test_several_final_nodes_have_their_outputs_under_their_names(serve):
    def judge(points):
        model = ScriptedModel([Reply(tools=[ToolCall("Score", {"points": points})])])
        return Agent(model=model, structured_output_model=Score)

    def build(model):
        nodes = {"start": agent(model, "start"), "style": judge(3), "facts": judge(5)}
        return graph(nodes, ("start", "style"), ("start", "facts"))

    result = serve(build).ask("Go")

    assert result.data == {"style": {"points": 3}, "facts": {"points": 5}}
    assert result.text == '{"style":{"points":3},"facts":{"points":5}}'


def endless_graph(model):
    return graph({"a": agent(model, "a"), "b": agent(model, "b")}, ("a", "b"), ("b", "a"), most=3)


def endless_swarm(model):
    nodes = [agent(model, "a", hand_off("b")), agent(model, "b", hand_off("a"))]
    return Swarm(nodes, max_handoffs=3)


def slow():
    return Agent(model=ScriptedModel([Reply("Late", first_token_s=60)]))


def refused():
    return Agent(model=ScriptedModel(lambda _: Reply(status=401)), name="a")


@pytest.mark.parametrize(
    ("build", "cause"),
    [
        (endless_graph, "Max node executions reached: 3"),
        (endless_swarm, "Max handoffs reached: 3"),
        (lambda: Swarm([slow()], node_timeout=0.05), "node_timeout=0.05"),
        (lambda: graph({"a": refused()}), "refused the key"),
        (lambda: Swarm([refused()]), "refused the key"),
        (lambda: graph({"team": Swarm([refused()])}), "refused the key"),
    ],
)
def test_a_team_that_does_not_finish_fails_the_task_with_the_cause(serve, build, cause):
    result = serve(build).ask("Go")

    assert result.state == "failed" and cause in result.error.message


class Checker(MultiAgentBase):
    """Passes a draft at its second visit, and notes each visit in a list that outlives the task."""

    count = 0

    def __init__(self, visits):
        super().__init__()
        self.seen, self.visits = [], visits

    async def invoke_async(self, task, invocation_state=None, **_):
        self.count += 1
        self.seen.append(self.count)
        self.visits.append(sum(self.seen))
        message = {"role": "assistant", "content": [{"text": f"Visit {self.count}"}]}
        result = AgentResult("end_turn", message, None, {"passed": self.count == 2})
        return MultiAgentResult(Status.COMPLETED, {"check": NodeResult(result)})


@pytest.mark.parametrize("shared", [False, True])
def test_a_node_of_ones_own_keeps_its_count_through_a_kill_and_for_one_task(serve, ledger, shared):
    def again(state):
        return not state.results["check"].get_agent_results()[0].state["passed"]

    def build():
        nodes = {"draft": agent(ledger.new_model(), "draft"), "check": Checker(visits)}
        return graph(nodes, ("draft", "check"), ("check", "draft", again))

    visits = []
    shop = serve(build() if shared else build)
    for _ in range(2):
        shop.crash_at("after-step", "check")
        assert shop.ask("Go").text == "Visit 2"

    assert visits == [1, 3, 1, 3] and ledger.model_calls().total() == 4


@pytest.mark.parametrize("team", [lambda node: graph({"a": node}), lambda node: Swarm([node])])
def test_a_nodes_interrupt_is_a_question(serve, ledger, team):
    @tool(context=True)
    def confirm(tool_context: ToolContext) -> str:
        """Ask the customer."""
        return tool_context.interrupt("size", reason="Which size?")

    model = ledger.new_model()
    shop = serve(lambda: team(agent(model, "till", call("confirm"), tools=[confirm])))
    waiting = shop.ask("Go")
    shop.crash_at("before-end")

    assert waiting.request.text == "Which size?"
    assert shop.reply(waiting.task_id, "large").state == "completed"
    assert [request.tool_results for request in model.requests] == [[], ["large"]]


class Node(MultiAgentBase):
    def __init__(self, work):
        super().__init__()
        self.work = work

    async def invoke_async(self, task, invocation_state=None, **_):
        await self.work()
        return MultiAgentResult(Status.COMPLETED)


def handling(handle):
    return Service("shop", description="Sells", handler=handle)


def test_a_node_with_steps_of_its_own_runs_again_as_a_handler_does(harness, ledger):
    async def handle(task):
        async def price():
            found["price"] = await task.step("price", lambda: ledger.record("priced") or 7)

        await graph({"price": Node(price)}).invoke_async("Go", found := {})
        return f"{await task.ask('Sure?')} at {found['price']}"

    shop = harness(handling(handle))

    assert shop.reply(shop.ask("Go").task_id, "Yes").text == "Yes at 7"
    assert ledger.effects() == {"priced": 1}


def test_a_nodes_error_keeps_its_class_on_a_replay(harness):
    async def fail():
        raise KeyError("stock")

    async def handle(task):
        try:
            await graph({"count": Node(fail)}).invoke_async("Go")
        except KeyError:
            return await task.ask("None left. Wait?")

    shop = harness(handling(handle))

    assert shop.reply(shop.ask("Go").task_id, "Yes").text == "Yes"


@pytest.mark.parametrize(
    ("change", "state"),
    [
        (
            lambda pay: graph({"pay": pay, "new": Node(asyncio.Lock().acquire)}, ("pay", "new")),
            "completed",
        ),
        (lambda pay: graph({"settle": pay}), "failed"),
        (lambda pay: graph({"outer": graph({"pay": pay})}), "failed"),
    ],
)
def test_a_changed_graph_resumes_or_stops_and_repeats_no_node(harness, ledger, change, state):
    async def pay():
        ledger.record("paid")

    def service(build):
        async def handle(task):
            await task.run(build(Node(pay)), f"Pay at {datetime.now(UTC)}", say=False)
            return await task.ask("Sure?")

        return handling(handle)

    shop = harness(service(lambda node: graph({"pay": node})))
    waiting = shop.ask("Go")
    shop.upgrade(service(change))

    assert shop.reply(waiting.task_id, "Yes").state == state and ledger.effects() == {"paid": 1}


def test_a_graph_takes_the_same_edge_on_a_replay_if_that_depends_on_who_was_first(serve, ledger):
    def build(model):
        builder = GraphBuilder().set_max_node_executions(5)
        for name, delay_s in ("slow", 0.2), ("quick", 0):
            racer = Agent(model=ScriptedModel([Reply(name, first_token_s=delay_s)]))
            payer = agent(model, "payer", call("charge", item=name), tools=[ledger.charge])
            builder.add_edge(
                builder.add_node(racer, name),
                builder.add_node(payer, f"pay {name}"),
                lambda state, name=name: state.execution_order[0].node_id == name,
            )
        return builder.build()

    shop = serve(build)
    shop.crash_at("after-step", "charge")

    assert shop.ask("Go").state == "completed" and ledger.effects() == {"charge quick": 1}


def test_a_handler_gets_a_graphs_result(harness, ledger):
    async def handle(task):
        result = await task.run(pipeline(task.model), "Plan it", say=False)
        return ", ".join(result.results)

    shop = harness(Service("shop", description="Sells", handler=handle), model=ledger.new_model())

    assert shop.ask("Go").text == "draft, desk"


def test_a_builder_in_place_of_its_graph_fails_the_start(serve):
    with pytest.raises(SennitError, match=r"\.build\(\)"):
        serve(lambda: GraphBuilder())


def test_an_agent_with_its_own_model_needs_no_provider(harness):
    def build(model):
        return Agent(model=ScriptedModel(["My own."]))

    assert harness(Service.from_agent(build, name="a", description="A")).ask("Go").text == "My own."


def test_an_inner_agent_that_needs_the_missing_model_fails_the_task_and_says_so(harness):
    def build(model):
        @tool
        def delegate() -> str:
            """Hand it on."""
            return str(Agent(model=model)("Well?"))

        own = ScriptedModel([Reply(tools=[ToolCall("delegate")]), "I made it up."])
        return Agent(model=own, tools=[delegate])

    result = harness(Service.from_agent(build, name="a", description="A")).ask("Go")

    assert "DEFAULT_PROVIDER" in result.error.message
