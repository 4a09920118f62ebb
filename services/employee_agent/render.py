"""Writes every answer and every question back. Each name and number comes from the directory."""

import re
from dataclasses import dataclass
from typing import Any

from employee_agent import wording
from employee_agent.catalog import Catalog
from employee_agent.directory import PAGE_SIZE, Person, Snapshot
from employee_agent.findings import Findings, Found, Outcome
from employee_agent.query import Declined, Doubt, Earlier, Query, Skills, Term, joined, terms_of

SAMPLE_NOTICE = (
    "This is a sample company. Load your own with `--employees FILE` or `SENNIT_EMPLOYEES`."
)

_MOST_NOT_COUNTED = 5
_DOUBTS = {
    Doubt.WORDS: "I did not understand {words}. I search by skill and by name.",
    Doubt.SCOPE: "{words} can be read in more than one way.",
    Doubt.PART_OF_A_NAME: "No skill is called just {words}, but some have it in their name.",
    Doubt.NO_SUCH_PERSON: "No one in the directory is named {words}.",
    Doubt.NOTHING_EARLIER: "That refers to an earlier list of people, and I have none to go on.",
    Doubt.NOTHING_MORE: "There is no more: the last answer showed everything.",
    Doubt.TOO_COMPLEX: "That question is too long or too involved for one search.",
    Doubt.BEYOND_THE_TOOLS: "I cannot answer {words} from the directory. "
    "I search by skill and by name.",
}


@dataclass(frozen=True)
class Answer:
    text: str
    data: dict[str, Any]
    earlier: Earlier


def answer(outcome: Outcome, snapshot: Snapshot) -> Answer:
    if isinstance(outcome, Skills):
        return _skills(outcome, snapshot)
    return _people(outcome, snapshot)


def question_back(declined: Declined, catalog: Catalog) -> str:
    words = ", ".join(f"“{_shortened(word)}”" for word in declined.words) or "that"
    said = _DOUBTS[declined.doubt].format(words=words)
    if declined.options:
        numbered = [f"{number}. {option}" for number, option in enumerate(declined.options, 1)]
        return _paragraphs(f"{said} Which do you mean?", "\n".join(numbered))
    return f"{said} Try, for example: {example(catalog)}"


def example(catalog: Catalog) -> str:
    """A question that works with this directory."""
    short = [skill for skill in catalog.skills if len(skill) <= 40][:2]
    if not short:
        return "List all employees"
    return wording.question(joined("or", (Term(skill, (skill,)) for skill in short)))


def _people(findings: Findings, snapshot: Snapshot) -> Answer:
    sections = [_section(found, findings.by_model, snapshot) for found in findings.found]
    if findings.unused:
        unused = ", ".join(f"“{word}”" for word in findings.unused)
        sections.append(f"Not applied: {unused}. The search is only what “Read as” says.")

    last = findings.found[-1]
    people = {person.id: person for found in findings.found for person in found.page.employees}
    data = {
        # Several sections are answered only when each is whole, so this counts everyone once.
        "total": last.page.total if len(findings.found) == 1 else len(people),
        "employees": [
            person.model_dump(exclude={"label"}, exclude_defaults=True)
            for person in people.values()
        ],
        "reading": "; ".join(wording.reading(found.request.query) for found in findings.found),
        "path": "model" if findings.by_model else "exact",
        "offset": last.page.offset,
        "next_offset": last.page.next_offset,
        "unknown_skills": [
            skill for found in findings.found for skill in found.page.unknown_skills
        ],
        "sample": snapshot.about.sample,
    }
    # After a count no one has been shown, so "more" starts at the first person.
    unseen = 0 if last.request.count and last.page.total else last.page.next_offset
    query = last.request.query if len(findings.found) == 1 else None
    earlier = Earlier(query, last.request.count, unseen, last.page.directory.version)
    return Answer(_paragraphs(*sections, _notice(snapshot)), data, earlier)


def _section(found: Found, by_model: bool, snapshot: Snapshot) -> str:
    request, page = found.request, found.page
    head = [f"Read as: {_plain(wording.reading(request.query))}"]
    if by_model:
        head[0] += " (by the model)"
    if request.role:
        head.append(f"“{request.role}” is read as anyone with these skills, whatever their title.")
    absent = {term.skills[0]: term for term in terms_of(request.query.condition) if term.absent}
    head += [_no_one_has(term, snapshot.catalog) for term in absent.values()]
    head += _not_counted(request.query, snapshot.catalog)
    head += [f"{_plain(wording.reading(query))}: {_count(n)}" for query, n in found.parts]
    if found.restarted:
        head.append("The directory has changed, so the list starts again.")
    head.append(_total(found))

    if found.others_of_that_name:
        others = _lines([_line(person) for person in found.others_of_that_name])
        return _paragraphs(_lines(head), "Of that name, but not a match:", others)
    if request.count:
        return _paragraphs(_lines(head), "Say “list them” for the names." if page.total else "")
    if request.query.name and not request.query.condition and page.total <= 5:
        people = _paragraphs(*map(_profile, page.employees))
    else:
        people = _lines([_line(person) for person in page.employees])
    return _paragraphs(_lines(head), people, _paging(page.offset, len(page.employees), page.total))


def _total(found: Found) -> str:
    total, everyone = found.page.total, found.page.directory.people
    query = found.request.query
    if not query.condition and not query.name:
        return f"The directory has {_count(total)}."
    if not total:
        return f"No one matches (0 of {_count(everyone)})."
    return f"{_count(total)} {'matches' if total == 1 else 'match'}, of {everyone:,}."


def _no_one_has(term: Term, catalog: Catalog) -> str:
    said = f"No one lists “{_plain(term.skills[0])}” as a skill."
    near = catalog.near(term.skills[0])
    return f"{said} Similar names: {_plain(', '.join(near))}." if near else said


def _not_counted(query: Query, catalog: Catalog) -> list[str]:
    """Whoever wrote "Advanced Python" must not be missed without a word."""
    terms = [term for term in terms_of(query.condition) if not term.absent]
    counted = {skill for term in terms for skill in term.skills}
    fuller = (name for term in terms for name in catalog.fuller_names(term.said))
    left = [f"“{_shortened(name)}”" for name in dict.fromkeys(fuller) if name not in counted]
    more = f" and {len(left) - _MOST_NOT_COUNTED:,} more" if len(left) > _MOST_NOT_COUNTED else ""
    named = ", ".join(left[:_MOST_NOT_COUNTED])
    return [f"Not counted, as other skills: {named}{more}."] if left else []


def _line(person: Person) -> str:
    return _plain(f"{person.label}: {', '.join(person.skills) or 'no skills listed'}")


def _profile(person: Person) -> str:
    facts = (person.title, person.team, person.location)
    lines = [", ".join([f"{person.name} (id {person.id})", *filter(None, facts)])]
    if person.availability:
        lines.append(f"Availability: {person.availability}")
    for heading, by_skill in (("Levels, of 5", person.levels), ("Years", person.years)):
        if by_skill:
            lines.append(f"{heading}: " + ", ".join(f"{s} {n:g}" for s, n in by_skill.items()))
    return _lines([_line(person), *map(_plain, lines)])


def _skills(request: Skills, snapshot: Snapshot) -> Answer:
    every = list(snapshot.catalog.skills.items())
    start = request.offset if request.offset < len(every) else 0
    shown = every[start : start + PAGE_SIZE]
    end = start + len(shown)
    head = [
        "Read as: the skills in the directory",
        f"{len(every):,} skill{'' if len(every) == 1 else 's'}, "
        f"among {_count(snapshot.about.people)}.",
    ]
    body = [
        _lines([f"{_plain(skill)}: {_count(people)}" for skill, people in shown]),
        _paging(start, len(shown), len(every)),
    ]
    next_offset = end if end < len(every) else None
    data = {
        "total": len(every),
        "skills": [{"name": skill, "people": people} for skill, people in shown],
        "offset": start,
        "next_offset": next_offset,
        "sample": snapshot.about.sample,
    }
    text = _paragraphs(_lines(head), *([] if request.count else body), _notice(snapshot))
    unseen = 0 if request.count else next_offset
    return Answer(text, data, Earlier(None, request.count, unseen, snapshot.about.version))


def _paging(offset: int, shown: int, total: int) -> str:
    if shown == total or not shown:
        return ""
    more = " Say “more” for the next page." if offset + shown < total else ""
    return f"Showing {offset + 1:,} to {offset + shown:,} of {total:,}.{more}"


def _notice(snapshot: Snapshot) -> str:
    return SAMPLE_NOTICE if snapshot.about.sample else ""


def _count(people: int) -> str:
    return "1 person" if people == 1 else f"{people:,} people"


def _shortened(text: str) -> str:
    return _plain(text if len(text) <= 120 else f"{text[:119]}…")


def _plain(text: str) -> str:
    """Text from a file or a model stays on its line, and becomes no link, image or tag."""
    return re.sub(r"<(?=[\w/!?])|(?<=\])\(", r"\\\g<0>", " ".join(text.split()))


def _lines(lines: list[str]) -> str:
    # Two spaces keep the lines apart in Markdown, and do not show in plain text.
    return "  \n".join(lines)


def _paragraphs(*paragraphs: str) -> str:
    return "\n\n".join(filter(None, paragraphs))
