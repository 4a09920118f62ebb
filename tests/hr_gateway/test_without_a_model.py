import httpx2
import pytest

from sennit import InputError
from sennit.testing import Harness

from ..specialists import specialists


@pytest.fixture(scope="module")
def front():
    with Harness("hr-gateway", *specialists()) as mesh:
        yield mesh


def test_a_clear_question_reaches_its_agent_and_comes_back_unchanged(front):
    result = front.ask("Why is my hive swarming?")
    assert (result.agent, result.state) == ("apiary", "completed")
    assert result.text == "apiary heard 'Why is my hive swarming?' after 0"


def test_a_follow_up_stays_until_the_subject_changes(front):
    context = front.ask("Plan a trip").context_id
    assert front.ask("and then?", context_id=context).text.startswith("travel-writer")
    assert front.ask("Is my honey ripe?", context_id=context).agent == "apiary"
    assert front.ask("why?", context_id=context).text == "apiary heard 'why?' after 1"


def test_a_named_agent_overrides_the_cards(front):
    assert front.ask("Plan a trip", agent="apiary").agent == "apiary"


def test_an_unknown_agent_is_refused_with_the_known_ones(front):
    with pytest.raises(InputError, match="apiary, travel-writer"):
        front.ask("Plan a trip", agent="aviary")


def test_an_unclear_question_is_asked_back_until_an_agent_is_picked(front):
    waiting = front.ask("hello")
    assert waiting.state == "input-required"
    assert waiting.request.choices == ["apiary", "travel-writer"]
    assert "2. travel-writer: Writes travel guides" in waiting.text

    assert "name or number" in front.reply(waiting.task_id, "not travel").text
    assert front.reply(waiting.task_id, "1").text == "apiary heard 'hello' after 0"


def test_a_reply_in_other_words_becomes_the_question(front):
    result = front.reply(front.ask("hello").task_id, "Find me a hotel in Porto")
    assert result.text == "travel-writer heard 'Find me a hotel in Porto' after 0"


def test_the_chosen_agent_can_ask_its_own_question(front):
    task_id = front.ask("ASK").task_id
    assert front.reply(task_id, "apiary").request.choices == ["old", "new"]
    assert front.reply(task_id, "new").text == "[new] apiary heard 'ASK' after 0"


@pytest.fixture
def unrouted(harness, until):
    """A question that the gateway had not routed when it died, and came back before its agents."""
    mesh = harness("hr-gateway", *specialists())
    mesh.kill("apiary", "travel-writer")
    mesh.crash_at("before-step", "route")
    with pytest.raises(httpx2.TransportError):
        mesh.http.post("/inquire", json={"question": "Why is my hive swarming?", "timeout_s": 20})
    mesh.start("hr-gateway")
    task_id = mesh.http.get("/tasks").json()[0]["task_id"]
    assert until(lambda: mesh.get(task_id).hop.paused) == "Waiting for the other agents to start"
    return mesh, task_id


def test_a_resumed_question_is_not_given_to_whichever_agent_starts_first(unrouted):
    mesh, task_id = unrouted
    mesh.start("travel-writer")
    mesh.advance(25)
    mesh.start("apiary")

    assert mesh.wait(task_id).text == "apiary heard 'Why is my hive swarming?' after 0"


def test_nor_is_it_held_for_good_by_an_agent_that_stays_down(unrouted):
    mesh, task_id = unrouted
    mesh.start("apiary")
    mesh.advance(31)

    assert mesh.wait(task_id).agent == "apiary"
