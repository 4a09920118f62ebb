"""Looks up what the parser read."""

from dataclasses import replace

from employee_agent.directory import Directory
from employee_agent.findings import Findings, Found
from employee_agent.query import Declined, Earlier, People, Query


async def look_up(
    directory: Directory, request: People, earlier: Earlier | None
) -> Findings | Declined:
    page = await directory.search(request.query, request.offset)
    if request.offset and earlier and earlier.version != page.directory.version:
        # Offsets have shifted: going on would skip or repeat people.
        page = await directory.search(request.query)
        return Findings((Found(replace(request, offset=0), page, restarted=True),))
    if page.total or not request.query.name:
        return Findings((Found(request, page),))

    # No match may mean that Mary lacks the skill, or that there is no Mary.
    named = (
        await directory.search(Query(name=request.query.name)) if request.query.condition else page
    )
    if not named.total and request.if_no_such_name:
        return request.if_no_such_name
    return Findings((Found(request, page, others_of_that_name=tuple(named.employees)),))
