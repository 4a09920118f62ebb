"""Only the operator's configuration lets a peer or an MCP server know who asks."""

from contextlib import ExitStack

import pytest
from mcp.server.mcpserver import MCPServer

from sennit import Service, current_caller
from sennit.testing import Harness


async def handle(task):
    if task.text == "pay":
        return (await task.approval("Pay?")).by
    return task.caller.subject if task.text == "who" else await task.use_tool("far", "who")


def tools():
    server = MCPServer("far")
    server.add_tool(lambda: current_caller().subject, name="who")
    return server


FAR, NEAR = (
    Service(name, description="Says who asked", handler=handle, mcp=tools)
    for name in ("far", "near")
)


@pytest.fixture
def start():
    """Starts a service and `far`, with neither on the other's SENNIT_MESH_PEERS."""

    def start(first, *, one_home=False, **env):
        mesh = Harness(first, FAR, env=env)
        for member in mesh.members.values():
            member.env.update(SENNIT_MESH_PEERS="", SENNIT_FAR_URL=f"{mesh.url('far')}/mcp")
        if not one_home:
            mesh.members["far"].env["SENNIT_HOME"] = str(mesh.folder / "far")
        if not one_home and first == "hr-gateway":
            mesh.members["far"].env["SENNIT_TRUST"] = f"hr-gateway={mesh.url()}"
        return started.enter_context(mesh)

    with ExitStack() as started:
        yield start


def restart_gateway(mesh, listed):
    mesh.kill("hr-gateway")
    mesh.members["hr-gateway"].env["SENNIT_MESH_PEERS"] = listed
    mesh.start()


def test_a_sennit_service_on_another_home_is_told_once_it_is_listed(start):
    mesh = start("hr-gateway", SENNIT_AUTH="token")

    def ask():
        body = {"question": "who", "agent": "far"}
        return mesh.http.post("/inquire", json=body, headers=mesh.headers(mesh.token("ann")))

    assert f"add {mesh.url('far')} to SENNIT_MESH_PEERS" in ask().json()["detail"]
    restart_gateway(mesh, listed=mesh.url("far"))
    assert ask().json()["text"] == "ann"


def test_one_that_shares_the_home_needs_no_listing(start):
    mesh = start("hr-gateway", one_home=True, SENNIT_AUTH="token")
    assert mesh.ask("who", agent="far", token=mesh.token("ann")).text == "ann"


def test_an_outside_mcp_server_is_not_told(start):
    near = start(NEAR)
    assert near.ask("its tool", token=near.token("ann")).text == "local"


def test_a_decision_is_held_back_from_a_peer_that_is_no_longer_listed(start, until):
    mesh = start("hr-gateway")
    far = mesh.url("far")
    restart_gateway(mesh, listed=far)
    waiting = mesh.ask("pay", agent="far")
    restart_gateway(mesh, listed="")
    mesh.reply(waiting.task_id, "approve", token=mesh.token("boss", "approver"))

    assert "SENNIT_MESH_PEERS" in until(lambda: mesh.get(waiting.task_id).hop.paused)
    assert mesh.http.get(f"{far}/tasks/{waiting.hop.calls[0].task_id}").json()["decisions"] == []
    restart_gateway(mesh, listed=far)
    assert mesh.wait(waiting.task_id).text == "boss"
