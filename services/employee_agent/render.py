"""Writes every answer. Each name and number comes from the directory."""

from collections.abc import Iterable
from dataclasses import dataclass

from pydantic import JsonValue

from employee_agent import answer_parts, reports, tables, wording
from employee_agent.catalog import Catalog
from employee_agent.directory import PAGE_SIZE
from employee_agent.findings import AnalysisResult, Findings, Outcome, SearchResult
from employee_agent.layout import count, lines, paging, paragraphs, plain
from employee_agent.mcp_results import DirectoryInfo, NamedCount, PersonRecord, ResultPage
from employee_agent.query import LastAnswer, SkillsRequest

SAMPLE_NOTICE = (
    "This is a sample company. Load your own with `--employees FILE` or `SENNIT_EMPLOYEES`."
)
STALE_NOTICE = (
    "The directory's files have changed and cannot be read, so this is the last good data. "
    "`sennit doctor` names the cause."
)


@dataclass(frozen=True)
class RenderedAnswer:
    """An answer's text and data, and what to remember for a follow-up."""

    text: str
    data: dict[str, JsonValue]
    earlier: LastAnswer


def answer(outcome: Outcome, catalog: Catalog, about: DirectoryInfo) -> RenderedAnswer:
    if isinstance(outcome, SkillsRequest):
        written = _skills(outcome, catalog, about)
    elif isinstance(outcome, AnalysisResult):
        written = _analysis(outcome, catalog)
    else:
        written = _people(outcome, catalog)
    text = paragraphs(written.text, STALE_NOTICE * about.stale, SAMPLE_NOTICE * about.sample)
    return RenderedAnswer(text, written.data | {"sample": about.sample}, written.earlier)


def rows(
    outcome: Outcome, catalog: Catalog, about: DirectoryInfo, earlier: LastAnswer, limit: int
) -> RenderedAnswer:
    """An answer with only the table, for export. It does not change what a follow-up refers to."""
    if isinstance(outcome, SkillsRequest):
        start = outcome.offset if earlier.version == about.version else 0
        table = _skill_table(catalog, start, limit)
    elif isinstance(outcome, AnalysisResult):
        table = tables.of_analysis(outcome.request, outcome.page)
    else:
        request, page = outcome.found[0].request, outcome.found[0].page
        table = tables.of_people(page.employees, [request.query.condition], page, page.total)
    next_offset = earlier.next_offset if earlier.version == about.version else 0
    now = LastAnswer(earlier.query, earlier.count, next_offset, about.version, earlier.analysis)
    return RenderedAnswer("The rows are in this result's data.", {"table": table}, now)


def _people(findings: Findings, catalog: Catalog) -> RenderedAnswer:
    sections = [_section(found, findings.by_model, catalog) for found in findings.found]
    last = findings.found[-1]
    people = {person.id: person for found in findings.found for person in found.page.employees}
    # Several sections are answered only when each is whole, so this counts everyone once.
    total = last.page.total if len(findings.found) == 1 else len(people)
    conditions = [found.request.query.condition for found in findings.found]
    data: dict[str, JsonValue] = {
        "kind": "people",
        "total": total,
        "employees": _records(people.values()),
        "reading": "; ".join(wording.reading(found.request.query) for found in findings.found),
        "path": "model" if findings.by_model else "exact",
        "offset": last.page.offset,
        "next_offset": last.page.next_offset,
        "unknown_skills": [s for found in findings.found for s in found.page.unknown_skills],
        "table": tables.of_people([*people.values()], conditions, last.page, total),
    }
    if last.closest:
        data["near_misses"] = _records(last.closest.near_misses)
    # After a count no one has been shown, so "more" starts at the first person.
    unseen = 0 if last.request.count and last.page.total else last.page.next_offset
    query = last.request.query if len(findings.found) == 1 else None
    earlier = LastAnswer(query, last.request.count, unseen, last.page.directory.version)
    return RenderedAnswer(
        paragraphs(*sections, answer_parts.not_applied(findings.unused)), data, earlier
    )


def _analysis(analysed: AnalysisResult, catalog: Catalog) -> RenderedAnswer:
    request, page = analysed.request, analysed.page
    following = page.next_offset if (page.next_offset or 0) < (request.top or page.total) else None
    data: dict[str, JsonValue] = {
        "kind": request.kind,
        "total": page.total_matches if request.kind == "near_misses" else page.total,
        "reading": reports.reading(analysed),
        "path": "model" if analysed.by_model else "exact",
        "offset": page.offset,
        "next_offset": following,
        "unknown_skills": [*page.unknown_skills],
        "table": tables.of_analysis(request, page),
    }
    if request.kind == "risks" or request.by == "skill":
        data["skills"] = [skill.model_dump(exclude_defaults=True) for skill in page.counts]
    elif request.kind != "breakdown":
        data["employees"] = _records([*page.employees, *page.matches])
    if closest := page if request.kind == "near_misses" else analysed.closest:
        data["near_misses"] = _records(closest.near_misses)
    if request.kind in ("team", "stand_ins"):
        data["uncovered"] = [*page.uncovered]
    if request.kind == "team":
        data["exact"] = page.exact
    # "Them" can mean those who were ranked or counted, but not a team or a list of skills.
    whole = request.kind in ("ranking", "breakdown") and not request.top and request.by != "skill"
    query = request.query if whole else None
    earlier = LastAnswer(query, False, following, page.directory.version, request)
    return RenderedAnswer(reports.text(analysed, catalog), data, earlier)


def _records(people: Iterable[PersonRecord]) -> JsonValue:
    return [person.model_dump(exclude={"label"}, exclude_defaults=True) for person in people]


def _section(found: SearchResult, by_model: bool, catalog: Catalog) -> str:
    request, page, condition = found.request, found.page, found.request.query.condition
    head = [f"Read as: {plain(wording.reading(request.query))}{' (by the model)' * by_model}"]
    if request.role:
        why = "no title says so" if "title" in catalog.columns else "the directory has no titles"
        head.append(f"“{request.role}” is read as anyone, whatever their title: {why}.")
    head += answer_parts.left_out(condition, page, catalog)
    head += [f"{plain(wording.reading(query))}: {count(n)}" for query, n in found.parts]
    head += [answer_parts.RESTARTED] * found.restarted
    head.append(_total(found))
    if request.wanted:
        head.append(f"You asked for {request.wanted}; everyone who matches is listed.")

    if found.others_of_that_name:
        others = lines(answer_parts.line(person, condition) for person in found.others_of_that_name)
        return paragraphs(lines(head), "Of that name, but not a match:", others)
    if found.closest:
        return paragraphs(lines(head), answer_parts.near_misses(found.closest, hint=True))
    if request.count:
        return paragraphs(lines(head), "Say “list them” for the names." if page.total else "")
    if request.query.name and not condition and page.total <= 5:
        people = paragraphs(*(_profile(person, page) for person in page.employees))
    else:
        people = lines(answer_parts.line(person, condition) for person in page.employees)
    return paragraphs(lines(head), people, paging(page.offset, len(page.employees), page.total))


def _total(found: SearchResult) -> str:
    total, everyone = found.page.total, found.page.directory.people
    query = found.request.query
    if not query.condition and not query.name:
        return f"The directory has {count(total)}."
    if not total:
        return f"No one matches (0 of {count(everyone)})."
    return f"{count(total)} {'matches' if total == 1 else 'match'}, of {everyone:,}."


def _profile(person: PersonRecord, page: ResultPage) -> str:
    facts = (person.title, person.team, person.location)
    said = [", ".join([f"{person.name} (id {person.id})", *filter(None, facts)])]
    if person.availability:
        said.append(f"Availability: {person.availability}")
    levels = f"Levels, of {page.directory.top_level}"
    for heading, by_skill in ((levels, person.levels), ("Years", person.years)):
        if by_skill:
            said.append(f"{heading}: " + ", ".join(f"{s} {n:g}" for s, n in by_skill.items()))
    return lines([answer_parts.line(person), *map(plain, said)])


def _skills(request: SkillsRequest, catalog: Catalog, about: DirectoryInfo) -> RenderedAnswer:
    every = list(catalog.skills.items())
    start = request.offset if request.offset < len(every) else 0
    shown = every[start : start + PAGE_SIZE]
    end = start + len(shown)
    head = [
        "Read as: the skills in the directory",
        f"{count(len(every), 'skill')}, among {count(about.people)}.",
    ]
    body = [
        lines(f"{plain(skill)}: {count(people)}" for skill, people in shown),
        paging(start, len(shown), len(every)),
    ]
    next_offset = end if end < len(every) else None
    data: dict[str, JsonValue] = {
        "kind": "skills",
        "total": len(every),
        "skills": [{"name": skill, "people": people} for skill, people in shown],
        "offset": start,
        "next_offset": next_offset,
        "table": _skill_table(catalog, start, PAGE_SIZE),
    }
    text = paragraphs(lines(head), *([] if request.count else body))
    unseen = 0 if request.count else next_offset
    return RenderedAnswer(text, data, LastAnswer(None, request.count, unseen, about.version))


def _skill_table(catalog: Catalog, start: int, limit: int) -> tables.Table:
    shown = list(catalog.skills.items())[start : start + limit]
    counts = [NamedCount(name=skill, people=people) for skill, people in shown]
    return tables.of_counts("skill", counts, start, len(catalog.skills))
