"""The exact path's parser: it accounts for every word of a question, or declines it."""

import re
from dataclasses import replace

from employee_agent import ambiguities, fixed_questions, skill_questions, staffing
from employee_agent.catalog import Catalog
from employee_agent.cursor import Cursor, DeclinedError
from employee_agent.directory import analysis_arguments, search_arguments
from employee_agent.lexer import QuestionToken, readings
from employee_agent.phrases import GRAMMAR_WORDS, ORDINARY_WORDS
from employee_agent.query import (
    Analysis,
    Declined,
    ExportRequest,
    LastAnswer,
    PeopleQuery,
    PeopleRequest,
    Reason,
    Request,
    SkillsRequest,
    TooComplexError,
)
from employee_agent.roles import WordRole
from employee_agent.words import keys_of, tidy

MAX_CHARACTERS = 1000
_MAX_NESTING = 20
_LONGEST_NAME = 200

_LEADS_IN = r"(,| and| who (is|are)| with)? ?\b((based )?(in|at|by|for) )?"
_MAY_BE_A_NAME = (Reason.WORDS, Reason.UNKNOWN_SKILL)
_EDGE = {WordRole.COURTESY, WordRole.STOP, WordRole.COMMA, WordRole.BREAK}


def parse(question: str, catalog: Catalog, earlier: LastAnswer | None = None) -> Request | Declined:
    question = re.sub(r'^["“]([^"“”]*)["”]$', r"\1", tidy(question))
    request = _parse(question, catalog, earlier)
    if not isinstance(request, Declined):
        return request
    options = request.options
    if request.reason is Reason.NO_COLUMN:
        without = _LEADS_IN + re.escape(request.words[0])
        options = (re.sub(r" (?=[?,;])", "", tidy(re.sub(without, " ", question, count=1))),)
    works = (each for each in options if not isinstance(_parse(each, catalog, earlier), Declined))
    return replace(request, options=tuple(works))


def _parse(question: str, catalog: Catalog, earlier: LastAnswer | None) -> Request | Declined:
    if row := fixed_questions.first_row(question):
        return ExportRequest(row - 1)
    nesting = len(re.findall(r"\(|\b(?:either|both|of)\b", question, re.IGNORECASE))
    if len(question) > MAX_CHARACTERS or nesting > _MAX_NESTING:
        return Declined(Reason.TOO_COMPLEX)
    ways = readings(question, catalog)
    if not ways:
        return Declined(Reason.TOO_COMPLEX)
    plain = Cursor(_trimmed(ways[0])).text(0).replace(" '", "'")
    if fixed_questions.asks_for_more(plain):
        return _next_page(earlier)
    is_skill_list, count = fixed_questions.skill_list(plain)
    if is_skill_list:
        return SkillsRequest(count)
    request = _only_reading(question, ways, catalog, earlier)
    if isinstance(request, Declined):
        request = _about_a_person(plain, catalog, earlier, request)
    try:
        if isinstance(request, PeopleRequest):
            search_arguments(request.query)
        elif isinstance(request, Analysis):
            analysis_arguments(request)
    except TooComplexError:
        return Declined(Reason.TOO_COMPLEX)
    return request


def _trimmed(tokens: list[QuestionToken]) -> list[QuestionToken]:
    tokens = [token for token in tokens if token.role is not WordRole.ASIDE]
    for at, token in enumerate(tokens[1:], 1):
        # The last word of "Java, Kotlin ok" is no courtesy.
        if token.text.lower() in ("ok", "okay") and tokens[at - 1].role not in _EDGE:
            tokens[at] = replace(token, role=WordRole.UNKNOWN)
    kept = [at for at, token in enumerate(tokens) if token.role not in _EDGE]
    return tokens[kept[0] : kept[-1] + 1] if kept else []


def _only_reading(
    question: str, ways: list[list[QuestionToken]], catalog: Catalog, earlier: LastAnswer | None
) -> PeopleRequest | Analysis | Declined:
    results = [_reading(question, _trimmed(tokens), catalog, earlier) for tokens in ways]
    understood = {result for result in results if not isinstance(result, Declined)}
    if len(understood) > 1:
        return Declined(Reason.SCOPE, (Cursor(_trimmed(ways[0])).text(0),))
    return understood.pop() if understood else results[0]


def _reading(
    question: str, tokens: list[QuestionToken], catalog: Catalog, earlier: LastAnswer | None
) -> PeopleRequest | Analysis | Declined:
    try:
        ambiguities.check_any_question(tokens)
    except DeclinedError as error:
        return error.declined
    try:
        return skill_questions.read(tokens, catalog, earlier)
    except DeclinedError as error:
        if not staffing.is_needed(tokens):
            return error.declined
        plain = error.declined
    try:
        return staffing.read(tokens, question, catalog, earlier)
    except DeclinedError as error:
        names_a_skill = plain.reason in (Reason.UNKNOWN_SKILL, Reason.PART_OF_A_NAME)
        helps_more = (
            error.declined.reason in (Reason.WORDS, Reason.SCOPE) and not error.declined.options
        )
        return plain if helps_more and (plain.options or names_a_skill) else error.declined


def _about_a_person(
    question: str, catalog: Catalog, earlier: LastAnswer | None, declined: Declined
) -> PeopleRequest | Declined:
    if (asked := fixed_questions.check(question)) and _could_be_a_name(asked[0]):
        name, rest = asked
        rest = f"who {rest}"
        request = _only_reading(rest, readings(rest, catalog) or [[]], catalog, None)
        if not isinstance(request, PeopleRequest):
            # Drop the suggested rephrasings, which leave out the person's name.
            return replace(request, options=()) if isinstance(request, Declined) else declined
        query = PeopleQuery(request.query.condition, name)
        return PeopleRequest(query, if_no_such_name=Declined(Reason.NO_SUCH_PERSON, (name,)))
    if profile := fixed_questions.profile(question):
        name, sure = profile
        if sure and name.lower() in ("they", "he", "she"):
            known = earlier and earlier.query
            return PeopleRequest(known) if known else Declined(Reason.NOTHING_EARLIER)
        if _could_be_a_name(name) and (sure or declined.reason in _MAY_BE_A_NAME):
            if sure or (name.istitle() and " " in name) or re.fullmatch(r"[A-Za-z]*-?\d+", name):
                declined = Declined(Reason.NO_SUCH_PERSON, (name,))
            # "What about Mary?" puts the last question to her.
            before = earlier.query if earlier and fixed_questions.refers_back(question) else None
            query = PeopleQuery(before.condition if before else None, name)
            return PeopleRequest(query, if_no_such_name=declined)
    return declined


def _could_be_a_name(name: str) -> bool:
    """Will, An and Do are names too, so a capital after the start outweighs the word lists."""
    if len(name) > _LONGEST_NAME:
        return False
    words = [word for word in name.split() if not word[0].isupper()]
    keys = keys_of(name)
    common = [key for key in keys if key in GRAMMAR_WORDS or key in ORDINARY_WORDS]
    if len(keys) > 1 and len(common) == len(keys) and not name.istitle():
        return False
    return not any(key in common for word in words for key in keys_of(word) if key.isalpha())


def _next_page(earlier: LastAnswer | None) -> Request | Declined:
    if not earlier:
        return Declined(Reason.NOTHING_EARLIER)
    if earlier.next_offset is None:
        return Declined(Reason.NOTHING_MORE)
    if earlier.analysis:
        return replace(earlier.analysis, offset=earlier.next_offset)
    if not earlier.query:
        return SkillsRequest(offset=earlier.next_offset)
    return PeopleRequest(earlier.query, offset=earlier.next_offset)
