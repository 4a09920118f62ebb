"""Only the operator's configuration lets a peer or an MCP server know who asks."""

import pytest

SERVICE = """
from sennit import Service, current_caller

async def handle(task):
    if task.text == "pay":
        return (await task.approval("Pay?")).by
    return task.caller.subject if task.text == "who" else await task.use_tool("far", "who")

def tools():
    from mcp.server.mcpserver import MCPServer

    server = MCPServer("far")
    server.add_tool(lambda: current_caller().subject, name="who")
    return server

service = Service(NAME, description="Says who asked", handler=handle, mcp=tools)
"""


@pytest.fixture
def start(mesh, tmp_path):
    def start(name, **env):
        (tmp_path / f"{name}.py").write_text(SERVICE.replace("NAME", repr(name)))
        return mesh(tmp_path / f"{name}.py", env=env)

    return start


def test_a_sennit_service_on_another_home_is_told_once_it_is_listed(mesh, start):
    gateway = mesh("hr-gateway", env={"SENNIT_AUTH": "token"})
    far = start("far", SENNIT_AUTH="token", SENNIT_TRUST=f"hr-gateway={gateway.url()}")

    def ask(**env):
        gateway.kill()
        gateway.members["hr-gateway"].env.update(SENNIT_PEERS=far.url(), **env)
        gateway.start()
        body = {"question": "who", "agent": "far"}
        return gateway.http.post(
            "/inquire", json=body, headers=gateway.headers(gateway.token("ann"))
        )

    assert f"add {far.url()} to SENNIT_MESH_PEERS" in ask().json()["detail"]
    assert ask(SENNIT_MESH_PEERS=far.url()).json()["text"] == "ann"


def test_one_that_shares_the_home_needs_no_listing(mesh, start):
    far = start("far", SENNIT_AUTH="token")
    env = {"SENNIT_AUTH": "token", "SENNIT_HOME": str(far.home), "SENNIT_PEERS": far.url()}
    gateway = mesh("hr-gateway", env=env)
    assert gateway.ask("who", agent="far", token=gateway.token("ann")).text == "ann"


def test_an_outside_mcp_server_is_not_told(start):
    far = start("far")
    near = start("near", SENNIT_FAR_URL=f"{far.url()}/mcp")
    assert near.ask("its tool", token=near.token("ann")).text == "local"


def test_a_decision_is_held_back_from_a_peer_that_is_no_longer_listed(mesh, start, until):
    gateway = mesh("hr-gateway")
    far = start("far", SENNIT_TRUST=f"hr-gateway={gateway.url()}")

    def restart(listed):
        gateway.kill()
        gateway.members["hr-gateway"].env.update(SENNIT_PEERS=far.url(), SENNIT_MESH_PEERS=listed)
        gateway.start()

    restart(listed=far.url())
    waiting = gateway.ask("pay", agent="far")
    restart(listed="")
    gateway.reply(waiting.task_id, "approve", token=gateway.token("boss", "approver"))

    assert "SENNIT_MESH_PEERS" in until(lambda: gateway.get(waiting.task_id).hop.paused)
    assert far.get(waiting.hop.calls[0].task_id).decisions == []
    restart(listed=far.url())
    assert gateway.wait(waiting.task_id).text == "boss"
