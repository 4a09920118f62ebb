"""Reads a model's tool calls as queries, so that code can say what was searched and check it."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from typing import Literal

from pydantic import BaseModel, ConfigDict, Json, with_config
from pydantic import Field as Bounded

from employee_agent.catalog import Catalog
from employee_agent.clauses import MAX_HOLDERS
from employee_agent.cursor import DeclinedError
from employee_agent.directory import PAGE_SIZE, TOOLS, analysis_arguments, search_arguments
from employee_agent.mcp_results import ResultPage
from employee_agent.query import (
    FIELDS,
    Analysis,
    Condition,
    Detail,
    Field,
    Measure,
    PeopleQuery,
    Reason,
    Term,
    all_of,
    joined,
    negated,
    terms_of,
)
from employee_agent.words import keys_of, tidy

SEARCH_TOOLS = ("search_employees", "get_employees_with_skill")
ANALYSIS_TOOLS = {tool: kind for kind, tool in TOOLS.items()}

_OWN_ARGUMENTS = {
    "ranking": ({"nice_to_have", "by"}, None),
    "near_misses": ({"needs"}, "needs"),
    "team": ({"needs"}, "needs"),
    "stand_ins": ({"name"}, "name"),
    "risks": ({"name", "min_people", "max_people"}, None),
    "breakdown": ({"by", "rarest_first"}, "by"),
}


class _Strict(BaseModel):
    # Ignoring an unknown argument would silently drop a condition.
    model_config = ConfigDict(extra="forbid")


@with_config(_Strict.model_config)
@dataclass(frozen=True, kw_only=True)
class _Rated(Measure):
    skills: list[str]


class _Clause(_Strict):
    has: list[str] = []
    lacks: list[str] = []
    has_one_of: list[list[str]] = []
    rated: list[_Rated] = []
    title: list[str] = []
    team: list[str] = []
    location: list[str] = []
    availability: list[str] = []
    unless: list["_Clause"] = []
    # A model's own words are never shown.
    label: str = ""


class _Paged(_Strict):
    # Small models send a list as a string of JSON, which the server accepts too.
    any_of: list[_Clause] | Json[list[_Clause] | None] = None
    name: str | None = None
    offset: int = 0
    limit: int = PAGE_SIZE


class _Arguments(_Paged):
    skill: str | None = None


class _AnalysisArguments(_Paged):
    needs: list[str | _Clause] | Json[list[str | _Clause] | None] = None
    nice_to_have: list[str | _Clause] | Json[list[str | _Clause] | None] = None
    by: Literal[Field, "skill", "level", "levels", "years"] | None = None
    rarest_first: bool = False
    min_people: int = Bounded(default=1, ge=1)
    max_people: int = Bounded(default=1, ge=1, le=MAX_HOLDERS)
    # Ignored: code fills this in from the catalog.
    same_skills: object = None


@dataclass(frozen=True)
class ModelSearch:
    """A search that the model asked for, as a query."""

    query: PeopleQuery
    count: bool
    # The tool's own result, if it is just what code would have asked for.
    page: ResultPage | None


def read_search(tool: str, given: object, result: object, catalog: Catalog) -> ModelSearch:
    """Raises `ValueError` for arguments that say more, or less, than the tool can apply."""
    arguments = _Arguments.model_validate(given)
    if tool == "get_employees_with_skill":
        if not arguments.skill or arguments.any_of or arguments.name:
            raise ValueError("Give a skill and nothing else.")
        clauses = [_Clause(has=[arguments.skill])]
    elif arguments.skill:
        raise ValueError("This tool takes any_of, not skill.")
    else:
        clauses = arguments.any_of or []
    query = PeopleQuery(_any_of(clauses, catalog), tidy(arguments.name or "") or None)
    search_arguments(query)  # Raises if it is too large for one search.

    page = ResultPage.model_validate(result) if isinstance(result, Mapping) else None
    as_named = all(term.skills == (term.said,) for term in terms_of(query.condition))
    if page and not (as_named and not page.offset and _is_a_full_page(page)):
        page = None
    return ModelSearch(query, arguments.limit == 0, page)


def read_analysis(tool: str, given: object, catalog: Catalog) -> Analysis:
    """Raises `ValueError` for arguments that the tool cannot apply."""
    arguments, kind = _AnalysisArguments.model_validate(given), ANALYSIS_TOOLS[tool]
    own, required = _OWN_ARGUMENTS[kind]
    said = arguments.model_dump(exclude_defaults=True).keys()
    orders = arguments.by in ("levels", "years")
    if said - own - {"any_of", "offset", "limit", "same_skills"} or (orders and kind != "ranking"):
        raise ValueError(f"Besides any_of, {tool} takes only {', '.join(sorted(own))}.")
    if (required and not getattr(arguments, required)) or (
        kind == "ranking" and arguments.by and not orders
    ):
        raise ValueError(f"{tool} needs a right value for {required or 'by'}.")
    if arguments.by and arguments.by != "skill":
        _require("levels" if arguments.by == "level" else arguments.by, arguments.by, catalog)
    listed = arguments.needs or arguments.nice_to_have or []
    needs = (_condition(_Clause(has=[n]) if isinstance(n, str) else n, catalog) for n in listed)
    analysis = Analysis(
        kind,
        PeopleQuery(_any_of(arguments.any_of or [], catalog)),
        tuple(filter(None, needs)),
        tidy(arguments.name or "") or None,
        arguments.by,
        arguments.rarest_first,
        (arguments.min_people, arguments.max_people),
        arguments.limit if 0 < arguments.limit < PAGE_SIZE else None,
    )
    if len(analysis.needs) < len(listed):
        raise ValueError("A need is empty.")
    if arguments.by == "level" and len({t.skills for t in terms_of(analysis.query.condition)}) != 1:
        raise ValueError("Levels belong to a skill, so any_of must ask for exactly one.")
    analysis_arguments(analysis)
    return analysis


def _any_of(clauses: list[_Clause], catalog: Catalog) -> Condition | None:
    conditions = [_condition(clause, catalog) for clause in clauses]
    wanted = [condition for condition in conditions if condition]
    # An empty clause matches everyone, and so then does the search.
    return joined("or", wanted) if wanted and all(conditions) else None


def _condition(clause: _Clause, catalog: Catalog) -> Condition | None:
    choices = [*clause.has_one_of, *(rated.skills for rated in clause.rated)]
    names = (*clause.has, *clause.lacks, *(name for choice in choices for name in choice))
    if not all(choices) or not all(map(keys_of, names)):
        raise ValueError("A list of skills, or a skill's name, is empty.")
    parts: list[Condition] = [catalog.term(skill) for skill in clause.has]
    parts += [joined("or", map(catalog.term, choice)) for choice in clause.has_one_of]
    for rated in clause.rated:
        measure = Measure(**{each.name: getattr(rated, each.name) for each in fields(Measure)})
        for column in measure.columns:
            _require(column, column, catalog)
        terms: list[Term] = [replace(catalog.term(s), measure=measure) for s in rated.skills]
        parts.append(joined("or", terms))
    parts += [_detail(f, getattr(clause, f), catalog) for f in FIELDS if getattr(clause, f)]
    if clause.lacks:
        parts.append(negated(joined("or", map(catalog.term, clause.lacks))))
    for exception in (_condition(each, catalog) for each in clause.unless):
        if not exception:
            raise ValueError("An item of unless is empty.")
        parts.append(negated(exception))
    return all_of(parts)


def _detail(field: Field, names: list[str], catalog: Catalog) -> Detail:
    _require(field, field, catalog)
    values = {name: catalog.details.given(field, name) for name in names}
    for name, found in values.items():
        if not found:
            raise ValueError(f"No one's {field} is {name!r}. Use the listed values.")
    return Detail(field, tuple(dict.fromkeys(v for found in values.values() for v in found)))


def _require(column: str, words: str, catalog: Catalog) -> None:
    if column not in catalog.columns:
        raise DeclinedError(Reason.NO_COLUMN, words, column=column)


def _is_a_full_page(page: ResultPage) -> bool:
    return len(page.employees) == min(page.total, PAGE_SIZE)
