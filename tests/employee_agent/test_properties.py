"""Generated questions, against answers that are computed without the parser."""

import asyncio
from itertools import combinations

from hypothesis import given, settings
from hypothesis import strategies as st

from employee_agent import wording
from employee_agent.parser import parse
from employee_agent.query import Declined, LastAnswer, PeopleQuery, PeopleRequest, Term

quick = settings(derandomize=True, max_examples=200, deadline=None, database=None)

SAID = {"Go": "Go", "k8s": "Kubernetes", "java": "Java", "CI/CD": "CI/CD", "ML": "Machine Learning"}
# Someone for each combination, so that two different conditions never have the same answer.
EVERYONE = {
    f"P{size} N{number}": list(skills)
    for size in range(len(SAID) + 1)
    for number, skills in enumerate(combinations(SAID.values(), size))
}

skills = st.sampled_from(list(SAID)).map(lambda said: (said, lambda has: SAID[said] in has))


def pairs(parts, *forms):
    return st.builds(
        lambda form, a, b: (form[0].format(a[0], b[0]), lambda has: form[1](a[1](has), b[1](has))),
        st.sampled_from(forms),
        parts,
        parts,
    )


bracketed = st.recursive(
    skills,
    lambda parts: pairs(
        parts,
        ("({} and {})", lambda a, b: a and b),
        ("({} or {})", lambda a, b: a or b),
        ("({} but not {})", lambda a, b: a and not b),
        ("(not {} or not {})", lambda a, b: not a or not b),
        ("(neither {} nor {})", lambda a, b: not a and not b),
    ),
    max_leaves=5,
)
predicates = pairs(
    skills,
    ("know {} and {}", lambda a, b: a and b),
    ("have both {} and {} skills", lambda a, b: a and b),
    ("are skilled in either {} or {}", lambda a, b: a or b),
    ("have experience with {} or {}", lambda a, b: a or b),
    ("don't know {} or {}", lambda a, b: not a and not b),
    ("lack {} and {}", lambda a, b: not a and not b),
    ("use neither {} nor {}", lambda a, b: not a and not b),
    ("do not have both {} and {}", lambda a, b: not (a and b)),
)
sentences = st.one_of(
    predicates,
    pairs(predicates, ("{} and {}", lambda a, b: a and b), ("{}, but {}", lambda a, b: a and b)),
    bracketed.map(lambda part: (f"know {part[0]}", part[1])),
)
openings = st.sampled_from(["list employees who", "which people", "how many of our staff"])


@quick
@given(opening=openings, sentence=sentences)
def test_a_boolean_question_finds_just_the_people_who_meet_it(chat_with, opening, sentence):
    text, holds = sentence
    answer = asyncio.run(chat_with(EVERYONE).ask(f"{opening} {text}?"))
    assert answer.names == [name for name, has in EVERYONE.items() if holds(has)]


@quick
@given(
    opening=openings,
    sentence=sentences,
    word=st.sampled_from(["senior", "Berlin", "formerly", "barely", "zzyzx", "3", "<", "только"]),
    place=st.integers(0, 40),
)
def test_an_inserted_unknown_word_is_never_ignored(catalog, opening, sentence, word, place):
    words = f"{opening} {sentence[0]}".split()
    words.insert(place % (len(words) + 1), word)
    assert isinstance(parse(" ".join(words), catalog), Declined)


@quick
@given(sentence=sentences)
def test_a_question_that_we_suggest_means_what_it_was_made_from(chat_with, catalog, sentence):
    condition = parse(f"which people {sentence[0]}", catalog).query.condition
    answer = asyncio.run(chat_with(EVERYONE).ask(wording.question(condition)))
    assert answer.names == [name for name, has in EVERYONE.items() if sentence[1](has)]


PIECES = (
    "who of them those how many know not no but and or nor neither both either any one ( ) , / "
    "\" ' ? Go Java AI zorb developers people except related to skills with is does what about 's"
)


@settings(quick, max_examples=1000)
@given(st.lists(st.sampled_from(PIECES.split()), max_size=9).map(" ".join) | st.text(max_size=30))
def test_no_text_breaks_the_parser_or_loses_a_skill(catalog, text):
    earlier = LastAnswer(PeopleQuery(Term("SQL", ("SQL",))), False, 50, "v1")
    request = parse(text, catalog, earlier)
    if isinstance(request, PeopleRequest):
        reading = wording.reading(request.query)
        assert all(word in reading for word in text.split() if word in ("Go", "Java", "AI", "zorb"))
