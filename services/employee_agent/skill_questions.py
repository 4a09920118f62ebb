"""Reads a question that asks for people by their skills alone, or follows one up."""

from dataclasses import replace

from employee_agent import wording
from employee_agent.catalog import Catalog
from employee_agent.conditions import read_condition
from employee_agent.cursor import Cursor, DeclinedError, roles
from employee_agent.lexer import QuestionToken
from employee_agent.query import (
    Condition,
    LastAnswer,
    PeopleQuery,
    PeopleRequest,
    Reason,
    Term,
    all_of,
    joined,
    narrowed,
    parts_of,
    terms_of,
)
from employee_agent.roles import WordRole

_DETERMINERS = "(ARTICLE|EVERY|ALL_OF|ANY_OF|OF)*"
_NOUN = "(PEOPLE|JOB|THEM|THOSE)"
_SKILLS_THEN_NOUN = "(SKILL|FIELD|KINDS|AND|OR|COMMA|SLASH)+ (PEOPLE|JOB)"
_OPENING = f"""
    LIST* (COUNT | (WHO|WHICH) (BE (?= {_DETERMINERS} {_NOUN} | EVERY))? | THERE
          | (DO|CAN|BE|HAVE) (?= {_DETERMINERS} ({_NOUN} | {_SKILLS_THEN_NOUN} .)))?
"""
_SUBJECT = f"""
    ({_DETERMINERS} {_NOUN} (OF (THEM|THOSE))? | {_DETERMINERS} (?={_SKILLS_THEN_NOUN})
     | EVERY (?=WHO|THAT|WITH|WITHOUT))? THERE?
"""


def read(
    tokens: list[QuestionToken], catalog: Catalog, earlier: LastAnswer | None
) -> PeopleRequest:
    also = WordRole.ALSO in roles(tokens)
    cursor = Cursor([token for token in tokens if token.role is not WordRole.ALSO])
    jobs = [token for token in tokens if token.role is WordRole.JOB]
    job = next(
        (token.text for token in jobs if not token.details and "user" not in token.text), None
    )
    if cursor.sees("AND? OF"):
        request = _of_a_group(cursor, catalog, earlier)
    elif cursor.sees(f"WHAT_ABOUT | AND (?! LIST|COUNT|WHO|WHICH|THERE|DO|{_NOUN}) | BUT | OR"):
        request = _fragment(cursor, catalog, earlier, also)
    else:
        cursor.take("AND")
        request = _question(cursor, catalog, earlier)
        # "Who also knows Go?" and "who knows Go too?" continue from a list. After one person they
        # ask for others, and in "Go and Java too" the word only stresses the "and".
        continues = Cursor(tokens).sees("AND? (WHO|WHICH|COUNT) PEOPLE? ALSO") or (
            also and not Cursor(tokens).sees(".* SKILL .* (AND|BUT|COMMA) .* SKILL")
        )
        if continues and earlier and earlier.query and not earlier.query.name:
            request = replace(request, query=narrowed(earlier.query, request.query.condition))
    if jobs and not request.query.condition:
        if "title" not in catalog.columns:
            raise DeclinedError(Reason.NO_COLUMN, jobs[0].text, column="title")
        raise DeclinedError(Reason.NO_SUCH_VALUE, jobs[0].text, column="title")
    return replace(request, role=job)


def _question(cursor: Cursor, catalog: Catalog, earlier: LastAnswer | None) -> PeopleRequest:
    start = cursor.at
    if cursor.take("COUNT (BE THAT | THERE)? $"):
        return PeopleRequest(_earlier_query(earlier), count=True)
    opening = roles(cursor.take(_OPENING))
    nouns = cursor.take(_SUBJECT)
    subject = roles(nouns)
    title = all_of(
        token.details[0] for token in nouns if token.role is WordRole.JOB and token.details
    )
    # "Those who know Go" stands by itself; "which of those know Go" points back.
    generic = cursor.sees("WHO|THAT") or (
        cursor.sees("WITH|WITHOUT") and WordRole.OF not in subject
    )
    back = WordRole.THEM in subject or (WordRole.THOSE in subject and not generic)
    count = WordRole.COUNT in opening
    if cursor.sees("$"):
        if not subject or opening & {WordRole.DO, WordRole.CAN, WordRole.HAVE}:
            raise cursor.not_understood(start)
        return PeopleRequest(
            narrowed(_earlier_query(earlier) if back else PeopleQuery(), title), count
        )

    if not subject and WordRole.WHICH in opening and cursor.sees("KNOW|HAVE|NOT|DO NOT|LACK"):
        # "Which know Go?" has no subject but the last answer.
        back = True
    elif not _is_about_people(cursor, opening, subject):
        raise cursor.not_understood(start)
    # After a list, "those with Go" or "without Go" may pick from it, or start afresh.
    leans = subject == {WordRole.THOSE} or (
        not opening and not subject and cursor.sees("WITH|WITHOUT")
    )
    condition = read_condition(cursor, catalog)
    if not cursor.sees("$"):
        raise cursor.not_understood()
    if leans and not back and earlier and earlier.query and earlier.query != PeopleQuery():
        raise cursor.ambiguous(start, _afresh_or_narrowed(condition))
    before = _earlier_query(earlier) if back else PeopleQuery()
    return PeopleRequest(narrowed(before, all_of([condition, title])), count)


def _is_about_people(cursor: Cursor, opening: set[WordRole], subject: set[WordRole]) -> bool:
    """Whether what follows the opening and the subject can describe people."""
    described = cursor.sees(f"ARTICLE? {_SKILLS_THEN_NOUN}")
    if subject & {WordRole.PEOPLE, WordRole.JOB, WordRole.THEM, WordRole.THOSE}:
        # "Staff Python developers" names a rank; "are they Python developers?" does not.
        return not cursor.sees("ARTICLE? SKILL") or (described and WordRole.BE in opening)
    if described or subject:
        return True
    # "Which databases do we have?" and "list cloud skills" ask about skills.
    if WordRole.WHICH in opening or cursor.sees("ARTICLE? (SKILLS|FIELD|KINDS|RELATED_TO)"):
        return False
    if cursor.sees("ARTICLE? SKILL"):
        topic = any(token.meaning and not token.meaning.same for token in cursor.tokens)
        finds = opening == {WordRole.LIST} and not topic and not cursor.sees(".* (SKILLS|KINDS)")
        return finds or opening <= {WordRole.THERE}
    # "Doesn't anyone know Go?" and "is there no Go?" do not ask who lacks it.
    return bool(opening & {WordRole.WHO, WordRole.COUNT}) or not cursor.sees("DO|CAN|BE|NOT|EXCEPT")


def _afresh_or_narrowed(condition: Condition) -> list[str]:
    return [wording.question(condition), wording.question(condition, of_them=True)]


def _of_a_group(cursor: Cursor, catalog: Catalog, earlier: LastAnswer | None) -> PeopleRequest:
    """Reads "Of those, who knows Go?" and "Among Java developers, how many know Go?"."""
    cursor.take("AND")
    group = cursor.take(".+? (?= COMMA (WHO|WHICH|COUNT|LIST)) | OF (THEM|THOSE) (?=WHICH|COUNT)")
    group = group or cursor.take("OF THEM (?=WHO)")
    if not group:
        raise cursor.not_understood()
    cursor.take("COMMA")
    whole = _question(Cursor(group), catalog, earlier).query
    part = _question(cursor, catalog, LastAnswer(whole, False, None, ""))
    return replace(part, query=narrowed(whole, part.query.condition))


def _fragment(
    cursor: Cursor, catalog: Catalog, earlier: LastAnswer | None, also: bool
) -> PeopleRequest:
    """Reads "but not Java", "and also Go" and "what about Rust?", which follow up an answer."""
    opener = cursor.take("WHAT_ABOUT|AND|BUT|OR")[0].role
    narrows = cursor.sees("NOT|WITHOUT|NEITHER|LACK|DO NOT")
    narrows = opener in (WordRole.AND, WordRole.BUT) and (narrows or also)
    condition = read_condition(cursor, catalog)
    if not cursor.sees("$"):
        raise cursor.not_understood()
    before = _earlier_query(earlier)
    count = bool(earlier and earlier.count)
    if narrows:
        return PeopleRequest(narrowed(before, condition), count)
    # With one skill before, it is clear what the new one replaces. After a list of people,
    # "and Go?" may as well narrow it.
    replaces = opener is WordRole.WHAT_ABOUT or (opener is WordRole.AND and (count or before.name))
    limits = [part for part in parts_of(before.condition) if not any(terms_of(part))]
    skills = [part for part in parts_of(before.condition) if part not in limits]
    alone = len(skills) == 1 and isinstance(skills[0], Term) and not skills[0].measure.bounds
    if replaces and not also and alone:
        return PeopleRequest(PeopleQuery(all_of([condition, *limits]), before.name), count)
    options = _afresh_or_narrowed(condition)
    if opener is WordRole.OR and before.condition:
        options[1] = wording.question(joined("or", [before.condition, condition]))
    raise cursor.ambiguous(0, options)


def _earlier_query(earlier: LastAnswer | None) -> PeopleQuery:
    if not earlier or not earlier.query:
        raise DeclinedError(Reason.NOTHING_EARLIER)
    return earlier.query
