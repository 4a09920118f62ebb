"""Our view of employee-mcp: typed replies, and the skill list cached by the directory's version."""

from __future__ import annotations

from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Any, TypeVar

from pydantic import BaseModel

from employee_agent.catalog import Catalog
from employee_agent.query import Query, clauses_of
from employee_agent.vocabulary import Vocabulary

if TYPE_CHECKING:
    from sennit import Task

SERVER = "employee-mcp"
PAGE_SIZE = 50
_SKILLS_PER_CALL = 1000


class About(BaseModel):
    version: str
    people: int
    sample: bool


class Person(BaseModel):
    id: str
    name: str
    label: str
    skills: list[str]
    title: str | None = None
    team: str | None = None
    location: str | None = None
    availability: str | None = None
    levels: dict[str, int] = {}
    years: dict[str, float] = {}


class Page(BaseModel):
    employees: list[Person]
    total: int
    offset: int
    next_offset: int | None
    unknown_skills: list[str]
    directory: About


class _SkillCount(BaseModel):
    name: str
    people: int


class _SkillPage(BaseModel):
    skills: list[_SkillCount]
    next_offset: int | None
    directory: About


@dataclass(frozen=True)
class Snapshot:
    """The skills of one version of the directory."""

    about: About
    catalog: Catalog


_Reply = TypeVar("_Reply", bound=BaseModel)
_latest: dict[Vocabulary, Snapshot] = {}


def search_arguments(query: Query) -> dict[str, Any]:
    arguments: dict[str, Any] = {}
    if query.condition:
        arguments["any_of"] = [
            {field: _as_lists(skills) for field, skills in asdict(clause).items() if skills}
            for clause in clauses_of(query.condition)
        ]
    if query.name:
        arguments["name"] = query.name
    return arguments


def _as_lists(skills: tuple[Any, ...]) -> list[Any]:
    return [list(skill) if isinstance(skill, tuple) else skill for skill in skills]


class Directory:
    """The directory, as one task sees it."""

    def __init__(self, task: Task, vocabulary: Vocabulary) -> None:
        self._task = task
        self._vocabulary = vocabulary
        self._version: str | None = None

    async def snapshot(self) -> Snapshot:
        """The cached skills, unless a reply has shown them to be out of date."""
        cached = _latest.get(self._vocabulary)
        if cached and self._version in (None, cached.about.version):
            return cached
        counts: dict[str, int] = {}
        versions: list[About] = []
        offset: int | None = 0
        while offset is not None:
            page = await self._call(_SkillPage, "get_skills", offset=offset, limit=_SKILLS_PER_CALL)
            counts.update({skill.name: skill.people for skill in page.skills})
            versions.append(page.directory)
            offset = page.next_offset
        self.note(versions[-1])
        # Pages of mixed versions go by the first, so that they count as out of date.
        _latest[self._vocabulary] = Snapshot(versions[0], Catalog(counts, self._vocabulary))
        return _latest[self._vocabulary]

    async def is_current(self, snapshot: Snapshot) -> bool:
        """Whether the directory still has this version. Asks only if no reply has told yet."""
        if self._version is None:
            self.note((await self._call(_SkillPage, "get_skills", limit=0)).directory)
        return self._version == snapshot.about.version

    async def search(self, query: Query, offset: int = 0) -> Page:
        arguments = search_arguments(query)
        page = await self._call(
            Page, "search_employees", **arguments, offset=offset, limit=PAGE_SIZE
        )
        self.note(page.directory)
        return page

    def note(self, about: About) -> None:
        self._version = about.version

    async def _call(self, reply: type[_Reply], tool: str, **arguments: Any) -> _Reply:
        return reply.model_validate(await self._task.use_tool(SERVER, tool, arguments))
