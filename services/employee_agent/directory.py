"""Calls employee-mcp, and caches its skill names and field values for each directory version."""

from __future__ import annotations

import asyncio
from dataclasses import dataclass
from typing import TYPE_CHECKING

from pydantic import JsonValue

from employee_agent import wording
from employee_agent.catalog import Catalog
from employee_agent.clauses import MAX_NEEDS, MAX_TEXT, Arguments, clauses_of
from employee_agent.details import Details
from employee_agent.mcp_results import DirectoryInfo, NamedCount, ResultPage
from employee_agent.query import (
    FIELDS,
    Analysis,
    Condition,
    Field,
    Kind,
    PeopleQuery,
    TooComplexError,
)
from employee_agent.vocabulary import Vocabulary

if TYPE_CHECKING:
    from sennit import Task

SERVER = "employee-mcp"
PAGE_SIZE = 50
TOOLS: dict[Kind, str] = {
    "ranking": "rank_employees",
    "near_misses": "find_near_misses",
    "team": "find_team",
    "stand_ins": "find_stand_ins",
    "risks": "find_skill_risks",
    "breakdown": "break_down",
}
_PEOPLE_PER_CALL = 200
_NAMES_PER_CALL = 1000


@dataclass(frozen=True)
class Snapshot:
    """The names in one version of the directory."""

    about: DirectoryInfo
    catalog: Catalog


_latest: dict[Vocabulary, Snapshot] = {}
_reading: dict[Vocabulary, asyncio.Lock] = {}


def search_arguments(query: PeopleQuery) -> Arguments:
    arguments: Arguments = {}
    if query.condition:
        arguments["any_of"] = [*clauses_of(query.condition)]
    if query.name:
        arguments["name"] = query.name
    return arguments


def analysis_arguments(analysis: Analysis) -> Arguments:
    if len(analysis.needs) > MAX_NEEDS:
        raise TooComplexError
    needs: JsonValue = [_need(need) for need in analysis.needs]
    fewest, most = analysis.holders
    own: dict[str, Arguments] = {
        "ranking": {"nice_to_have": needs, "by": analysis.by},
        "near_misses": {"needs": needs},
        "team": {"needs": needs},
        "stand_ins": {"name": analysis.person},
        "risks": {"name": analysis.person, "min_people": fewest, "max_people": most},
        "breakdown": {"by": analysis.by, "rarest_first": analysis.rarest_first},
    }
    given = {name: value for name, value in own[analysis.kind].items() if value}
    return search_arguments(analysis.query) | given


def _need(need: Condition) -> Arguments:
    clause, *others = clauses_of(need)
    if others:
        raise TooComplexError
    return clause | {"label": wording.label(need)[:MAX_TEXT]}


class DirectoryClient:
    """Makes one task's calls to employee-mcp, and notices when the directory changes."""

    def __init__(self, task: Task, vocabulary: Vocabulary) -> None:
        self._task = task
        self._vocabulary = vocabulary
        # What the latest reply said of the directory.
        self.about: DirectoryInfo | None = None

    async def snapshot(self) -> Snapshot:
        """The cached names, unless a reply has shown them to be out of date."""
        if not (cached := self._cached()):
            # Tasks that find the cache out of date together wait for one of them to fill it.
            async with _reading.setdefault(self._vocabulary, asyncio.Lock()):
                cached = self._cached() or await self._read_names()
                _latest[self._vocabulary] = cached
        return cached

    def _cached(self) -> Snapshot | None:
        cached = _latest.get(self._vocabulary)
        if cached and self.about and self.about.version != cached.about.version:
            return None
        return cached

    async def _read_names(self) -> Snapshot:
        skills, about = await self._names("get_skills", {})
        values: dict[Field, list[str]] = {}
        for field in FIELDS:
            if self.about and field in self.about.fields:
                values[field] = [
                    v.name for v in (await self._names("break_down", {"by": field}))[0]
                ]

        def index() -> Catalog:
            counts = {skill.name: skill.people for skill in skills}
            return Catalog(counts, self._vocabulary, Details(values), about.fields, about.top_level)

        # Use the first page's version, so that a change while paging makes this snapshot stale.
        return Snapshot(about, await asyncio.to_thread(index))

    async def _names(
        self, tool: str, arguments: Arguments
    ) -> tuple[list[NamedCount], DirectoryInfo]:
        pages = [await self._call(tool, arguments | {"offset": 0, "limit": _NAMES_PER_CALL})]
        while offset := pages[-1].next_offset:
            paging: Arguments = {"offset": offset, "limit": _NAMES_PER_CALL}
            pages.append(await self._call(tool, arguments | paging))
        return [count for page in pages for count in page.counts], pages[0].directory

    async def is_current(self, snapshot: Snapshot) -> bool:
        """Whether the directory still has this version. Makes a call only if no reply has said."""
        about = self.about or (await self._call("get_skills", {"limit": 0})).directory
        return about.version == snapshot.about.version

    async def search(
        self, query: PeopleQuery, offset: int = 0, limit: int = PAGE_SIZE
    ) -> ResultPage:
        return await self._pages("search_employees", search_arguments(query), offset, limit)

    async def analyse(
        self, analysis: Analysis, catalog: Catalog, limit: int = PAGE_SIZE
    ) -> ResultPage:
        tool, arguments = TOOLS[analysis.kind], analysis_arguments(analysis)
        if analysis.kind == "team":
            return await self._call(tool, arguments)
        if catalog.same_skills and (
            analysis.kind in ("stand_ins", "risks") or analysis.by == "skill"
        ):
            arguments["same_skills"] = [[*names[:200]] for names in catalog.same_skills]
        if analysis.top:
            limit = max(0, min(limit, analysis.top - analysis.offset))
        return await self._pages(tool, arguments, analysis.offset, limit)

    async def _pages(self, tool: str, arguments: Arguments, offset: int, limit: int) -> ResultPage:
        end = offset + limit
        page = await self._call(tool, arguments | _paging(offset, end))
        while page.next_offset and page.next_offset < end:
            page = page.followed_by(
                await self._call(tool, arguments | _paging(page.next_offset, end))
            )
        return page

    async def _call(self, tool: str, arguments: Arguments) -> ResultPage:
        page = ResultPage.model_validate(await self._task.use_tool(SERVER, tool, arguments))
        self.about = page.directory
        return page


def _paging(offset: int, end: int) -> Arguments:
    return {"offset": offset, "limit": min(end - offset, _PEOPLE_PER_CALL)}
