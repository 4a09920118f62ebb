"""Runs a parsed request against the directory, with no model."""

import re
from dataclasses import replace

from employee_agent.catalog import Catalog
from employee_agent.directory import PAGE_SIZE, DirectoryClient
from employee_agent.findings import AnalysisResult, Findings, SearchResult
from employee_agent.mcp_results import ResultPage
from employee_agent.query import (
    Analysis,
    Declined,
    LastAnswer,
    PeopleQuery,
    PeopleRequest,
    Reason,
    TooComplexError,
    needs_and_limits,
)

_CLOSEST_SHOWN = 5
_NAMESAKES_OFFERED = 9


async def look_up(
    directory: DirectoryClient,
    request: PeopleRequest,
    catalog: Catalog,
    earlier: LastAnswer | None,
    limit: int = PAGE_SIZE,
) -> Findings | Declined:
    page = await directory.search(request.query, request.offset, limit)
    if request.offset and earlier and earlier.version != page.directory.version:
        # Offsets have shifted: going on would skip or repeat people.
        page = await directory.search(request.query, 0, limit)
        return Findings((SearchResult(replace(request, offset=0), page, restarted=True),))
    if page.total or not request.query.name:
        closest = None if page.total else await closest_to(request.query, directory, catalog)
        return Findings((SearchResult(request, page, closest=closest),))

    # No match may mean that Mary lacks the skill, or that there is no Mary.
    named = (
        await directory.search(PeopleQuery(name=request.query.name))
        if request.query.condition
        else page
    )
    if not named.total and request.if_no_such_name:
        return request.if_no_such_name
    return Findings((SearchResult(request, page, others_of_that_name=tuple(named.employees)),))


async def analyse(
    directory: DirectoryClient,
    request: Analysis,
    catalog: Catalog,
    earlier: LastAnswer | None,
    question: str,
    limit: int = PAGE_SIZE,
) -> AnalysisResult | Declined:
    whom = ""
    if name := request.person:
        named = await directory.search(PeopleQuery(name=name))
        people = [one for one in named.employees if one.id == name] or named.employees
        if len(people) != 1:
            return _which_person(name, named, question)
        request, whom = replace(request, person=people[0].id), people[0].name
    page = await directory.analyse(request, catalog, limit)
    if restarted := bool(request.offset and earlier and earlier.version != page.directory.version):
        request = replace(request, offset=0)
        page = await directory.analyse(request, catalog, limit)
    no_one = request.kind == "ranking" and not page.total
    closest = await closest_to(request.query, directory, catalog) if no_one else None
    return AnalysisResult(request, page, restarted, closest, whom)


async def closest_to(
    query: PeopleQuery, directory: DirectoryClient, catalog: Catalog
) -> ResultPage | None:
    needs, limits = needs_and_limits(query.condition)
    if len(needs) < 2 or query.name or not catalog.skills:
        return None
    try:
        request = Analysis("near_misses", PeopleQuery(limits), needs)
        page = await directory.analyse(request, catalog, _CLOSEST_SHOWN)
    except TooComplexError:
        return None
    return page if page.near_misses else None


def _which_person(name: str, named: ResultPage, question: str) -> Declined:
    if not named.total:
        return Declined(Reason.NO_SUCH_PERSON, (name,))
    people = named.employees if named.total <= _NAMESAKES_OFFERED else []
    before, found, after = question.partition(name)
    names = [person.name for person in people]
    plain = (
        one.name if names.count(one.name) == 1 and re.fullmatch(r"[\w '-]+", one.name) else one.id
        for one in people
    )
    options = tuple(f"{before}{each}{after}" for each in plain) if found else ()
    return Declined(Reason.NAMESAKES, (name,), options)
