"""Puts a condition back into words, with brackets wherever its reach could be mistaken."""

from collections.abc import Callable

from employee_agent.phrases import GRAMMAR_WORDS
from employee_agent.query import Condition, Group, Query, Term
from employee_agent.words import keys_of

_Speller = Callable[[Term], tuple[str, bool]]


def reading(query: Query) -> str:
    """How a question was read: "(k8s → Kubernetes) and not Java"."""
    parts = [f"named “{query.name}”"] if query.name else []
    if query.condition:
        parts.append(_spell(query.condition, _as_read, nested=bool(parts)))
    return " and ".join(parts) or "everyone"


def question(condition: Condition, opening: str = "Who knows") -> str:
    """A question that the exact path reads as this condition."""
    return f"{opening} {_spell(condition, _as_asked, nested=False)}?"


def _as_read(term: Term) -> tuple[str, bool]:
    skills = " or ".join(map(_name, term.skills))
    if [term.said.casefold()] == [skill.casefold() for skill in term.skills]:
        return skills, False
    return f"{term.said} → {skills}", True


def _as_asked(term: Term) -> tuple[str, bool]:
    return " or ".join(map(_name, term.skills)), len(term.skills) > 1


def _name(skill: str) -> str:
    # Quoted, "Sales and Marketing" is plainly one skill.
    return f"“{skill}”" if set(keys_of(skill)) & (GRAMMAR_WORDS - {"/"}) else skill


def _spell(condition: Condition, speller: _Speller, nested: bool) -> str:
    if isinstance(condition, Term):
        text, compound = speller(condition)
    elif condition.op != "not":
        last = len(condition.parts) - 1
        text = f" {condition.op} ".join(
            # A "not" in the middle is bracketed, or it would seem to cover what follows.
            f"({_spell(part, speller, False)})"
            if isinstance(part, Group) and part.op == "not" and at < last
            else _spell(part, speller, True)
            for at, part in enumerate(condition.parts)
        )
        compound = True
    elif isinstance(inner := condition.parts[0], Group) and inner.op == "or":
        text = "neither " + " nor ".join(_spell(part, speller, True) for part in inner.parts)
        compound = False
    elif isinstance(inner, Group) and inner.op == "not":
        text, compound = f"not ({_spell(inner, speller, False)})", False
    else:
        text, compound = f"not {_spell(inner, speller, True)}", False
    return f"({text})" if nested and compound else text
