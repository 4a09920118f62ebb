"""The shapes with a Graph or a Swarm. Importing this adds them to the table of `shapes.py`."""

from strands import vended_tools
from strands.agent import AgentResult
from strands.multiagent import GraphBuilder, Swarm
from strands.multiagent.base import MultiAgentBase, MultiAgentResult, NodeResult, Status
from strands.telemetry.metrics import EventLoopMetrics

from .plans import SEEN, call, charge, hand_off, plan
from .shapes import Receipt, agent, cashier, in_a_tool, shape


def graph(nodes, *edges):
    builder = GraphBuilder()
    builder.set_max_node_executions(10)
    for name, node in nodes.items():
        builder.add_node(node, name)
    for edge in edges:
        builder.add_edge(*edge)
    return builder.build()


def fan_in(ledger, model):
    """The two branches are alike in all but the ids of their nodes."""
    nodes = {
        "left": cashier(ledger, model),
        "right": cashier(ledger, model),
        "join": agent(model, "join"),
    }
    return graph(nodes, ("left", "join"), ("right", "join"))


def swarm(ledger, model):
    return Swarm(
        [
            agent(model, "greeter", hand_off("cashier"), name="greeter"),
            cashier(ledger, model, "cashier", hand_off("packer"), name="cashier"),
            agent(model, "packer", name="packer"),
        ]
    )


class FunctionNode(MultiAgentBase):
    def __init__(self, function):
        super().__init__()
        self.function = function

    async def invoke_async(self, task, invocation_state=None, **kwargs):
        message = {"role": "assistant", "content": [{"text": self.function(task)}]}
        result = AgentResult("end_turn", message, EventLoopMetrics(), {})
        node = NodeResult(result=result, status=Status.COMPLETED)
        return MultiAgentResult(status=Status.COMPLETED, results={"function": node})


@shape
def graph_with_fan_in(ledger):
    return lambda model: fan_in(ledger, model)


@shape
def graph_with_two_final_nodes(ledger):
    def build(model):
        # The one that is added first ends last.
        nodes = {
            "start": agent(model, "start"),
            "slow": cashier(ledger, model),
            "quick": agent(model, "quick"),
        }
        return graph(nodes, ("start", "slow"), ("start", "quick"))

    return build


@shape
def graph_with_a_loop(ledger):
    def passed(state):
        return [node.node_id for node in state.execution_order].count("review") == 2

    def build(model):
        builder = GraphBuilder()
        builder.add_node(cashier(ledger, model), "draft")
        builder.add_node(agent(model, "review"), "review")
        builder.add_node(agent(model, "publish"), "publish")
        builder.add_edge("draft", "review")
        builder.add_edge("review", "draft", condition=lambda state: not passed(state))
        builder.add_edge("review", "publish", condition=passed)
        builder.set_entry_point("draft")
        builder.set_max_node_executions(10)
        return builder.build()

    return build


@shape
def graph_with_a_function_node(ledger):
    def file(task):
        text = task[-1]["text"].strip()
        ledger.record(f"file {text}")
        return f"Filed {text}"

    def build(model):
        nodes = {
            "pay": cashier(ledger, model),
            "file": FunctionNode(file),
            "report": agent(model, "report"),
        }
        return graph(nodes, ("pay", "file"), ("file", "report"))

    return build


@shape
def graph_with_structured_output(ledger):
    def build(model):
        clerk = agent(
            model, "clerk", call("Receipt", summary=SEEN), structured_output_model=Receipt
        )
        return graph({"pay": cashier(ledger, model), "receipt": clerk}, ("pay", "receipt"))

    return build


@shape
def graph_made_once(ledger):
    once = fan_in(ledger, ledger.new_model())
    return lambda model: once


@in_a_tool
def graph_in_a_tool(ledger, model, input):
    return fan_in(ledger, model)(input).results["join"]


@shape
def swarm_with_handoffs(ledger):
    return lambda model: swarm(ledger, model)


@shape
def swarm_in_a_graph(ledger):
    def build(model):
        nodes = {"shop": swarm(ledger, model), "report": agent(model, "report")}
        return graph(nodes, ("shop", "report"))

    return build


@shape
def vended_swarm(ledger):
    agents = [
        {"name": "greeter", "instructions": plan("greeter", hand_off("cashier"))},
        {"name": "cashier", "instructions": plan("cashier", charge("tea"))},
    ]
    turn = call("swarm", task=SEEN, agents=agents)
    return lambda model: agent(model, "boss", turn, tools=[vended_tools.swarm, ledger.charge])


@shape
def vended_graph(ledger):
    nodes = [
        {"name": "pay", "instructions": plan("cashier", charge("tea"))},
        {"name": "report", "instructions": plan("report")},
    ]
    turn = call("graph", task=SEEN, nodes=nodes, edges=[{"from_node": "pay", "to_node": "report"}])
    return lambda model: agent(model, "boss", turn, tools=[vended_tools.graph, ledger.charge])
