"""The one table that every answer's data has, for a client to show, sort or export."""

from collections.abc import Callable, Sequence

from pydantic import JsonValue

from employee_agent.mcp_results import NamedCount, PersonRecord, ResultPage
from employee_agent.query import FIELDS, Analysis, Condition, Term, terms_of

Table = dict[str, JsonValue]
_Column = tuple[str, str, Callable[[PersonRecord], JsonValue]]


def of_people(
    people: Sequence[PersonRecord],
    conditions: Sequence[Condition | None],
    page: ResultPage,
    total: int,
) -> Table:
    return _filled(_columns(conditions, page), people, page.offset, total)


def of_analysis(request: Analysis, page: ResultPage) -> Table:
    total = min(page.total, request.top or page.total)
    if request.kind in ("risks", "breakdown"):
        return of_counts(request.by or "skill", page.counts, page.offset, total, not request.by)
    columns = _columns([request.query.condition, *request.needs], page)
    reasons: list[_Column] = []
    if request.kind == "near_misses":
        reasons += [("match", "text", lambda one: "near miss" if one.lacks else "full")]
    if request.needs or request.person:
        reasons += [("met", "number", lambda one: len(one.has))]
        reasons += [("has", "text", lambda one: "; ".join(one.has))]
        reasons += [("lacks", "text", lambda one: "; ".join(one.lacks))]
    if request.person:
        reasons += [("weaker", "text", lambda one: "; ".join(one.weaker))]
    return _filled([*columns[:2], *reasons, *columns[2:]], page.everyone, page.offset, total)


def of_counts(
    by: str, counts: Sequence[NamedCount], offset: int, total: int, holders: bool = False
) -> Table:
    columns = [(by, "number" if by == "level" else "text"), ("people", "number")]
    rows: list[JsonValue] = []
    for one in counts:
        row: list[JsonValue] = [int(one.name) if by == "level" else one.name, one.people]
        rows.append([*row, "; ".join(one.holders)] if holders else row)
    return _table(columns + [("holders", "text")] * holders, rows, offset, total)


def best(person: PersonRecord, term: Term, field: str) -> float | None:
    """Their highest level, or most years, among the skills that a term stands for."""
    values: dict[str, float] = getattr(person, field)
    return max((values[skill] for skill in term.skills if skill in values), default=None)


def _columns(conditions: Sequence[Condition | None], page: ResultPage) -> list[_Column]:
    def text(field: str) -> _Column:
        return field, "text", lambda one: getattr(one, field)

    def measure(name: str, term: Term, field: str) -> _Column:
        return (
            f"{name} {field.replace('levels', 'level')}",
            "number",
            lambda p: best(p, term, field),
        )

    fields = page.directory.fields
    terms = (term for condition in conditions for term in terms_of(condition) if not term.absent)
    named = {term.skills[0] if len(term.skills) == 1 else term.said: term for term in terms}
    return [
        *map(text, ("id", "name", *(field for field in FIELDS if field in fields))),
        *(measure(*each, f) for each in named.items() for f in ("levels", "years") if f in fields),
        ("skills", "text", lambda one: "; ".join(one.skills)),
    ]


def _filled(
    columns: list[_Column], people: Sequence[PersonRecord], offset: int, total: int
) -> Table:
    rows: list[JsonValue] = [[cell(person) for _, _, cell in columns] for person in people]
    return _table([column[:2] for column in columns], rows, offset, total)


def _table(columns: list[tuple[str, str]], rows: list[JsonValue], offset: int, total: int) -> Table:
    end = offset + len(rows)
    return {
        "columns": [{"name": name, "type": kind} for name, kind in columns],
        "rows": rows,
        "offset": offset,
        "total": total,
        "more": f"Rows from {end + 1}" if end < total else None,
    }
