"""Text that several kinds of answer share: a person's line, and notes on what was left out."""

from collections.abc import Sequence

from employee_agent import tables
from employee_agent.catalog import Catalog
from employee_agent.layout import count, lines, paragraphs, plain, some
from employee_agent.mcp_results import PersonRecord, ResultPage
from employee_agent.query import FIELDS, Condition, Detail, Term, leaves_of, terms_of
from employee_agent.words import keys_of

RESTARTED = "The directory has changed, so the list starts again."


def line(person: PersonRecord, condition: Condition | None = None) -> str:
    """A person's skills, and whatever else the condition asked about."""
    skills = f"{person.label}: {', '.join(person.skills) or 'no skills listed'}"
    asked = {leaf.field for leaf in leaves_of(condition) if isinstance(leaf, Detail)}
    facts = [getattr(person, field) for field in FIELDS if field in asked]
    facts += measures(person, [term for term in terms_of(condition) if term.measure.bounds])
    return plain(" — ".join(filter(None, [skills, ", ".join(filter(None, facts))])))


def measures(person: PersonRecord, terms: Sequence[Term]) -> list[str]:
    said = []
    for term in terms:
        level, years = (tables.best(person, term, field) for field in ("levels", "years"))
        facts = [f"level {level:g}"] if level else []
        facts += [] if years is None else [f"for {years:g} year{'' if years == 1 else 's'}"]
        if facts:
            said.append(" ".join([term.skills[0] if len(term.skills) == 1 else term.said, *facts]))
    return list(dict.fromkeys(said))


def left_out(condition: Condition | None, page: ResultPage, catalog: Catalog) -> list[str]:
    absent = {term.skills[0]: term for term in terms_of(condition) if term.absent}
    said = [_no_one_has(term, catalog) for term in absent.values()]

    # Tell the user that a search for Python did not count "Python Tooling".
    terms = [term for term in terms_of(condition) if not term.absent]
    counted = {skill for term in terms for skill in term.skills}
    fuller = [n for term in terms for n in catalog.fuller_names(term.said) if n not in counted]
    said += [f"Not counted, as other skills: {some(fuller)}."] if fuller else []

    details = [leaf for leaf in leaves_of(condition) if isinstance(leaf, Detail)]
    if states := {v for detail in details if detail.field == "availability" for v in detail.values}:
        between = [
            v for v in catalog.details.available("partly", "unclear").values if v not in states
        ]
        said += (
            [f"Not counted, as other kinds of availability: {some(between)}."] if between else []
        )
    said += _other_places(details, catalog) + _blanks(details, page)
    if page.unrecorded:
        said.append(f"Not counted, as no level or years are recorded: {count(page.unrecorded)}.")
    return said


def _other_places(details: Sequence[Detail], catalog: Catalog) -> list[str]:
    """Tells the user that a search for Berlin did not count "Berlin Mitte"."""
    asked = {value for detail in details if detail.field == "location" for value in detail.values}
    names = [set(keys_of(value)) for value in asked]
    others = (value for value in catalog.details.values.get("location", ()) if value not in asked)
    fuller = [value for value in others if any(name < set(keys_of(value)) for name in names)]
    return [f"Taken for other places: {some(fuller)}."] if fuller else []


def _blanks(details: Sequence[Detail], page: ResultPage) -> list[str]:
    """Someone with no location matches "outside Berlin", and may be in Berlin all the same."""
    said = []
    for field in dict.fromkeys(detail.field for detail in details):
        if blank := [one.label for one in page.employees if not getattr(one, field)]:
            said.append(f"Counted, though no {field} is recorded: {some(blank)}.")
    return said


def _no_one_has(term: Term, catalog: Catalog) -> str:
    said = f"No one lists “{plain(term.skills[0])}” as a skill."
    near = catalog.near(term.skills[0])
    return f"{said} Similar names: {plain(', '.join(near))}." if near else said


def near_misses(page: ResultPage | None, hint: bool = False) -> str:
    if not page or not page.near_misses:
        return ""
    first, total = page.near_misses[0], page.total - page.total_matches
    head = f"Near misses, not matches: {count(total)} with {len(first.has)} of the "
    people = (
        plain(f"{one.label}: lacks {', '.join(one.lacks)}; has {', '.join(one.has)}")
        for one in page.near_misses
    )
    more = "Ask “who is closest?” for them all." if hint and page.next_offset else ""
    return paragraphs(f"{head}{len(first.has) + len(first.lacks)}.", lines(people), more)


def not_applied(words: Sequence[str]) -> str:
    unused = ", ".join(f"“{word}”" for word in words)
    return f"Not applied: {unused}. The search is only what “Read as” says." if words else ""
