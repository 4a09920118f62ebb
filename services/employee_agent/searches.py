"""Reads a model's tool calls as queries, so that code can say what was searched and check it."""

from collections.abc import Mapping
from dataclasses import dataclass

from pydantic import BaseModel, ConfigDict, Json

from employee_agent.catalog import Catalog
from employee_agent.directory import PAGE_SIZE, Page, search_arguments
from employee_agent.lexer import readings
from employee_agent.phrases import CONDITION_WORDS, Role
from employee_agent.query import Condition, Query, joined, negated, terms_of
from employee_agent.words import keys_of, tidy

SEARCH_TOOLS = ("search_employees", "get_employees_with_skill")


class _Clause(BaseModel):
    model_config = ConfigDict(extra="forbid")

    has: list[str] = []
    lacks: list[str] = []
    has_one_of: list[list[str]] = []


class _Arguments(BaseModel):
    # The server ignores an argument that it lacks, such as location=, and so drops a condition.
    model_config = ConfigDict(extra="forbid")

    skill: str | None = None
    # Small models send the list as a string of JSON, which the server accepts too.
    any_of: list[_Clause] | Json[list[_Clause] | None] = None
    name: str | None = None
    offset: int = 0
    limit: int = PAGE_SIZE


@dataclass(frozen=True)
class Search:
    query: Query
    count: bool
    # The tool's own result, if it is just what code would have asked for.
    page: Page | None


def read_search(tool: str, given: object, result: object, catalog: Catalog) -> Search:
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
    conditions = [_condition(clause, catalog) for clause in clauses]
    wanted = [condition for condition in conditions if condition]
    # An empty clause matches everyone, and so then does the search.
    condition = joined("or", wanted) if wanted and all(conditions) else None
    query = Query(condition, tidy(arguments.name or "") or None)
    search_arguments(query)  # Raises if it is too large for one search.

    page = Page.model_validate(result) if isinstance(result, Mapping) else None
    as_named = all(term.skills == (term.said,) for term in terms_of(condition))
    if page and not (as_named and not page.offset and _is_a_full_page(page)):
        page = None
    return Search(query, arguments.limit == 0, page)


def unused_words(question: str, queries: list[Query], catalog: Catalog) -> tuple[str, ...]:
    """Skills and conditions that the question names and no search applied."""
    terms = [term for query in queries for term in terms_of(query.condition)]
    searched = {skill for term in terms for skill in term.skills}
    named = {key for query in queries for key in keys_of(query.name or "")}
    named |= {key for skill in searched for key in keys_of(skill)}
    unused: list[str] = []
    tokens = next(iter(readings(tidy(question), catalog)), [])
    for at, token in enumerate(tokens):
        if token.role is Role.UNKNOWN:
            left = [key for key in keys_of(token.text) if key not in named]
            if left and at and tokens[at - 1].role is Role.IN and token.text[0].isupper():
                unused.append(f"{tokens[at - 1].text} {token.text}")  # Most likely a place.
            else:
                unused += [key for key in left if key in CONDITION_WORDS]
        # In a sentence that was not understood, "go" or "word" is likely no skill.
        elif (meaning := token.meaning) and (len(token.text) > 4 or not token.text.islower()):
            covered = searched & {meaning.name, *meaning.same, *meaning.related}
            if not covered and not named >= set(keys_of(token.text)):
                unused.append(token.text)
    return tuple(dict.fromkeys(unused))


def _condition(clause: _Clause, catalog: Catalog) -> Condition | None:
    names = (*clause.has, *clause.lacks, *(name for one in clause.has_one_of for name in one))
    if not all(clause.has_one_of) or not all(map(keys_of, names)):
        raise ValueError("A list in has_one_of, or a skill's name, is empty.")
    parts: list[Condition] = [catalog.term(skill) for skill in clause.has]
    parts += [joined("or", map(catalog.term, choice)) for choice in clause.has_one_of]
    if clause.lacks:
        parts.append(negated(joined("or", map(catalog.term, clause.lacks))))
    return joined("and", parts) if parts else None


def _is_a_full_page(page: Page) -> bool:
    return len(page.employees) == min(page.total, PAGE_SIZE)
