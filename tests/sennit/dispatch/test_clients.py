"""A client that a person or a model waits at is not held for a long sleep."""

from datetime import timedelta

import httpx2
from mcp import Client
from mcp.client.streamable_http import streamable_http_client
from typer.testing import CliRunner

from sennit import Service
from sennit.cli.main import app


def reminders(failing=()):
    def remind():
        if failing:
            raise ConnectionError("No mail server")
        return "Reminded."

    async def handle(task):
        await task.sleep(timedelta(days=14))
        return await task.step("remind", remind)

    return Service("reminders", description="Reminds", handler=handle)


def test_ask_leaves_a_task_that_sleeps_and_retry_goes_on_with_it(harness, monkeypatch):
    mesh = harness(reminders(failing := ["for now"]))
    monkeypatch.setenv("SENNIT_HOME", str(mesh.home))

    def sennit(*arguments):
        ran = CliRunner().invoke(app, [*arguments, "--url", mesh.url()])
        assert ran.exit_code == 0, ran.output
        return ran.output

    said = sennit("ask", "Remind me")
    [task_id] = [task["task_id"] for task in mesh.http.get("/tasks").json()]
    assert "Sleeping until" in said and task_id in said
    assert "working (asleep)" in sennit("tasks")
    mesh.advance(timedelta(days=14))
    assert mesh.wait(task_id).state == "failed"
    failing.clear()

    assert "Reminded." in sennit("retry", task_id)


async def test_an_mcp_tool_returns_while_its_task_sleeps(harness):
    mesh = harness("hr-gateway", reminders())
    async with (
        httpx2.AsyncClient() as http,
        Client(streamable_http_client(f"{mesh.url()}/mcp", http_client=http)) as client,
    ):
        asked = await client.call_tool("ask_reminders", {"question": "Remind me"})
        task_id = asked.structured_content["task_id"]
        again = await client.call_tool("get_task", {"task_id": task_id})

    assert "Sleeping until" in asked.content[-1].text == again.content[-1].text
    assert mesh.get(task_id).state == "working"
