"""The shipped example: a stock Strands server, in its own environment, joins by URL."""

import subprocess
from contextlib import suppress
from pathlib import Path

import httpx2
import pytest

from sennit.launch.ports import free_ports
from sennit.testing import Mesh, ModelServer, Reply, ToolCall
from sennit.testing.client import clean_environment

pytestmark = [pytest.mark.real, pytest.mark.timeout(600)]

EXAMPLE = Path(__file__).parents[3] / "examples" / "stock_agent"


def card_at(url):
    with suppress(httpx2.TransportError):
        return httpx2.get(f"{url}/.well-known/agent-card.json", trust_env=False)


@pytest.fixture(scope="module")
def model():
    with ModelServer() as server:
        yield server


@pytest.fixture(scope="module")
def joined(model, until, tmp_path_factory):
    folder = tmp_path_factory.mktemp("stock")
    subprocess.run(["uv", "venv", "-q", folder], check=True)
    install = ["uv", "pip", "install", "-q", "--python", folder, "-r", "pyproject.toml"]
    subprocess.run(install, cwd=EXAMPLE, check=True)
    [port] = free_ports(1)
    url, env = f"http://127.0.0.1:{port}", clean_environment() | model.env() | {"PORT": str(port)}
    with subprocess.Popen([folder / "bin" / "python", EXAMPLE / "agent.py"], env=env) as agent:
        try:
            until(lambda: card_at(url))
            with Mesh("hr-gateway", "employee-agent", env={"SENNIT_PEERS": url}) as mesh:
                yield mesh
        finally:
            agent.kill()


def test_it_is_listed_and_routed_to_and_its_answer_comes_once(joined, model):
    call = ToolCall("convert_units", {"amount": 5, "unit": "miles", "to": "kilometres"})
    model.script = lambda asked: (
        f"That is {asked.tool_results[0]}." if asked.tool_results else Reply(tools=[call])
    )
    cards = joined.http.get("/agents").json()
    assert {card["name"] for card in cards} == {"Unit Converter", "employee-agent"}
    result = joined.ask("Convert 5 miles to kilometres")
    assert (result.agent, result.text) == ("Unit Converter", "That is 8.04672 kilometres.")


def test_its_answer_streams_and_can_be_cancelled(joined, model, until):
    model.script = [Reply("Let me think " * 100, word_s=0.5)]
    task_id = joined.submit("Convert 3 feet to metres")
    until(lambda: "Let me" in joined.get(task_id).text)
    assert joined.cancel(task_id).state == "canceled"
    until(lambda: model.open_streams == 0)
    assert not model.requests[-1].finished
