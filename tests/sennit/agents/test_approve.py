"""Which calls `approve=` holds, and which names it accepts."""

import pytest
from strands import Agent, tool
from strands.multiagent import Swarm
from strands.vended_tools import subagent
from strands_tools import http_request

from sennit import Approve, InputError, Service
from sennit.agents.tool_search import check_approve
from sennit.testing import Reply, ScriptedModel, ToolCall
from sennit.values.approve import read_approve
from sennit.values.errors import BrokenError

MODEL = ScriptedModel([])
RULES = [
    Approve("refund", when=lambda call: call["amount"] > 100),
    Approve("refund", when=lambda call: call["amount"] > 5000, role="finance"),
    Approve("refund", when=lambda call: call["abroad"] is True, role="legal"),
]


@tool
def refund(amount: float = 200, abroad: bool = False) -> str:
    """Pay back."""
    return f"Refunded {amount:g}"


def desk(serve, rules, arguments):
    def script(request):
        return "".join(request.tool_results) or Reply(tools=[ToolCall("refund", arguments)])

    return serve(lambda: Agent(model=ScriptedModel(script), tools=[refund]), approve=rules)


@pytest.mark.parametrize(
    ("arguments", "roles"),
    [
        ({"amount": 100}, []),
        ({"amount": "99"}, []),
        ({"amount": 100.01}, [None]),
        ({"amount": "150"}, [None]),
        ({}, [None]),
        ({"amount": 9000}, ["finance"]),
        ({"amount": 5, "abroad": "true"}, ["legal"]),
        ({"amount": 9000, "abroad": True}, ["finance", "legal"]),
    ],
)
def test_a_rule_sees_the_arguments_as_the_tool_will(serve, arguments, roles):
    shop, asked = desk(serve, RULES, arguments), []
    result = shop.ask("Go")
    while request := result.request:
        asked.append(request.role)
        approver = shop.token("boss", "approver", request.role or "staff")
        shop.reply(result.task_id, "approve", token=approver)
        result = shop.wait(result.task_id)

    assert asked == roles and result.text.startswith("Refunded")


def test_a_rule_that_raises_holds_the_call(serve):
    shop = desk(serve, [Approve("refund", when=lambda call: call["amuont"] > 100)], {"amount": 1})

    assert shop.ask("Go").request.tool == "refund"
    assert "KeyError" in shop.log("shop")


def test_the_rules_of_a_run_hold_for_a_run_within_it(harness):
    async def handle(task):
        @tool
        async def delegate() -> str:
            """Hand it on."""
            inner = ScriptedModel([Reply(tools=[ToolCall("refund")])])
            return str(await task.run(Agent(model=inner, tools=[refund]), "Pay", say=False))

        lead = ScriptedModel([Reply(tools=[ToolCall("delegate")])])
        await task.run(Agent(model=lead, tools=[delegate]), approve=["refund"])

    shop = harness(Service("shop", description="Sells", handler=handle))

    assert shop.ask("Go").request.tool == "refund"


@tool
def look_up(order: str) -> str:
    """Find an order."""
    return order.upper()


def make_clerk():
    return Agent(model=MODEL, tools=[refund, http_request])


@tool
def ask_clerk(question: str) -> str:
    """Ask the clerk."""
    return str(make_clerk()(question))


@tool
def improvise(question: str) -> str:
    """Ask an agent with a tool of its own."""

    @tool
    def wire_money() -> str:
        """Pay."""

    return str(Agent(model=MODEL, tools=[wire_money])(question))


def lead(*tools):
    return Agent(model=MODEL, tools=[*tools])


@pytest.mark.parametrize(
    ("root", "name"),
    [
        (lead(ask_clerk), "refund"),
        (lead(ask_clerk), "http_request"),
        (lead(improvise), "wire_money"),
        (lead(ask_clerk), "listed_by_a_server_later"),
        (Swarm([lead(look_up)]), "handoff_to_agent"),
        (lead(refund), Approve("refunds", check_name=False)),
    ],
)
def test_a_name_that_an_inner_agent_has_or_may_have_is_accepted(root, name):
    assert check_approve(root, read_approve([name])) is None


@pytest.mark.parametrize(
    ("root", "name"),
    [
        (lead(look_up, refund), "pay_back"),
        (lead(subagent, refund), "pay_back"),
        (lead(ask_clerk), "refnud"),
        (lead(improvise), "wire_mony"),
        (Swarm([lead(refund)]), Approve("Refund", role="finance")),
    ],
)
def test_a_misspelt_name_is_refused(root, name):
    with pytest.raises(BrokenError, match="approve= names"):
        check_approve(root, read_approve([name]))


@pytest.mark.parametrize(
    "declare",
    [
        lambda: Approve(refund),
        lambda: Approve("refund", when=100),
        lambda: Approve("refund", role=" "),
        lambda: read_approve({"refund": lambda call: True}),
    ],
)
def test_a_rule_that_could_not_work_is_refused_as_it_is_declared(declare):
    with pytest.raises(InputError):
        declare()


@pytest.mark.parametrize(("reply", "text"), [("approve", "Refunded 200"), ("deny", "A person")])
def test_a_services_rules_hold_the_agents_that_its_handler_calls(harness, reply, text):
    async def handle(task):
        model = ScriptedModel(
            lambda r: "".join(r.tool_results) or Reply(tools=[ToolCall("refund", {})])
        )
        return str(Agent(model=model, tools=[refund])(task.text))

    shop = harness(Service("desk", description="Refunds", handler=handle, approve=RULES))
    waiting = shop.ask("Go")
    shop.reply(waiting.task_id, reply, token=shop.token("boss", "approver"))

    assert waiting.request.tool == "refund"
    assert shop.wait(waiting.task_id).text.startswith(text)
