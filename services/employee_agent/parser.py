"""The exact path's reader: accounts for every word of a question, or declines it."""

import re
from dataclasses import replace

from employee_agent import forms, wording
from employee_agent.catalog import Catalog
from employee_agent.conditions import read_condition
from employee_agent.cursor import Cursor, DeclinedError, roles
from employee_agent.lexer import Token, readings
from employee_agent.phrases import GRAMMAR_WORDS, ORDINARY_WORDS, Role
from employee_agent.query import (
    Condition,
    Declined,
    Doubt,
    Earlier,
    People,
    Query,
    Request,
    Skills,
    Term,
    TooComplexError,
    clauses_of,
    joined,
    narrowed,
)
from employee_agent.words import keys_of, tidy

MAX_CHARACTERS = 1000
_MAX_NESTING = 20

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
_EDGE = {Role.COURTESY, Role.STOP, Role.COMMA}


def parse(question: str, catalog: Catalog, earlier: Earlier | None = None) -> Request | Declined:
    question = re.sub(r'^["“]([^"“”]*)["”]$', r"\1", tidy(question))
    nesting = len(re.findall(r"\(|\b(?:either|both|of)\b", question, re.IGNORECASE))
    if len(question) > MAX_CHARACTERS or nesting > _MAX_NESTING:
        return Declined(Doubt.TOO_COMPLEX)
    ways = readings(question, catalog)
    if not ways:
        return Declined(Doubt.TOO_COMPLEX)
    plain = Cursor(_trimmed(ways[0])).text(0).replace(" '", "'")
    if forms.asks_for_more(plain):
        return _next_page(earlier)
    is_skill_list, count = forms.skill_list(plain)
    if is_skill_list:
        return Skills(count)
    request = _only_reading(ways, catalog, earlier)
    if isinstance(request, Declined):
        request = _about_a_person(plain, catalog, earlier, request)
    if isinstance(request, People) and request.query.condition:
        try:
            clauses_of(request.query.condition)
        except TooComplexError:
            return Declined(Doubt.TOO_COMPLEX)
    return request


def _trimmed(tokens: list[Token]) -> list[Token]:
    tokens = [token for token in tokens if token.role is not Role.ASIDE]
    kept = [at for at, token in enumerate(tokens) if token.role not in _EDGE]
    return tokens[kept[0] : kept[-1] + 1] if kept else []


def _only_reading(
    ways: list[list[Token]], catalog: Catalog, earlier: Earlier | None
) -> People | Declined:
    results: list[People | Declined] = []
    for tokens in ways:
        try:
            results.append(_people(_trimmed(tokens), catalog, earlier))
        except DeclinedError as error:
            results.append(error.declined)
    understood = {result for result in results if isinstance(result, People)}
    if len(understood) > 1:
        return Declined(Doubt.SCOPE, (Cursor(_trimmed(ways[0])).text(0),))
    return understood.pop() if understood else results[0]


def _people(tokens: list[Token], catalog: Catalog, earlier: Earlier | None) -> People:
    also = Role.ALSO in roles(tokens)
    cursor = Cursor([token for token in tokens if token.role is not Role.ALSO])
    job = next((token.text for token in tokens if token.role is Role.JOB), None)
    if cursor.sees("AND? OF"):
        request = _of_a_group(cursor, catalog, earlier)
    elif cursor.sees(f"WHAT_ABOUT | AND (?! LIST|COUNT|WHO|WHICH|THERE|DO|{_NOUN}) | BUT | OR"):
        request = _fragment(cursor, catalog, earlier, also)
    else:
        cursor.take("AND")
        request = _question(cursor, catalog, earlier)
        # "Who also knows Go?" and "who knows Go too?" continue from a list. After one person they
        # ask for others, and in "Go and Java too" the word is spent on the "and".
        continues = Cursor(tokens).sees("AND? (WHO|WHICH|COUNT) PEOPLE? ALSO") or (
            also and not Cursor(tokens).sees(".* SKILL .* (AND|BUT|COMMA) .* SKILL")
        )
        if continues and earlier and earlier.query and not earlier.query.name:
            request = replace(request, query=narrowed(earlier.query, request.query.condition))
    if job and not request.query.condition:
        raise DeclinedError(Doubt.WORDS, job)
    return replace(request, role=job)


def _question(cursor: Cursor, catalog: Catalog, earlier: Earlier | None) -> People:
    start = cursor.at
    if cursor.take("COUNT (BE THAT | THERE)? $"):
        return People(_earlier_query(earlier), count=True)
    opening = roles(cursor.take(_OPENING))
    subject = roles(cursor.take(_SUBJECT))
    # "Those who know Go" stands by itself; "which of those know Go" points back.
    generic = cursor.sees("WHO|THAT") or (cursor.sees("WITH|WITHOUT") and Role.OF not in subject)
    back = Role.THEM in subject or (Role.THOSE in subject and not generic)
    count = Role.COUNT in opening
    if cursor.sees("$"):
        if not subject or opening & {Role.DO, Role.CAN, Role.HAVE}:
            raise cursor.stuck(start)
        return People(_earlier_query(earlier) if back else Query(), count)

    if not subject and Role.WHICH in opening and cursor.sees("KNOW|HAVE|NOT|DO NOT|LACK"):
        # "Which know Go?" has no subject but the last answer.
        back = True
    elif not _is_about_people(cursor, opening, subject):
        raise cursor.stuck(start)
    # After a list, "those with Go" or "without Go" may pick from it, or start afresh.
    leans = subject == {Role.THOSE} or (not opening and not subject and cursor.sees("WITH|WITHOUT"))
    condition = read_condition(cursor, catalog)
    if not cursor.sees("$"):
        raise cursor.stuck()
    if leans and not back and earlier and earlier.query and earlier.query != Query():
        raise cursor.ambiguous(start, _afresh_or_narrowed(condition))
    return People(narrowed(_earlier_query(earlier) if back else Query(), condition), count)


def _is_about_people(cursor: Cursor, opening: set[Role], subject: set[Role]) -> bool:
    """Whether what follows the opening and the subject can describe people."""
    described = cursor.sees(f"ARTICLE? {_SKILLS_THEN_NOUN}")
    if subject & {Role.PEOPLE, Role.JOB, Role.THEM, Role.THOSE}:
        # "Staff Python developers" names a rank; "are they Python developers?" does not.
        return not cursor.sees("ARTICLE? SKILL") or (described and Role.BE in opening)
    if described or subject:
        return True
    # "Which databases do we have?" and "list cloud skills" ask about skills.
    if Role.WHICH in opening or cursor.sees("ARTICLE? (SKILLS|FIELD|KINDS|RELATED_TO)"):
        return False
    if cursor.sees("ARTICLE? SKILL"):
        topic = any(token.meaning and not token.meaning.same for token in cursor.tokens)
        finds = opening == {Role.LIST} and not topic and not cursor.sees(".* (SKILLS|KINDS)")
        return finds or opening <= {Role.THERE}
    # "Doesn't anyone know Go?" and "is there no Go?" do not ask who lacks it.
    return bool(opening & {Role.WHO, Role.COUNT}) or not cursor.sees("DO|CAN|BE|NOT|EXCEPT")


def _afresh_or_narrowed(condition: Condition) -> list[str]:
    return [wording.question(condition), wording.question(condition, of_them=True)]


def _of_a_group(cursor: Cursor, catalog: Catalog, earlier: Earlier | None) -> People:
    """Reads "Of those, who knows Go?" and "Among Java developers, how many know Go?"."""
    cursor.take("AND")
    group = cursor.take(".+? (?= COMMA (WHO|WHICH|COUNT|LIST)) | OF (THEM|THOSE) (?=WHICH|COUNT)")
    group = group or cursor.take("OF THEM (?=WHO)")
    if not group:
        raise cursor.stuck()
    cursor.take("COMMA")
    whole = _question(Cursor(group), catalog, earlier).query
    part = _question(cursor, catalog, Earlier(whole, False, None, ""))
    return replace(part, query=narrowed(whole, part.query.condition))


def _fragment(cursor: Cursor, catalog: Catalog, earlier: Earlier | None, also: bool) -> People:
    """Reads "but not Java", "and also Go" and "what about Rust?", which lean on the last answer."""
    opener = cursor.take("WHAT_ABOUT|AND|BUT|OR")[0].role
    narrows = cursor.sees("NOT|WITHOUT|NEITHER|LACK|DO NOT")
    narrows = opener in (Role.AND, Role.BUT) and (narrows or also)
    condition = read_condition(cursor, catalog)
    if not cursor.sees("$"):
        raise cursor.stuck()
    before = _earlier_query(earlier)
    count = bool(earlier and earlier.count)
    if narrows:
        return People(narrowed(before, condition), count)
    # With one skill before, it is clear what the new one replaces. After a list of people,
    # "and Go?" may as well narrow it.
    replaces = opener is Role.WHAT_ABOUT or (opener is Role.AND and (count or before.name))
    if replaces and not also and isinstance(before.condition, Term):
        return People(Query(condition, before.name), count)
    options = _afresh_or_narrowed(condition)
    if opener is Role.OR and before.condition:
        options[1] = wording.question(joined("or", [before.condition, condition]))
    raise cursor.ambiguous(0, options)


def _about_a_person(
    question: str, catalog: Catalog, earlier: Earlier | None, declined: Declined
) -> People | Declined:
    if (asked := forms.check(question)) and _could_be_a_name(asked[0]):
        name, rest = asked
        request = _only_reading(readings(f"who {rest}", catalog) or [[]], catalog, None)
        if isinstance(request, Declined):
            return request
        query = Query(request.query.condition, name)
        return People(query, if_no_such_name=Declined(Doubt.NO_SUCH_PERSON, (name,)))
    if profile := forms.profile(question):
        name, sure = profile
        if sure and name.lower() in ("they", "he", "she"):
            known = earlier and earlier.query
            return People(known) if known else Declined(Doubt.NOTHING_EARLIER)
        if _could_be_a_name(name) and (sure or declined.doubt is Doubt.WORDS):
            if sure or (name.istitle() and " " in name):
                declined = Declined(Doubt.NO_SUCH_PERSON, (name,))
            # "What about Mary?" puts the last question to her.
            before = earlier.query if earlier and forms.leans_back(question) else None
            query = Query(before.condition if before else None, name)
            return People(query, if_no_such_name=declined)
    return declined


def _could_be_a_name(name: str) -> bool:
    """Will, An and Do are names too, so a capital after the start outweighs the word lists."""
    words = [word for word in name.split() if not word[0].isupper()]
    keys = keys_of(name)
    common = [key for key in keys if key in GRAMMAR_WORDS or key in ORDINARY_WORDS]
    if len(keys) > 1 and len(common) == len(keys) and not name.istitle():
        return False
    return not any(key in common for word in words for key in keys_of(word) if key.isalpha())


def _earlier_query(earlier: Earlier | None) -> Query:
    if not earlier or not earlier.query:
        raise DeclinedError(Doubt.NOTHING_EARLIER)
    return earlier.query


def _next_page(earlier: Earlier | None) -> Request | Declined:
    if not earlier:
        return Declined(Doubt.NOTHING_EARLIER)
    if earlier.next_offset is None:
        return Declined(Doubt.NOTHING_MORE)
    if not earlier.query:
        return Skills(offset=earlier.next_offset)
    return People(earlier.query, offset=earlier.next_offset)
