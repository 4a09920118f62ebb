"""The gateway's own agent. The model is scripted, so these test the plumbing, not its judgement."""

import pytest

from sennit.testing import Harness, ModelServer, Reply, ToolCall

from ..specialists import specialists, wait_for_state


@pytest.fixture(scope="module")
def shared_model():
    with ModelServer() as server:
        yield server


@pytest.fixture
def model(shared_model):
    shared_model.script = []
    shared_model.requests.clear()
    return shared_model


@pytest.fixture(scope="module")
def thinker(shared_model):
    mesh = Harness("hr-gateway", *specialists())
    mesh.members["hr-gateway"].env.update(shared_model.env("ollama"))
    with mesh:
        yield mesh


def asks(**questions):
    return Reply(tools=[ToolCall(f"ask_{to}", {"question": q}) for to, q in questions.items()])


def test_a_clear_question_costs_no_model_call(thinker, model):
    result = thinker.ask("Why is my hive swarming?")
    assert (result.agent, result.usage.model_calls, model.requests) == ("apiary", 0, [])


def test_one_model_call_picks_an_agent_which_gets_the_users_own_words(thinker, model):
    model.script = [asks(apiary="a paraphrase")]
    result = thinker.ask("they sting")
    assert (result.agent, result.text) == ("apiary", "apiary heard 'they sting' after 0")
    assert result.usage.model_calls == 1
    assert [sorted(r.tools) for r in model.requests] == [["ask_apiary", "ask_travel_writer"]]


def test_several_agents_work_at_once_and_their_answers_do_not_interleave(thinker, model):
    model.script = [asks(apiary="MEET bees", travel_writer="MEET Rome")]
    result = thinker.ask("Why do hives swarm? Plan a trip to Rome.", timeout_s=60)
    assert result.text == (
        "# apiary\n\napiary waits. apiary heard 'MEET bees' after 0\n\n"
        "# travel-writer\n\ntravel-writer waits. travel-writer heard 'MEET Rome' after 0"
    )
    assert result.data["answers"][1]["data"]["raw_research_data"] == "notes"


def test_the_model_is_told_who_answered_before(thinker, model):
    model.script = [asks(apiary="a", travel_writer="b"), asks(apiary="c")]
    context = thinker.ask("both please").context_id
    assert thinker.ask("more of the first", context_id=context).text.endswith("after 1")
    assert '"both please", "answered_by": ["apiary", "travel-writer"]' in model.requests[1].system


def test_one_agents_failure_leaves_the_others_answer(thinker, model):
    model.script = [asks(apiary="FAIL", travel_writer="Rome")]
    result = thinker.ask("both please")
    assert result.state == "completed"
    assert "apiary could not answer: apiary is out of order." in result.text
    assert result.text.endswith("travel-writer heard 'Rome' after 0")


def test_the_task_fails_if_every_agent_does(thinker, model):
    model.script = [asks(apiary="FAIL", travel_writer="FAIL")]
    assert thinker.ask("both please").state == "failed"


def test_each_agents_question_gets_its_own_reply_even_after_a_restart(thinker, model):
    model.script = [asks(apiary="ASK a", travel_writer="ASK b")]
    result = thinker.ask("both please")
    thinker.kill("hr-gateway")
    thinker.start()
    for _ in range(2):
        result = thinker.reply(result.task_id, f"for {result.request.agent}")
    assert result.text == (
        "# apiary\n\n[for apiary] apiary heard 'ASK a' after 0\n\n"
        "# travel-writer\n\n[for travel-writer] travel-writer heard 'ASK b' after 0"
    )
    assert len(model.requests) == 1


def test_cancelling_stops_every_agent(thinker, model):
    model.script = [asks(apiary="HANG both", travel_writer="HANG both")]
    task_id = thinker.submit("both please")
    for agent in ("apiary", "travel-writer"):
        wait_for_state(thinker, agent, "HANG both", "working")
    thinker.cancel(task_id)
    for agent in ("apiary", "travel-writer"):
        wait_for_state(thinker, agent, "HANG both", "canceled")


@pytest.mark.parametrize(
    "reply", [Reply("I know this myself: 42"), Reply(), asks(nobody="x"), Reply(status=401)]
)
def test_the_user_is_asked_when_the_model_picks_no_one(thinker, model, reply):
    model.script = [reply]
    waiting = thinker.ask("hello")
    assert "Which agent do you mean?" in waiting.text
    assert "42" not in waiting.text.replace(model.url, "")
    assert thinker.reply(waiting.task_id, "apiary").text == "apiary heard 'hello' after 0"
    assert len(model.requests) == 1
