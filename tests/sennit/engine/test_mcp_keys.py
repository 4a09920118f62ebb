"""An MCP call carries its step's idempotency key."""

import httpx2
from mcp.client.streamable_http import streamable_http_client
from strands import Agent
from strands.tools.mcp import MCPClient

from sennit import Service
from sennit.testing import Reply, ScriptedModel, ToolCall

from .clock import advance_during


def test_use_tool_sends_it_in_the_calls_meta(branch, case):
    branch.ask(f"book {case}", agent="blocking")
    [booked] = case.marks("booked")
    assert booked["meta"]["sennit/idempotency-key"] == booked["key"] is not None


def test_strands_own_client_sends_it_beside_its_own_meta(harness, database, services, probes, case):
    def connect():
        http = httpx2.AsyncClient()
        return streamable_http_client(f"{mesh.url('bank')}/mcp", http_client=http)

    async def handle(task):
        with MCPClient(connect, meta={"tenant": "t1"}) as client:
            await task.run(Agent(model=task.model, tools=client.list_tools_sync()))

    stock = Service("stock", description="Brings its own client", handler=handle, needs=["bank"])
    model = ScriptedModel([Reply(tools=[ToolCall("book", {"case": case.name})]), "Done."])
    env = {"PROBES": str(probes), **database()}
    mesh = harness(stock, services / "bank.py", model=model, env=env)

    assert mesh.ask("Book it").text == "Done."
    [booked] = case.marks("booked")
    assert booked["key"] and booked["meta"]["tenant"] == "t1"


def test_changed_arguments_repeat_a_call_only_if_it_changes_nothing(branch, case):
    booking, reading = (branch.ask(f"{v} {case}", agent="blocking") for v in ("rebook", "reread"))
    branch.kill("blocking")
    branch.members["blocking"].env["UPGRADED"] = "1"
    branch.start()

    stopped = advance_during(branch, lambda: branch.reply(booking.task_id, "Yes"), by=5)
    assert "the earlier call to bank:book" in stopped.text
    assert branch.reply(reading.task_id, "Yes").text == "Yes"
    assert (len(case.marks("booked")), len(case.marks("read"))) == (1, 2)
