"""Finds what a question asks for and a model's search leaves out."""

from collections.abc import Sequence

from employee_agent.catalog import Catalog
from employee_agent.lexer import QuestionToken, readings
from employee_agent.phrases import CONDITION_WORDS
from employee_agent.query import Analysis, Detail, PeopleQuery, all_of, leaves_of, terms_of
from employee_agent.roles import WordRole
from employee_agent.words import keys_of, tidy

_ASKS_ABOUT = {
    **dict.fromkeys(
        (WordRole.FREE, WordRole.BENCH, WordRole.BUSY, WordRole.PARTLY, WordRole.BOOKED),
        "availability",
    ),
    WordRole.OTHER_TITLE: "title",
    **dict.fromkeys((WordRole.IDEALLY, WordRole.NICE, WordRole.BEST), "order"),
}


def unused_words(
    question: str,
    queries: Sequence[PeopleQuery],
    catalog: Catalog,
    analysis: Analysis | None = None,
) -> tuple[str, ...]:
    """Skills and conditions that the question names and no search applied."""
    asked = all_of([*(query.condition for query in queries), *(analysis.needs if analysis else ())])
    searched = {skill for term in terms_of(asked) for skill in term.skills}
    applied = {leaf.field for leaf in leaves_of(asked) if isinstance(leaf, Detail)}
    columns = {*applied, *(c for term in terms_of(asked) for c in term.measure.columns)}
    columns |= {"order", analysis.by or ""} if analysis else set()
    names = [*(query.name for query in queries), analysis.person if analysis else None, *searched]
    named = {key for name in names for key in keys_of(name or "")}
    unused: list[str] = []
    tokens = next(iter(readings(tidy(question), catalog)), [])
    for at, token in enumerate(tokens):
        placed = at and tokens[at - 1].role is WordRole.IN
        text = f"{tokens[at - 1].text} {token.text}" if placed else token.text
        if token.role is WordRole.UNKNOWN:
            left = [key for key in keys_of(token.text) if key not in named]
            if left and placed and token.text[0].isupper():
                unused += [] if "location" in columns else [text]  # Most likely a place.
            else:
                unused += [key for key in left if key in CONDITION_WORDS]
        elif named >= set(keys_of(token.text)) or _columns(token) & columns:
            continue
        # In a sentence that was not understood, "go" or "word" is likely no skill.
        elif meaning := token.meaning:
            covered = searched & {meaning.name, *meaning.same, *meaning.related}
            if not covered and (len(token.text) > 4 or not token.text.islower()):
                unused.append(token.text)
        elif _columns(token):
            unused.append(text)
    return tuple(dict.fromkeys(unused))


def _columns(token: QuestionToken) -> set[str]:
    """The columns that a search must use in order to apply this token."""
    if token.amount and token.amount.unit:
        return token.amount.measure().columns
    if token.role in _ASKS_ABOUT:
        return {_ASKS_ABOUT[token.role]}
    named = token.role in (WordRole.VALUE, WordRole.SKILL, WordRole.JOB)
    return {detail.field for detail in token.details if named}
