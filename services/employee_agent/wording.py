"""Puts a condition back into words, with brackets wherever its reach could be mistaken."""

from collections.abc import Callable

from employee_agent.phrases import GRAMMAR_WORDS
from employee_agent.query import (
    Condition,
    Detail,
    Group,
    Measure,
    PeopleQuery,
    Term,
    all_of,
    parts_of,
    terms_of,
)
from employee_agent.words import keys_of

_Speller = Callable[[Term | Detail], tuple[str, bool]]


def reading(query: PeopleQuery) -> str:
    """How a question was read: "(k8s → Kubernetes) and not Java"."""
    parts = [f"named “{query.name}”"] if query.name else []
    if query.condition:
        parts.append(_spell(query.condition, _as_read, nested=bool(parts)))
    return " and ".join(parts) or "everyone"


def question(condition: Condition, of_them: bool = False) -> str:
    """A question that the exact path reads as this condition."""
    knows, does_not = "Who knows", "Who doesn't know"
    limits = [part for part in parts_of(condition) if not any(terms_of(part))]
    if limits and (skills := all_of(part for part in parts_of(condition) if part not in limits)):
        asked = (_spell(limit, _as_asked, nested=False) for limit in limits)
        return f"{question(skills, of_them)[:-1]}, {', '.join(asked)}?"
    if of_them:
        knows, does_not = "Which of them know", "Which of them don't know"
    match condition:
        case Group("not", (Term() as term,)):
            return f"{does_not} {_spell(term, _as_asked, nested=True)}?"
        case Group("not", (Group("and", (Term(), Term())) as pair,)):
            return f"{does_not} both {_spell(pair, _as_asked, nested=False)}?"
    return f"{knows} {_spell(condition, _as_asked, nested=False)}?"


def phrase(condition: Condition) -> str:
    """The words that the exact path reads as this condition, after "who knows"."""
    return _spell(condition, _as_asked, nested=False)


def label(condition: Condition) -> str:
    """A short name for a need: "Java at level 4 or more", "cloud"."""
    return _spell(condition, _as_labelled, nested=False)


def bounds(measure: Measure) -> str:
    level = _span(measure.min_level, measure.max_level)
    years = [_span(measure.min_years, measure.max_years)]
    for words, bound in (("over", measure.over_years), ("under", measure.under_years)):
        years += [] if bound is None else [f"{words} {bound:g}"]
    said = [f" at level {level}".replace("level exactly", "exactly level")] if level else []
    return "".join(said + [f" for {span} years" for span in years if span])


def _span(low: float | None, high: float | None) -> str:
    if low is None:
        return "" if high is None else f"{high:g} or less"
    if high is None:
        return f"{low:g} or more"
    return f"exactly {low:g}" if low == high else f"{low:g} to {high:g}"


def _as_read(leaf: Term | Detail) -> tuple[str, bool]:
    if isinstance(leaf, Detail):
        values = leaf.gist or f"is {' or '.join(leaf.values)}"
        return f"{leaf.field} {values}", " or " in values
    skills = " or ".join(map(_name, leaf.skills))
    if [leaf.said.casefold()] == [skill.casefold() for skill in leaf.skills]:
        return skills + bounds(leaf.measure), bool(leaf.measure.bounds)
    return f"{leaf.said} → {skills}{bounds(leaf.measure)}", True


def _as_labelled(leaf: Term | Detail) -> tuple[str, bool]:
    if isinstance(leaf, Detail):
        return _as_read(leaf) if leaf.gist else (" or ".join(leaf.values), len(leaf.values) > 1)
    return (leaf.skills[0] if len(leaf.skills) == 1 else leaf.said) + bounds(leaf.measure), False


def _as_asked(leaf: Term | Detail) -> tuple[str, bool]:
    if isinstance(leaf, Detail):
        return leaf.said or " or ".join(leaf.values), False
    names = (f"“{skill}”" if leaf.absent else _name(skill) for skill in leaf.skills)
    return " or ".join(name + bounds(leaf.measure) for name in names), len(leaf.skills) > 1


def _name(skill: str) -> str:
    # Quoted, "Sales and Marketing" is plainly one skill.
    return f"“{skill}”" if set(keys_of(skill)) & (GRAMMAR_WORDS - {"/"}) else skill


def _spell(condition: Condition, speller: _Speller, nested: bool) -> str:
    if not isinstance(condition, Group):
        text, compound = speller(condition)
    elif condition.op != "not":
        *others, last = condition.parts
        parts = [*(_closed(part, speller) for part in others), _spell(last, speller, True)]
        text, compound = f" {condition.op} ".join(parts), True
    elif isinstance(inner := condition.parts[0], Group) and inner.op == "or":
        parts = [_closed(part, speller) for part in inner.parts]
        text, compound = "neither " + " nor ".join(parts), False
    else:
        text, compound = f"not {_closed(inner, speller)}", False
    return f"({text})" if nested and compound else text


def _closed(condition: Condition, speller: _Speller) -> str:
    """Like `_spell`, but also brackets a negation, which would seem to cover what follows."""
    if isinstance(condition, Group) and condition.op == "not":
        return f"({_spell(condition, speller, nested=False)})"
    return _spell(condition, speller, nested=True)
