"""What a question asks for, and its translation into the directory's search clauses."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from itertools import product
from math import prod
from typing import Literal

# What employee-mcp takes in one search.
MAX_CLAUSES = 64
_MAX_LISTS = 32
_MAX_SKILLS = 200
_MAX_NAME = 300


@dataclass(frozen=True)
class Term:
    """The words that were said, and the skills that they stand for: any one of them will do."""

    said: str
    skills: tuple[str, ...]
    # No one has it. `skills` then holds its name, which the directory matches to no one.
    absent: bool = False


@dataclass(frozen=True)
class Group:
    op: Literal["and", "or", "not"]
    parts: tuple[Term | Group, ...]


Condition = Term | Group


@dataclass(frozen=True)
class Query:
    """A set of people. With neither a condition nor a name, it is everyone."""

    condition: Condition | None = None
    name: str | None = None


@dataclass(frozen=True)
class People:
    """A request to list or count people."""

    query: Query
    count: bool = False
    offset: int = 0
    # A word such as "developers", which was read as "people" and so needs a remark.
    role: str | None = None
    # What to ask back if the query's name turns out to be no one's.
    if_no_such_name: Declined | None = None


@dataclass(frozen=True)
class Skills:
    """A request to list or count the directory's skills."""

    count: bool = False
    offset: int = 0


class Doubt(Enum):
    WORDS = auto()
    SCOPE = auto()
    PART_OF_A_NAME = auto()
    NO_SUCH_PERSON = auto()
    NOTHING_EARLIER = auto()
    NOTHING_MORE = auto()
    TOO_COMPLEX = auto()
    BEYOND_THE_TOOLS = auto()


@dataclass(frozen=True)
class Declined:
    """Why a question gets a question back. `options` are rephrasings that would work."""

    doubt: Doubt
    words: tuple[str, ...] = ()
    options: tuple[str, ...] = ()


Request = People | Skills


@dataclass(frozen=True)
class Earlier:
    """The conversation's last answer, as a follow-up needs it. No query: it listed skills."""

    query: Query | None
    count: bool
    next_offset: int | None
    version: str


@dataclass(frozen=True)
class Clause:
    has: tuple[str, ...] = ()
    lacks: tuple[str, ...] = ()
    has_one_of: tuple[tuple[str, ...], ...] = ()


class TooComplexError(Exception):
    """The condition is more than one search takes."""


def joined(op: Literal["and", "or"], parts: Iterable[Condition]) -> Condition:
    flat: list[Condition] = []
    for part in parts:
        flat += part.parts if isinstance(part, Group) and part.op == op else [part]
    unique = tuple(dict.fromkeys(flat))
    return unique[0] if len(unique) == 1 else Group(op, unique)


def negated(condition: Condition) -> Condition:
    return Group("not", (condition,))


def narrowed(query: Query, condition: Condition | None) -> Query:
    parts = [part for part in (query.condition, condition) if part]
    return Query(joined("and", parts) if parts else None, query.name)


def terms_of(condition: Condition | None) -> Iterator[Term]:
    if isinstance(condition, Term):
        yield condition
    elif condition:
        for part in condition.parts:
            yield from terms_of(part)


def clauses_of(condition: Condition) -> list[Clause]:
    """Alternatives that together match just the people who meet the condition."""
    clauses = _clauses(condition, True)
    for clause in clauses:
        lists = (clause.has, clause.lacks, *clause.has_one_of)
        longest = max(len(skill) for skills in lists for skill in skills)
        too_many = len(clause.has_one_of) > _MAX_LISTS or max(map(len, lists)) > _MAX_SKILLS
        if too_many or longest > _MAX_NAME:
            raise TooComplexError
    return clauses


def _clauses(condition: Condition, wanted: bool) -> list[Clause]:
    if isinstance(condition, Term):
        return [_one_of(condition.skills) if wanted else Clause(lacks=condition.skills)]
    if condition.op == "not":
        return _clauses(condition.parts[0], not wanted)
    parts = [_clauses(part, wanted) for part in condition.parts]
    if (condition.op == "and") == wanted:
        if prod(map(len, parts)) > MAX_CLAUSES:
            raise TooComplexError
        return [_all_of(choice) for choice in product(*parts)]
    return _any_of([clause for part in parts for clause in part])


def _one_of(skills: Iterable[str]) -> Clause:
    unique = tuple(dict.fromkeys(skills))
    return Clause(has=unique) if len(unique) == 1 else Clause(has_one_of=(unique,))


def _all_of(clauses: tuple[Clause, ...]) -> Clause:
    return Clause(
        tuple(dict.fromkeys(skill for clause in clauses for skill in clause.has)),
        tuple(dict.fromkeys(skill for clause in clauses for skill in clause.lacks)),
        tuple(dict.fromkeys(choice for clause in clauses for choice in clause.has_one_of)),
    )


def _any_of(clauses: list[Clause]) -> list[Clause]:
    # Plain alternatives fold into one clause, so "(A or B) and (C or D)" does not multiply.
    plain: list[str] = []
    others: list[Clause] = []
    for clause in clauses:
        if not clause.lacks and len(clause.has) + len(clause.has_one_of) == 1:
            plain += clause.has or clause.has_one_of[0]
        else:
            others.append(clause)
    folded = [_one_of(plain), *others] if plain else others
    if len(folded) > MAX_CLAUSES:
        raise TooComplexError
    return folded
