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


def question(condition: Condition, of_them: bool = False) -> str:
    """A question that the exact path reads as this condition."""
    knows, does_not = "Who knows", "Who doesn't know"
    if of_them:
        knows, does_not = "Which of them know", "Which of them don't know"
    match condition:
        case Group("not", (Term() as term,)):
            return f"{does_not} {_spell(term, _as_asked, nested=True)}?"
        case Group("not", (Group("and", (Term(), Term())) as pair,)):
            return f"{does_not} both {_spell(pair, _as_asked, nested=False)}?"
    return f"{knows} {_spell(condition, _as_asked, nested=False)}?"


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
    """With a negation in brackets too, or it would seem to cover what follows."""
    if isinstance(condition, Group) and condition.op == "not":
        return f"({_spell(condition, speller, nested=False)})"
    return _spell(condition, speller, nested=True)
