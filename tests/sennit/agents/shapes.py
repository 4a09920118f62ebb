"""Ways to write a Strands program, in stock Strands code.

A shape takes a `Ledger` and gives a `build(model)`. What it makes before `build` stands for what
a module makes at import. Each shape calls the tool `charge` somewhere.
"""

import asyncio
import re
from concurrent.futures import ThreadPoolExecutor

from pydantic import BaseModel
from strands import Agent, ToolContext, tool, vended_tools
from strands.agent.conversation_manager import SummarizingConversationManager
from strands.hooks import AfterModelCallEvent, AfterToolCallEvent, BeforeInvocationEvent
from strands.interventions import Deny, InterventionHandler, Proceed
from strands.session import SnapshotSessionManager
from strands.storage import LocalFileStorage

from .plans import SEEN, call, charge, plan

SHAPES = {}


def shape(make):
    SHAPES[make.__name__] = make
    return make


class Receipt(BaseModel):
    summary: str


def agent(model, role, *turns, **options):
    return Agent(model=model, system_prompt=plan(role, *turns), **options)


def cashier(ledger, model, role="cashier", *then, tools=(), **options):
    """An agent that charges once, takes any further turns, and answers."""
    return agent(model, role, charge(role), *then, tools=[ledger.charge, *tools], **options)


def boss(model, helper, times=1):
    """An agent that passes a question to its one tool."""
    name = helper.name if isinstance(helper, Agent) else helper.tool_name
    return agent(model, "boss", *[call(name, input=SEEN)] * times, tools=[helper])


# One agent


@shape
def flat(ledger):
    return lambda model: cashier(ledger, model, "cashier", charge("tip"))


@shape
def parallel_tools(ledger):
    turn = charge("tea") + charge("tea") + charge("cake")
    return lambda model: agent(model, "cashier", turn, tools=[ledger.charge])


@shape
def agent_made_once(ledger):
    once = cashier(ledger, ledger.new_model())
    return lambda model: once


@shape
def structured_output(ledger):
    receipt = call("Receipt", summary=SEEN)
    return lambda model: cashier(ledger, model, "cashier", receipt, structured_output_model=Receipt)


@shape
def vended_stop(ledger):
    stop = call("stop", message=f"Stopped at {SEEN}")
    return lambda model: cashier(ledger, model, "cashier", stop, tools=[vended_tools.stop])


@shape
def tools_that_change_state(ledger):
    @tool(context=True)
    def note(text: str, tool_context: ToolContext) -> str:
        """Keep a note."""
        tool_context.agent.state.set("note", text)
        tool_context.invocation_state["note"] = text.upper()
        return "Noted"

    @tool(context=True)
    def recall(tool_context: ToolContext) -> str:
        """Read the note."""
        notes = f"{tool_context.agent.state.get('note')} {tool_context.invocation_state['note']}"
        ledger.record(f"recall {notes}")
        return notes

    turns = call("note", text=f"milk {SEEN}"), charge("milk"), call("recall")
    return lambda model: agent(model, "cashier", *turns, tools=[note, ledger.charge, recall])


@shape
def summarizing_conversation_manager(ledger):
    def build(model):
        earlier = [
            {"role": role, "content": [{"text": f"Small talk {number}"}]}
            for number, role in enumerate(["user", "assistant"] * 2)
        ]
        manager = SummarizingConversationManager(
            summary_ratio=0.6,
            preserve_recent_messages=2,
            summarization_system_prompt=plan("summariser"),
        )
        return Agent(
            model=model,
            system_prompt=plan("cashier", charge("tea"), window=6),
            tools=[ledger.charge],
            messages=earlier,
            conversation_manager=manager,
        )

    return build


@shape
def session_manager(ledger):
    def build(model):
        manager = SnapshotSessionManager("till", storage=LocalFileStorage(ledger.folder))
        return cashier(ledger, model, session_manager=manager)

    return build


# Hooks, interventions and direct calls


@shape
def hook_that_redacts(ledger):
    def redact(event: AfterModelCallEvent):
        for block in event.stop_response.message["content"] if event.stop_response else ():
            if "text" in block:
                block["text"] = re.sub(r"^\w+", "[redacted]", block["text"])

    return lambda model: cashier(ledger, model, hooks=[redact])


@shape
def hook_that_retries_the_model(ledger):
    def retry(event: AfterModelCallEvent):
        if event.stop_response.stop_reason == "end_turn" and event.attempt_count == 1:
            event.agent.system_prompt = plan("second draft")
            event.retry = True

    return lambda model: cashier(ledger, model, hooks=[retry])


@shape
def hook_that_retries_a_tool(ledger):
    @tool(context=True)
    def reserve(tool_context: ToolContext) -> str:
        """Reserve the goods."""
        depot = tool_context.invocation_state.get("depot", "main")
        ledger.record(f"reserve at {depot}")
        if depot == "main":
            raise ConnectionError("The main depot is down")
        return f"Reserved at {depot}"

    def retry(event: AfterToolCallEvent):
        if isinstance(event.exception, ConnectionError):
            event.invocation_state["depot"] = "spare"
            event.retry = True

    turns = call("reserve"), charge("tea")
    tools = [reserve, ledger.charge]
    return lambda model: agent(model, "cashier", *turns, tools=tools, hooks=[retry])


@shape
def intervention_that_denies(ledger):
    @tool
    def refund() -> str:
        """Refund the order."""
        ledger.record("refund")
        return "Refunded"

    class NoRefunds(InterventionHandler):
        name = "no-refunds"

        def before_tool_call(self, event, **kwargs):
            return Deny(reason="No refunds") if event.tool_use["name"] == "refund" else Proceed()

    return lambda model: cashier(
        ledger, model, "cashier", call("refund"), tools=[refund], interventions=[NoRefunds()]
    )


@shape
def direct_call_from_a_tool(ledger):
    @tool(context=True)
    def checkout(tool_context: ToolContext) -> str:
        """Charge for all in the basket."""
        results = [
            tool_context.agent.tool.charge(item=item, record_direct_tool_call=False)
            for item in ("tea", "cake")
        ]
        return str([result["content"] for result in results])

    return lambda model: agent(model, "cashier", call("checkout"), tools=[checkout, ledger.charge])


@shape
def direct_call_from_a_hook(ledger):
    def charge_a_fee(event: BeforeInvocationEvent):
        result = event.agent.tool.charge(item="fee", record_direct_tool_call=False)
        event.agent.system_prompt += f"\n{result['content']}"

    return lambda model: cashier(ledger, model, hooks=[charge_a_fee])


# Agents as tools


@shape
def agent_as_tool(ledger):
    return lambda model: boss(model, cashier(ledger, model, name="cashier"))


@shape
def agent_as_tool_that_keeps_its_context(ledger):
    def build(model):
        helper = cashier(ledger, model, name="cashier").as_tool(preserve_context=True)
        return boss(model, helper, times=2)

    return build


@shape
def agent_as_delegate(ledger):
    return lambda model: boss(model, cashier(ledger, model, name="cashier").as_tool(delegate=True))


@shape
def agent_made_once_as_tool(ledger):
    once = cashier(ledger, ledger.new_model(), name="cashier").as_tool(preserve_context=True)
    return lambda model: boss(model, once)


@shape
def agent_made_once_called_in_a_tool(ledger):
    once = cashier(ledger, ledger.new_model())

    @tool
    def consult(input: str) -> str:
        """Ask the cashier."""
        return str(once(input))

    return lambda model: boss(model, consult)


@shape
def specialist_that_remembers(ledger):
    def build(model):
        specialist = cashier(ledger, model)

        @tool
        async def consult(input: str) -> str:
            """Ask the cashier."""
            return str(await specialist.invoke_async(input))

        return boss(model, consult, times=2)

    return build


# Agents that a tool builds


def in_a_tool(work):
    """The shape of a boss whose one tool is `work(ledger, model, input)`, async or plain."""

    def make(ledger):
        def build(model):
            async def awaiting(input: str) -> str:
                return str(await work(ledger, model, input))

            def plain(input: str) -> str:
                return str(work(ledger, model, input))

            function = awaiting if asyncio.iscoroutinefunction(work) else plain
            return boss(model, tool(name="consult", description="Ask for help.")(function))

        return build

    SHAPES[work.__name__] = make
    return make


@in_a_tool
async def agent_in_an_async_tool(ledger, model, input):
    return await cashier(ledger, model).invoke_async(input)


@in_a_tool
def agent_in_a_plain_tool(ledger, model, input):
    return cashier(ledger, model)(input)


@in_a_tool
async def blocking_agent_in_an_async_tool(ledger, model, input):
    return cashier(ledger, model)(input)


@in_a_tool
def agent_with_its_own_model(ledger, model, input):
    return cashier(ledger, ledger.new_model())(input)


@in_a_tool
async def gathered_agents(ledger, model, input):
    calls = [cashier(ledger, model).invoke_async(f"{input} {part}") for part in "aab"]
    return [str(result) for result in await asyncio.gather(*calls)]


@in_a_tool
def agents_in_a_thread_pool(ledger, model, input):
    with ThreadPoolExecutor() as pool:
        return list(pool.map(lambda part: str(cashier(ledger, model)(f"{input} {part}")), "aab"))


@in_a_tool
async def streamed_agent(ledger, model, input):
    events = cashier(ledger, model).stream_async(input)
    text = "".join([event["data"] async for event in events if "data" in event])
    assert text, "The agent streamed no text."
    return text


@in_a_tool
async def agent_stopped_by_a_limit(ledger, model, input):
    inner = cashier(ledger, model, "cashier", charge("tip"))
    result = await inner.invoke_async(input, limits={"turns": 1})
    return result.stop_reason, len(inner.messages)


@in_a_tool
def deprecated_structured_output(ledger, model, input):
    reader = Agent(model=model, system_prompt=plan("reader", as_json=True))
    return cashier(ledger, model)(reader.structured_output(Receipt, input).summary)


@shape
def vended_subagent(ledger):
    turn = call("subagent", task=SEEN, instructions=plan("cashier", call("charge", item="tea")))
    return lambda model: agent(model, "boss", turn, tools=[vended_tools.subagent, ledger.charge])
