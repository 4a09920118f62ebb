"""Puts an analysis into words: a ranking, near misses, a team, stand-ins, risks or a breakdown."""

from employee_agent import answer_parts, wording
from employee_agent.catalog import Catalog
from employee_agent.findings import AnalysisResult
from employee_agent.layout import count, lines, paging, paragraphs, plain, some
from employee_agent.mcp_results import PersonRecord, ResultPage
from employee_agent.query import FIELDS, Analysis, PeopleQuery, all_of, terms_of


def reading(analysed: AnalysisResult) -> str:
    request, whom = analysed.request, analysed.about_whom
    needs = "; ".join(wording.reading(PeopleQuery(need)) for need in request.needs)
    who = wording.reading(request.query)
    among = f", among: {who}" if request.query.condition else ""
    fewest, most = request.holders
    few = count(most) if fewest == most else f"{fewest} to {most} people"
    order = f", most {request.by} first" if request.by == "years" else ", highest level first"
    grouping = (
        "skills, by how many have them" if request.by == "skill" else f"people by {request.by}"
    )
    said = {
        "ranking": f"must have: {who}. Nice to have: {needs}" if needs else f"{who}{order}",
        "near_misses": f"closest to all of: {needs}{among}",
        "team": f"the fewest people who cover: {needs}{among}",
        "stand_ins": f"stand-ins for {whom}, by skills shared{among}",
        "risks": f"skills{whom and f' of {whom}'} held by only {few}{among}",
        "breakdown": f"{grouping}{', rarest first' * request.rarest_first}{among}",
    }
    return said[request.kind] + (f"; the first {request.top}" if request.top else "")


def text(analysed: AnalysisResult, catalog: Catalog) -> str:
    request, page = analysed.request, analysed.page
    head = [f"Read as: {plain(reading(analysed))}{' (by the model)' * analysed.by_model}"]
    head += answer_parts.left_out(all_of([request.query.condition, *request.needs]), page, catalog)
    head += [answer_parts.RESTARTED] * analysed.restarted
    total, body = _WRITERS[request.kind](request, page)
    shown = len(page.everyone or page.counts)
    pages = paging(page.offset, shown, min(page.total, request.top or page.total))
    closest = answer_parts.near_misses(analysed.closest, hint=True)
    return paragraphs(
        lines([*head, total]), body, pages, closest, answer_parts.not_applied(analysed.unused)
    )


def _ranking(request: Analysis, page: ResultPage) -> tuple[str, str]:
    terms = list(terms_of(request.query.condition))
    people = []
    for place, one in enumerate(page.employees, page.offset + 1):
        reasons = [", ".join(answer_parts.measures(one, terms)), *_reasons(one, "also has")]
        why = "; ".join(filter(None, reasons)) or ", ".join(one.skills)
        people.append(f"{place}. {_who(one)}: {plain(why)}")
    matches = "matches" if page.total == 1 else "match"
    total = f"{count(page.total)} {matches}, of {page.directory.people:,}."
    return total if page.total else "No one has the must-haves.", lines(people)


def _near_misses(_: Analysis, page: ResultPage) -> tuple[str, str]:
    total = f"All of them: {count(page.total_matches) if page.total_matches else 'no one'}."
    if not page.total:
        total = "No one has any of them."
    return total, paragraphs(
        lines(map(answer_parts.line, page.matches)), answer_parts.near_misses(page)
    )


def _team(_: Analysis, page: ResultPage) -> tuple[str, str]:
    said = [f"No one covers {some(page.uncovered, 24)}."] if page.uncovered else []
    if page.total:
        what = "the rest" if page.uncovered else "it all"
        proof = "No smaller team does, though others of this size may."
        if not page.exact:
            proof = "The search was cut short, so a smaller team may exist."
        said.append(f"{count(page.total)} can cover {what}. {proof}")
    members = (f"{_who(one)}: {plain(', '.join(one.has))}" for one in page.employees)
    return lines(said), lines(members)


def _stand_ins(_: Analysis, page: ResultPage) -> tuple[str, str]:
    said = [answer_parts.line(page.person)] if page.person else []
    said += [f"No one else has {some(page.uncovered, 10)}."] if page.uncovered else []
    said += [f"With at least one of these skills: {count(page.total) if page.total else 'no one'}."]
    people = (
        f"{place}. {_who(one)}: {plain('; '.join(_reasons(one, 'has')))}"
        for place, one in enumerate(page.employees, page.offset + 1)
    )
    return lines(said), lines(people)


def _risks(_: Analysis, page: ResultPage) -> tuple[str, str]:
    skills = (plain(f"{skill.name}: {', '.join(skill.holders)}") for skill in page.skills)
    return f"{count(page.total, 'skill')}." if page.total else "No such skill.", lines(skills)


def _breakdown(request: Analysis, page: ResultPage) -> tuple[str, str]:
    said = f"{count(page.people)}, in {count(page.total, 'group')}."
    if request.by == "skill":
        said = f"{count(page.total, 'skill')}, among {count(page.people)}."
    if page.without_value:
        said += f" No {request.by} is recorded for {count(page.without_value)}."
    prefix = "Level " if request.by == "level" else ""
    return said, lines(f"{prefix}{plain(one.name)}: {count(one.people)}" for one in page.groups)


def _who(person: PersonRecord) -> str:
    facts = ", ".join(filter(None, (getattr(person, f) for f in FIELDS if f != "team")))
    return plain(f"{person.label} ({facts})" if facts else person.label)


def _reasons(person: PersonRecord, has: str) -> list[str]:
    reasons = {has: person.has, "lower level in": person.weaker, "lacks": person.lacks}
    return [f"{words} {', '.join(names)}" for words, names in reasons.items() if names]


_WRITERS = {
    "ranking": _ranking,
    "near_misses": _near_misses,
    "team": _team,
    "stand_ins": _stand_ins,
    "risks": _risks,
    "breakdown": _breakdown,
}
