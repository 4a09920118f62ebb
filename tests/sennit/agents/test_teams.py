"""What a caller gets from a graph or a swarm, and from an agent that brings its own model."""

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


def refused():
    return Agent(model=ScriptedModel(lambda _: Reply(status=401)), name="a")


@pytest.mark.parametrize(
    ("build", "cause"),
    [
        (endless_graph, "Max node executions reached: 3"),
        (endless_swarm, "Max handoffs reached: 3"),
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

    def __init__(self, visits):
        super().__init__()
        self.count, self.visits = 0, visits

    async def invoke_async(self, task, invocation_state=None, **_):
        self.count += 1
        self.visits.append(self.count)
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

    assert visits == [1, 2, 1, 2] and ledger.model_calls().total() == 4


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
