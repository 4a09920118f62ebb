"""What a question asks for."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from typing import Literal

Field = Literal["title", "team", "location", "availability"]
Kind = Literal["ranking", "near_misses", "team", "stand_ins", "risks", "breakdown"]
FIELDS: tuple[Field, ...] = ("title", "team", "location", "availability")


@dataclass(frozen=True)
class Measure:
    """Bounds on the level of a skill, and on the years spent with it."""

    min_level: int | None = None
    max_level: int | None = None
    min_years: float | None = None
    max_years: float | None = None
    over_years: float | None = None
    under_years: float | None = None

    @property
    def bounds(self) -> dict[str, float]:
        return {name: bound for name, bound in vars(self).items() if bound is not None}

    @property
    def columns(self) -> set[str]:
        return {"levels" if name.endswith("level") else "years" for name in self.bounds}


ANY = Measure()


@dataclass(frozen=True)
class Term:
    """A skill as the user named it, and the directory's skills that satisfy it."""

    said: str
    skills: tuple[str, ...]
    # No one has it. `skills` then holds its name, which the directory matches to no one.
    absent: bool = False
    measure: Measure = ANY


@dataclass(frozen=True)
class Detail:
    """A condition that a person's title, team, location or availability is one of `values`."""

    field: Field
    values: tuple[str, ...]
    # What the values share, where that is shorter than they are: "has “senior”".
    gist: str = ""
    # Words that ask for just these values, where the values themselves would not.
    said: str = ""


@dataclass(frozen=True)
class Group:
    """Conditions combined by "and" or "or", or one condition negated."""

    op: Literal["and", "or", "not"]
    parts: tuple[Term | Detail | Group, ...]


Condition = Term | Detail | Group


@dataclass(frozen=True)
class PeopleQuery:
    """A set of people. With neither a condition nor a name, it is everyone."""

    condition: Condition | None = None
    name: str | None = None


@dataclass(frozen=True)
class PeopleRequest:
    """A request to list or count people."""

    query: PeopleQuery
    count: bool = False
    offset: int = 0
    # A word such as "developers", which was read as "people" and so needs a remark.
    role: str | None = None
    # The clarification to ask for if no one has the query's name.
    if_no_such_name: Declined | None = None
    # "I need two": everyone is listed all the same.
    wanted: int | None = None


@dataclass(frozen=True)
class SkillsRequest:
    """A request to list or count the directory's skills."""

    count: bool = False
    offset: int = 0


@dataclass(frozen=True)
class Analysis:
    """A request for more than a list. `query` says whom it considers."""

    kind: Kind
    query: PeopleQuery = PeopleQuery()
    # A ranking's preferences, or what near misses and a team are measured against.
    needs: tuple[Condition, ...] = ()
    # Who needs a stand-in, or whose skills are at risk.
    person: str | None = None
    # What a breakdown groups by, or a ranking orders by.
    by: str | None = None
    rarest_first: bool = False
    # The fewest and most people who have a skill that is at risk.
    holders: tuple[int, int] = (1, 1)
    top: int | None = None
    offset: int = 0


@dataclass(frozen=True)
class ExportRequest:
    """A request for many rows of the last answer's table."""

    offset: int


class Reason(Enum):
    """Why a question was declined."""

    NO_COLUMN = auto()
    NO_SUCH_VALUE = auto()
    UNKNOWN_SKILL = auto()
    WHICH_SKILL = auto()
    OFF_THE_SCALE = auto()
    NAMESAKES = auto()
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
    """A question that needs clarifying. `options` are rephrasings that would work."""

    reason: Reason
    words: tuple[str, ...] = ()
    options: tuple[str, ...] = ()
    # The column that is missing, or that lacks the value.
    column: str = ""


Request = PeopleRequest | SkillsRequest | Analysis | ExportRequest


@dataclass(frozen=True)
class LastAnswer:
    """What a follow-up needs to know of the conversation's last answer. Kept in `task.memory`."""

    # The people whom "them" means, if a query can say so.
    query: PeopleQuery | None
    count: bool
    next_offset: int | None
    version: str
    analysis: Analysis | None = None


class TooComplexError(Exception):
    """The condition is too large for one search."""


def joined(op: Literal["and", "or"], parts: Iterable[Condition]) -> Condition:
    flat: list[Condition] = []
    for part in parts:
        flat += part.parts if isinstance(part, Group) and part.op == op else [part]
    unique = tuple(dict.fromkeys(flat))
    return unique[0] if len(unique) == 1 else Group(op, unique)


def negated(condition: Condition) -> Condition:
    return Group("not", (condition,))


def narrowed(query: PeopleQuery, condition: Condition | None) -> PeopleQuery:
    return PeopleQuery(all_of([query.condition, condition]), query.name)


def leaves_of(condition: Condition | None) -> Iterator[Term | Detail]:
    if isinstance(condition, Group):
        for part in condition.parts:
            yield from leaves_of(part)
    elif condition:
        yield condition


def terms_of(condition: Condition | None) -> Iterator[Term]:
    return (leaf for leaf in leaves_of(condition) if isinstance(leaf, Term))


def parts_of(condition: Condition | None) -> tuple[Condition, ...]:
    """The conditions that must all hold."""
    if isinstance(condition, Group) and condition.op == "and":
        return condition.parts
    return (condition,) if condition else ()


def all_of(parts: Iterable[Condition | None]) -> Condition | None:
    present = [part for part in parts if part]
    return joined("and", present) if present else None


def needs_and_limits(condition: Condition | None) -> tuple[tuple[Condition, ...], Condition | None]:
    """The skills that are wanted, and the rest, which only says whom to consider."""
    needs = tuple(
        part
        for part in parts_of(condition)
        if any(terms_of(part)) and not (isinstance(part, Group) and part.op == "not")
    )
    return needs, all_of(part for part in parts_of(condition) if part not in needs)
