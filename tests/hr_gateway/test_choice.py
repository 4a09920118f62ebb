"""Choosing by the cards, and reading a reply to the menu. No process starts."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hr_gateway.clarification import agent_for_new_question, picked_by
from hr_gateway.routing import clear_choice, ranked, shortlist
from hr_gateway.words import words
from sennit import Card, Skill, registry

STAFFING, TRAVEL = "employee-agent", "travel-writer"
CARDS = [
    Card(service.name, service.description, service.skills)
    for service in map(registry.find, (STAFFING, TRAVEL))
]
BEES = Card("apiary", "Advises beekeepers", [Skill("Hive care", "", tags=["hive", "swarm"])])
# As a stock Strands server describes itself: no tags and no examples.
STOCK = Card("Forecaster", "A helpful agent", [Skill("getWeather", "Gives a forecast.")])


@pytest.mark.parametrize(
    ("question", "agent"),
    [
        ("list employees that have skills related to AI programming", STAFFING),
        ("I want to go to Maldives, give me information about Maldives?", TRAVEL),
        ("Who in the Lisbon office knows Java?", STAFFING),
        ("Top attractions in Java", TRAVEL),
        ("resturants nearby", TRAVEL),
        ("a cheap hostel", TRAVEL),
        ("kraków", TRAVEL),
        ("My hives are swarming", "apiary"),
        ("What's the weather tomorrow?", "Forecaster"),
        ("hello", None),
        ("", None),
        ("Who knows Python, and what should I see in Kyoto?", None),
    ],
)
def test_a_question_goes_to_the_card_that_clearly_fits_it(question, agent):
    assert clear_choice(question, [*CARDS, BEES, STOCK]) == agent


def test_the_cards_decide_and_not_the_agents_names():
    first, second = (
        Card(name, c.description, c.skills) for name, c in zip("ab", CARDS, strict=True)
    )
    assert clear_choice("Plan a trip to Peru", [first, second]) == "b"
    swapped = [Card("b", first.description, first.skills), Card("a", "", second.skills)]
    assert clear_choice("Plan a trip to Peru", swapped) == "a"


def test_the_thesaurus_speaks_only_for_a_card_that_uses_its_words():
    assert clear_choice("a cheap hostel in Peru", [BEES, STOCK]) is None


def test_two_agents_with_one_card_are_never_guessed_between():
    twin = Card("twin", BEES.description, BEES.skills)
    assert clear_choice("My hives are swarming", [BEES, twin, STOCK]) is None


@pytest.mark.parametrize(
    ("previous", "question", "agent"),
    [
        (STAFFING, "more", STAFFING),
        (STAFFING, "and in Tokyo?", STAFFING),
        (STAFFING, "would any of them travel to Berlin?", STAFFING),
        (TRAVEL, "What about Java?", TRAVEL),
        (STAFFING, "Now plan a trip to Lisbon", TRAVEL),
        (STAFFING, "any ideas for a honeymoon in Bali", TRAVEL),
        (TRAVEL, "Who knows Terraform?", STAFFING),
        (TRAVEL, "new topic: the meaning of life", None),
        ("an agent that has left", "more", None),
    ],
)
def test_a_follow_up_stays_with_its_agent_unless_the_subject_changes(previous, question, agent):
    assert clear_choice(question, CARDS, previous) == agent


def test_a_follow_up_may_point_past_the_last_answer():
    assert clear_choice("which of them know Docker?", CARDS, TRAVEL, [STAFFING]) == STAFFING
    assert clear_choice("which of them are free?", CARDS, TRAVEL, [STAFFING]) == TRAVEL


def test_the_menu_puts_the_likeliest_first():
    assert ranked("my hive", [*CARDS, BEES])[0] is BEES


def test_only_an_unclear_question_needs_every_agent_started():
    assert shortlist("Who knows Rust?", CARDS) == [STAFFING]
    assert shortlist("hello", CARDS) == [STAFFING, TRAVEL]


@pytest.mark.parametrize(
    "reply",
    [
        "2",
        "#2",
        "2.",
        "number 2",
        "the second one",
        " Travel-Writer ",
        "travel",
        "it's about a trip",
    ],
)
def test_a_reply_picks_an_agent_by_number_name_or_subject(reply):
    assert picked_by(reply, CARDS) == TRAVEL


@pytest.mark.parametrize(
    "reply",
    ["3", "0", "1 2", "yes", "the agent", "not travel", "no, not a trip", "travel employee"],
)
def test_a_reply_that_picks_no_one_is_not_guessed_at(reply):
    assert picked_by(reply, CARDS) is None
    assert agent_for_new_question(reply, CARDS) is None


@pytest.mark.parametrize(
    ("reply", "agent"),
    [("Tokyo", TRAVEL), ("who knows Python but not Java?", STAFFING), ("hotels in Rome", TRAVEL)],
)
def test_a_reply_may_be_a_new_question(reply, agent):
    assert picked_by(reply, CARDS) is None
    assert agent_for_new_question(reply, CARDS) == agent


@settings(max_examples=100, derandomize=True, deadline=None, database=None)
@given(question=st.text(), text=st.text(), previous=st.sampled_from([None, TRAVEL, "odd"]))
def test_any_text_in_a_question_or_a_card_gives_one_choice_in_any_order(question, text, previous):
    cards = [*CARDS, Card("odd", text, [Skill(text, text, [text], [text])])]
    chosen = clear_choice(question, cards, previous)
    assert chosen == clear_choice(question, cards[::-1], previous)
    assert {chosen, picked_by(question, cards)} <= {None, STAFFING, TRAVEL, "odd"}


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("cities", "city", True),
        ("travelling", "travel", True),
        ("engineering", "engineers", True),
        ("skils", "skills", True),
        ("translators", "translate", False),
        ("designer", "design", False),
        ("accountants", "account", False),
        ("applicant", "application", False),
        ("preferences", "prefer", False),
        ("preferably", "prefer", False),
        ("exception", "except", False),
        ("experience", "experienced", True),
        ("competency", "competencies", True),
        ("llms", "llm", True),
    ],
)
def test_forms_of_a_word_share_a_stem_but_a_person_is_not_their_work(one, other, same):
    assert (words(one) == words(other)) is same
