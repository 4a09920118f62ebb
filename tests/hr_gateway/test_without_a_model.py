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
