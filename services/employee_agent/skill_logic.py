"""Reads the skills of a question once its other conditions and its kind are accounted for.

Words that only lead up to a skill are dropped. What is left goes through the same grammar as a
plain question, which declines an ambiguous "and", "or" or "not".
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations
from math import comb

from employee_agent import wording
from employee_agent.catalog import Catalog
from employee_agent.clauses import MAX_CLAUSES
from employee_agent.conditions import read_condition
from employee_agent.cursor import AmbiguityError, Cursor, DeclinedError, found_in, roles
from employee_agent.lexer import QuestionToken
from employee_agent.qualifiers import QUALIFIER
from employee_agent.query import Condition, Group, Reason, joined, parts_of, terms_of
from employee_agent.roles import WordRole

_DROPPED = f"""(LIST|COUNT|WHO|WHICH|THERE|PEOPLE|JOB|HOLDER|THEM|THOSE|EVERY|THAT|DO|CAN|BE|ARTICLE
    |SKILLS|FIELD|IN|OF|BASED|FILLER|COURTESY|ALSO|MUST|ALL_THOSE|WORK|CLIENT|{QUALIFIER})"""
_VERB = "(KNOW|HAVE|WITH|COVER)"
_NO = "(NOT|WITHOUT|LACK|EXCEPT|NEITHER)"
_START = "(SKILL|OPEN|BOTH|ALL_OF|EITHER|ANY_OF|RELATED_TO)"
_PAUSE = "(COMMA|STOP|BREAK)"
_KEPT = (
    f"({_VERB}|{_NO}|{_START}|{_PAUSE}|AND|OR|BUT|NOR|SLASH|CLOSE|RELATED|KINDS|OR_BOTH|NOT_BOTH)"
)
_AS_A_VERB = re.compile(r"(?i:can|could|would|will|might|to) (go|react|excel|express|rest|polish)")
_MISREAD = f"""
    # A "not" that is about something else: "Java is not needed", "don't we have…".
    (NOT|WITHOUT|LACK) (?! ({_VERB}|DO|CAN|BE|ARTICLE|SKILLS|IN|OF|FILLER|HOLDER|BASED)* {_START})
    | SKILL BREAK SKILL | KNOW SKILL (PEOPLE|JOB) | ^ (WHO|WHICH) (BE|CAN) SKILL $
"""


def skills_of(tokens: Sequence[QuestionToken], question: str, catalog: Catalog) -> Condition | None:
    # In "A and B would both do", the word governs no list.
    idle = {found.start() for found in found_in(tokens, "(?<!NOT) (BOTH|ALL_OF) (?! IN? SKILL)")}
    tokens = [token for at, token in enumerate(tokens) if at not in idle]
    some = found_in(tokens, "AMOUNT (?= (SKILLS|ALL_THOSE)? (OF|IN) | ALL_THOSE)")
    least = tokens[some[0].start()].amount if len(some) == 1 else None
    if least and least.sign in ("", ">=") and least.low == least.high:
        rest = [token for token in tokens if token.amount is not least]
        return _some_of(int(least.low), _read(rest, question, catalog), tokens)
    return _read(tokens, question, catalog)


def _some_of(least: int, listed: Condition | None, tokens: Sequence[QuestionToken]) -> Condition:
    parts = listed.parts if isinstance(listed, Group) else ()
    in_one_list = not found_in(tokens, f"SKILL .* (AMOUNT|{_VERB}) | {_NO}")
    if not in_one_list or not 0 < comb(len(parts), least) <= MAX_CLAUSES or not least:
        raise DeclinedError(Reason.WORDS, Cursor(tokens).text(0))
    return joined("or", (joined("and", choice) for choice in combinations(parts, least)))


def _read(tokens: Sequence[QuestionToken], question: str, catalog: Catalog) -> Condition | None:
    strays = found_in(tokens, f"(?!{_DROPPED}|{_KEPT}) .") or found_in(tokens, _MISREAD)
    if strays:
        raise DeclinedError(Reason.WORDS, *(Cursor(tokens).text(*each.span()) for each in strays))
    for found in found_in(tokens, "(CAN|FILLER) SKILL"):
        if _AS_A_VERB.fullmatch(Cursor(tokens).text(*found.span())):
            raise DeclinedError(Reason.WORDS, Cursor(tokens).text(*found.span()))
    reduced = _skills_and_logic(tokens)
    if not reduced:
        return None
    cursor = Cursor(reduced)
    try:
        condition = read_condition(cursor, catalog)
        _check_groups(tokens, condition)
    except AmbiguityError as error:
        options = _rewritten(question, tokens, error.readings)
        raise DeclinedError(error.declined.reason, error.words, options=options) from None
    if not cursor.sees("$"):
        raise cursor.not_understood()
    for part in parts_of(condition):
        # Someone who is "not an expert in Java" may or may not have to know it.
        denied = isinstance(part, Group) and part.op == "not"
        if denied and any(term.measure.bounds for term in terms_of(part)):
            raise DeclinedError(Reason.SCOPE, Cursor(tokens).text(0))
    return condition


def _skills_and_logic(tokens: Sequence[QuestionToken]) -> list[QuestionToken]:
    """Only the skills and their logic, with at most one link and one verb between two skills."""
    dropped = {found.start() for found in found_in(tokens, _DROPPED)}
    kept: list[QuestionToken] = []
    for at, token in enumerate(tokens):
        if at not in dropped:
            role = {WordRole.COVER: WordRole.HAVE}.get(token.role, token.role)
            kept.append(replace(token, role=role, details=()))
        elif token.role in (
            WordRole.PEOPLE,
            WordRole.JOB,
            WordRole.TITLE,
            WordRole.MUST,
            WordRole.WHO,
            WordRole.LIST,
        ):
            # What follows starts anew: "Python or Go people, must have SQL".
            kept.append(QuestionToken(WordRole.KNOW))
    while empty := found_in(kept, f"OPEN ({_VERB}|{_PAUSE}|AND)* CLOSE"):
        del kept[empty[0].start() : empty[0].end()]
    for gap in reversed(found_in(kept, f"({_VERB}|{_PAUSE}|AND|OR|BUT|{_NO})+")):
        between = kept[gap.start() : gap.end()]
        inside = gap.start() > 0 and kept[gap.start() - 1].role is not WordRole.OPEN
        leads = Cursor(kept[gap.end() :]).sees(_START)
        kept[gap.start() : gap.end()] = _joint(between, inside, leads)
    return kept if WordRole.SKILL in roles(kept) else _nothing(kept)


def _joint(between: Sequence[QuestionToken], inside: bool, leads: bool) -> list[QuestionToken]:
    logic = [between[found.start()] for found in found_in(between, f"OR|{_NO}")]
    if not leads:
        return logic
    joint: list[QuestionToken] = []
    if inside:
        pauses = found_in(between, _PAUSE)
        joint += [QuestionToken(WordRole.COMMA, ",")] if pauses else []
        links = [between[found.start()] for found in found_in(between, "AND|OR|BUT")]
        joint += [link for link in links if link.role is WordRole.OR] or links[-1:]
    else:
        joint += [token for token in logic if token.role is WordRole.OR]
    denials = [token for token in logic if token.role is not WordRole.OR]
    verbs = [between[found.start()] for found in found_in(between, _VERB)][-1:]
    if not verbs and inside and found_in(between, "STOP"):
        verbs = [QuestionToken(WordRole.KNOW)]
    if roles(denials) == {WordRole.NEITHER}:
        return [*joint, *verbs, *denials]
    return [*joint, *denials, *(verbs if roles(denials) <= {WordRole.NOT} else [])]


def _nothing(left: Sequence[QuestionToken]) -> list[QuestionToken]:
    if left:
        raise DeclinedError(Reason.WORDS, Cursor(left).text(0))
    return []


def _check_groups(tokens: Sequence[QuestionToken], condition: Condition) -> None:
    """The words "Java and Go developers" may be one group or two."""
    for found in found_in(tokens, "SKILL (AND|COMMA) SKILL (PEOPLE|JOB|TITLE|HOLDER)"):
        noun = tokens[found.end() - 1].text.lower()
        governed = found_in(tokens[: found.start()], f"(BOTH|ALL_OF|{_VERB}) (SKILL|COMMA)* $")
        if noun.endswith(("s", "people", "staff")) and not governed:
            parts = parts_of(condition)
            readings = [condition, joined("or", parts)] if len(parts) == 2 else []
            raise AmbiguityError(Reason.SCOPE, Cursor(tokens).text(*found.span()), readings)


def _rewritten(
    question: str, tokens: Sequence[QuestionToken], readings: list[Condition]
) -> list[str]:
    """The question with each reading in place of its skills, if nothing else would be lost."""
    skills = [at for at, token in enumerate(tokens) if token.role is WordRole.SKILL]
    first, last = skills[0], skills[-1]
    if found_in(tokens[:first], _NO) or found_in(tokens[first:last], f"{QUALIFIER}|STOP|JOB"):
        return []
    before, after = question[: tokens[first].start], question[tokens[last].end :]
    phrases = [wording.phrase(reading) for reading in readings]
    plain = first == last or any("(" in phrase for phrase in phrases)
    return [f"{before}{phrase if plain else f'({phrase})'}{after}" for phrase in phrases]
