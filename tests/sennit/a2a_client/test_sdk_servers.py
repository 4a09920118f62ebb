"""Servers on a2a-sdk 1.x that know nothing of Sennit."""

import pytest

from sennit.a2a_client.peer import CARD_TIMEOUT_S

BINDINGS = {"polled": "JSONRPC", "rest": "HTTP+JSON"}
EACH_KIND = pytest.mark.parametrize(
    "agent", ["polled", "streamed", "rest", "rest-streamed", "rest-old"]
)


@pytest.fixture
def silent_peer(gateway, site, until):
    """One more peer, whose time to send its card has run out."""
    env = gateway.members["hr-gateway"].env
    usual = env["SENNIT_PEERS"]
    env["SENNIT_PEERS"] = f"{site.silent('silent')},{usual}"
    gateway.kill()
    gateway.start(wait=False)
    until(lambda: any(name == "silent" for name, _, _ in site.requests))
    gateway.advance(CARD_TIMEOUT_S)
    yield
    env["SENNIT_PEERS"] = usual
    gateway.kill()
    gateway.start()


def test_agents_are_listed_and_routed_to_beside_broken_ones(gateway, silent_peer, token, until):
    def down():
        listed = gateway.http.get("/agents", headers=gateway.headers(token)).json()
        return {each["address"].rpartition("/")[2] for each in listed if each["status"] == "down"}

    until(lambda: down() == {"silent", "broken", "huge"})
    result = gateway.ask("When are the tides?", token=token)
    assert (result.agent, result.text) == ("polled", "Heard When are the tides?")


@EACH_KIND
def test_progress_and_text_arrive_before_the_task_ends(gateway, site, token, until, events, agent):
    task_id = gateway.submit("HOLD on", agent=agent, token=token)
    until(lambda: gateway.get(task_id, token=token).text == "Heard ")
    site.agents[agent].released.add("HOLD on")

    log = events(gateway, task_id, token)
    assert [e.text for e in log if e.type == "progress"] == ["Looking it up"]
    assert [(e.text, e.append) for e in log if e.type == "text"] == [
        ("Heard ", True),
        ("HOLD on", True),
    ]


@EACH_KIND
def test_a_cancel_reaches_the_agent(gateway, site, token, until, agent):
    task_id = gateway.submit("HOLD for ever", agent=agent, token=token)
    until(lambda: gateway.get(task_id, token=token).text)
    [child] = gateway.cancel(task_id, token=token).hop.calls
    until(lambda: child.task_id in site.agents[agent].canceled)


@EACH_KIND
def test_the_agents_question_reaches_the_user_and_the_reply_the_agent(gateway, token, agent):
    waiting = gateway.ask("ASK", agent=agent, token=token)
    assert (waiting.request.kind, waiting.text) == ("question", "Because of ASK")
    again = gateway.reply(waiting.task_id, "ASK", token=token)
    assert again.request.id != waiting.request.id
    assert gateway.reply(waiting.task_id, "that", token=token).text == "Heard that"


@EACH_KIND
@pytest.mark.parametrize(
    ("question", "state", "text"),
    [
        ("MESSAGE", "completed", "No task needed"),
        ("BRIEF", "completed", "Because of BRIEF"),
        ("FAIL", "failed", "Because of FAIL"),
        ("REJECT", "failed", "rejected. Because of REJECT"),
        ("LOGIN", "failed", "Because of LOGIN"),
    ],
)
def test_every_way_to_end_a_task_is_understood(gateway, token, agent, question, state, text):
    result = gateway.ask(question, agent=agent, token=token)
    assert result.state == state
    assert result.text.endswith(text)


@EACH_KIND
def test_its_files_arrive_whole_and_under_safe_names(gateway, token, agent):
    result = gateway.ask("FILES", agent=agent, token=token)
    assert result.text == "big: http://127.0.0.1:0/big"
    assert [(file.name, file.media_type, file.content) for file in result.files] == [
        ("map.png", "image/png", b"first second"),
        ("map-2.png", "application/octet-stream", b"2"),
    ]


def test_a_file_in_the_last_status_is_not_lost(gateway, token):
    result = gateway.ask("HANDOVER", agent="streamed", token=token)
    assert (result.text, [file.content for file in result.files]) == ("Here", [b"1,2"])


def test_a_conversation_keeps_its_context_and_shares_it_with_no_one(gateway, site):
    for user in ("ada", "ada", "bo"):
        gateway.ask("Hello", agent="polled", context_id="same", token=gateway.token(user))
    first, second, other = (context for _, context in site.agents["polled"].heard[-3:])
    assert first == second != other


def test_a_killed_gateway_rejoins_and_does_not_ask_twice(gateway, site, token, until):
    agents = {name: site.agents[name] for name in ("polled", "streamed", "rest-streamed")}
    tasks = [gateway.submit("HOLD tight", agent=name, token=token) for name in agents]
    until(lambda: all(gateway.get(task_id, token=token).text for task_id in tasks))
    gateway.kill()
    for agent in agents.values():
        agent.released.add("HOLD tight")
    gateway.start()

    for task_id, agent in zip(tasks, agents.values(), strict=True):
        assert gateway.wait(task_id, token=token).text == "Heard HOLD tight"
        assert [said for said, _ in agent.heard].count("HOLD tight") == 1


@pytest.mark.parametrize("agent", ["polled", "rest"])
def test_a_task_that_its_agent_forgot_fails_and_says_so(gateway, site, token, until, agent):
    task_id = gateway.submit("HOLD and forget", agent=agent, token=token)
    until(lambda: gateway.get(task_id, token=token).text)
    site.agent(agent, tags=["tides"] * (agent == "polled"), binding=BINDINGS[agent])
    assert f"{agent} no longer has this task" in gateway.wait(task_id, token=token).text
