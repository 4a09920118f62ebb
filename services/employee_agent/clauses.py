"""Translates a condition into the directory's search clauses."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import product
from math import prod

from pydantic import JsonValue

from employee_agent.query import Condition, Detail, Measure, Term, TooComplexError

# What employee-mcp takes in one call.
MAX_CLAUSES = 64
MAX_NEEDS = 24
MAX_HOLDERS = 20
MAX_TEXT = 300
_MAX_LISTS = 32
_MAX_SKILLS = 200
_MAX_VALUES = 2000

Arguments = dict[str, JsonValue]


@dataclass(frozen=True)
class SearchClause:
    """One alternative of a search: conditions that must all hold for a person."""

    lacks: tuple[str, ...] = ()
    # Each holds skills of which any one will do, and the bounds on it.
    choices: tuple[tuple[tuple[str, ...], Measure], ...] = ()
    details: tuple[Detail, ...] = ()
    unless: tuple[SearchClause, ...] = ()

    def arguments(self) -> Arguments:
        plain = [skills for skills, measure in self.choices if not measure.bounds]
        values: dict[str, list[str]] = {}
        for detail in self.details:
            kept = set(values.get(detail.field, detail.values))
            values[detail.field] = [value for value in detail.values if value in kept]
        # An empty list of titles would be no condition, but one of skills matches no one.
        plain += [] if all(values.values()) else [()]
        lists = [self.lacks, *(skills for skills, _ in self.choices)]
        if (
            max(len(self.choices), len(self.unless)) > _MAX_LISTS
            or max(map(len, lists)) > _MAX_SKILLS
            or any(len(skill) > MAX_TEXT for skills in lists for skill in skills)
            or any(len(listed) > _MAX_VALUES for listed in values.values())
        ):
            raise TooComplexError
        every: Arguments = {
            "has": [skills[0] for skills in plain if len(skills) == 1],
            "lacks": [*self.lacks],
            "has_one_of": [[*skills] for skills in plain if len(skills) != 1],
            "rated": [{"skills": [*s], **m.bounds} for s, m in self.choices if m.bounds],
            **{field: [*listed] for field, listed in values.items()},
            "unless": [clause.arguments() for clause in self.unless],
        }
        return {name: value for name, value in every.items() if value}


def clauses_of(condition: Condition) -> list[Arguments]:
    """Alternatives that together match just the people who meet the condition."""
    return [clause.arguments() for clause in _clauses(condition, True)]


def _clauses(condition: Condition, wanted: bool) -> list[SearchClause]:
    if isinstance(condition, Detail):
        clause = SearchClause(details=(condition,))
        return [clause if wanted else SearchClause(unless=(clause,))]
    if isinstance(condition, Term):
        clause = SearchClause(choices=((condition.skills, condition.measure),))
        if wanted:
            return [clause]
        return [
            SearchClause(unless=(clause,))
            if condition.measure.bounds
            else SearchClause(condition.skills)
        ]
    if condition.op == "not":
        return _clauses(condition.parts[0], not wanted)
    parts = [_clauses(part, wanted) for part in condition.parts]
    if (condition.op == "and") == wanted:
        if prod(map(len, parts)) > MAX_CLAUSES:
            raise TooComplexError
        return [_all_of(choice) for choice in product(*parts)]
    return _any_of(clause for part in parts for clause in part)


def _all_of(clauses: tuple[SearchClause, ...]) -> SearchClause:
    return SearchClause(
        tuple(dict.fromkeys(skill for clause in clauses for skill in clause.lacks)),
        tuple(dict.fromkeys(choice for clause in clauses for choice in clause.choices)),
        tuple(dict.fromkeys(detail for clause in clauses for detail in clause.details)),
        tuple(dict.fromkeys(other for clause in clauses for other in clause.unless)),
    )


def _any_of(clauses: Iterable[SearchClause]) -> list[SearchClause]:
    # Plain alternatives fold into one clause, so "(A or B) and (C or D)" does not multiply.
    plain: defaultdict[Measure, list[str]] = defaultdict(list)
    others: list[SearchClause] = []
    for clause in clauses:
        if len(clause.choices) == 1 and replace(clause, choices=()) == SearchClause():
            plain[clause.choices[0][1]] += clause.choices[0][0]
        else:
            others.append(clause)
    folded = [
        SearchClause(choices=((tuple(dict.fromkeys(s)), m),)) for m, s in plain.items()
    ] + others
    if len(folded) > MAX_CLAUSES:
        raise TooComplexError
    return folded
