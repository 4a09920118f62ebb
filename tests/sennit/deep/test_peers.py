"""A mesh peer as a sub-agent, from a script and from a service."""

from pathlib import Path

import pytest

from sennit import SennitError
from sennit.deep import Budget, async_create_deep_agent, create_deep_agent
from sennit.launch.ports import free_ports
from sennit.testing import Harness, Reply, ScriptedModel, ToolCall

SERVICES = Path(__file__).with_name("services")


@pytest.fixture(scope="module")
def desk():
    with Harness(SERVICES / "desk.py") as mesh:
        yield mesh


@pytest.fixture
def office(model_server):
    mesh = Harness(SERVICES / "office.py", SERVICES / "desk.py", model=model_server)
    mesh.members["office"].env.update(DESK_URL=mesh.url("desk"), SENNIT_PEERS=mesh.url("desk"))
    # The office reads the desk's card as it starts.
    mesh.start("desk")
    with mesh:
        yield mesh


def use(name, **arguments):
    return Reply(tools=[ToolCall(name, arguments)])


def asking(peer, question, **options):
    model = ScriptedModel([use("ask_desk", question=question), "Done."])
    agent = create_deep_agent(model=model, subagents=[peer], **options)
    return agent, agent("Go")


def told(agent):
    return agent.model.requests[-1].tool_results[0]


async def test_a_url_is_enough_and_the_answer_is_saved_word_for_word(desk):
    model = ScriptedModel([use("ask_desk", question="Who knows Go?"), "Done."])
    agent = await async_create_deep_agent(model=model, subagents=[desk.url()])
    await agent.invoke_async("Go")
    [(path, text)] = agent.state.get("files").items()
    assert path.startswith("answers/desk-who-knows-go-") and text == "local asked: Who knows Go?"
    assert told(agent) == f"Saved as {path}.\n\n{text}"


def test_two_peers_with_one_name_on_their_cards_are_refused(desk):
    with pytest.raises(SennitError, match="Give one peer another name"):
        create_deep_agent(model=ScriptedModel([]), subagents=[desk.url(), desk.url()])


def test_a_peers_text_files_are_saved_and_the_others_named(desk):
    agent, _ = asking({"url": desk.url(), "token": desk.token("ann")}, "files")
    assert sorted(agent.state.get("files").values()) == ["ann asked: files", "name\nAnn\n"]
    assert "Not saved, as binary or too large: photo.png" in told(agent)


@pytest.mark.parametrize(
    ("budget", "reason"),
    [(Budget(tokens=400), "limit_total_tokens"), (Budget(turns=2), "limit_turns")],
)
def test_what_a_peer_spends_counts_against_the_budget(desk, budget, reason):
    assert asking(desk.url(), "hello", budget=budget)[1].stop_reason == "end_turn"
    assert asking(desk.url(), "spend", budget=budget)[1].stop_reason == reason


def test_a_question_back_goes_to_the_model_and_leaves_no_task_waiting(desk):
    assert told(asking(desk.url(), "ask")[0]).startswith("desk asks back: Which city?")
    tasks = desk.http.get("/tasks").json()
    assert [task["state"] for task in tasks if task["question"] == "ask"] == ["canceled"]


def test_a_peer_that_fails_or_is_down_is_named(desk):
    assert "No such thing." in told(asking(desk.url(), "fail")[0])
    url = f"http://127.0.0.1:{free_ports(1)[0]}"
    described = {"name": "desk", "description": "Answers", "url": url}
    assert f"No agent answers at {url}" in told(asking(described, "hello")[0])
    with pytest.raises(SennitError, match="correct the sub-agent's url"):
        asking(url, "hello")


def test_in_a_service_requests_rise_from_peers_and_from_sub_agents(office, model_server):
    model_server.script = [
        use("ask_desk", question="ask"),
        use("subagent", task="Pay", agent_type="cashier"),
        use("confirm"),
        use("pay", amount=5),
        "It is paid.",
        "Done.",
    ]

    task = office.ask("Pay the bill")
    assert task.request.text == "Which city?"
    assert office.reply(task.task_id, "Oslo").request.text == "Sure?"
    assert office.reply(task.task_id, "Yes").request.arguments == {"amount": 5}
    office.reply(task.task_id, "approve", token=office.token("boss", "approver"))

    assert office.wait(task.task_id).text == "Done."
    assert office.wait(task.task_id).hop.tool_calls == 4
    cashier, root = model_server.requests[-2:]
    assert cashier.tool_results == ["Yes", "Paid 5."]
    assert root.tool_results[0].endswith("Oslo") and len(model_server.requests) == 6
