"""Finds the titles, teams, places and availability in a question, and what each one limits."""

import re
from collections.abc import Sequence
from dataclasses import replace

from employee_agent.catalog import Catalog
from employee_agent.cursor import Cursor, DeclinedError, found_in
from employee_agent.details import rank_of
from employee_agent.lexer import QuestionToken
from employee_agent.phrases import DEPARTMENTS
from employee_agent.query import Analysis, Condition, Detail, Field, Reason, joined, negated
from employee_agent.roles import WordRole
from employee_agent.words import keys_of, squash

QUALIFIER = "(PLACE|TEAM|STATE|TITLE|RANK)"

_ROLES = {"location": WordRole.PLACE, "team": WordRole.TEAM, "availability": WordRole.STATE}
# The kinds of availability that a word means, and whether a value of its very name goes first.
_STATES = {
    WordRole.FREE: (("free",), False),
    WordRole.PARTLY: (("partly",), False),
    WordRole.FREE_ENOUGH: (("free", "partly"), False),
    WordRole.BUSY: (("busy", "booked", "away"), False),
    WordRole.BENCH: (("free",), True),
    WordRole.BOOKED: (("booked", "busy"), True),
    WordRole.AWAY: (("away",), True),
}
_LEADS_TO_A_SKILL = "(KNOW|HAVE|WITH|COVER|(SKILLS|HOLDER|AMOUNT|BEST) (IN|OF|WITH|BASED))"
_MONTH = re.compile(
    r"(jan|febr)uary|march|april|may|june|july|august|\w+(ber|days?)\b|q\d", re.IGNORECASE
)
_REMOTE = re.compile(r"remote(ly)?", re.IGNORECASE)
# No skill is to come after these: "German speakers in Sales", "the rarest skills in Sales".
_COMPLETE = "(SKILL (SKILLS|HOLDER) | (WHICH|COMMON|RAREST|BEST AMOUNT?|THERE ARTICLE) SKILLS)"
_DENIAL = """
    ((NOT|NEITHER) (BE|FILLER|ALSO)* | (EXCEPT|OUTSIDE|WITHOUT|NOT) (PEOPLE|THOSE|EVERY)?
    (WHO|THAT)? BE?) (IN|BASED|OF)* (ARTICLE|EVERY)*
"""


def tag_qualifiers(tokens: Sequence[QuestionToken], catalog: Catalog) -> list[QuestionToken]:
    """Gives each word that names a detail its role, which may depend on the words around it."""
    done = list(tokens)
    for at, token in enumerate(tokens):
        cursor = Cursor(done)
        cursor.at = at
        if detail := _detail(token, cursor, catalog):
            if detail.field not in catalog.columns:
                said = cursor.text(at - cursor.follows("IN|BASED"), at + 1)
                raise DeclinedError(Reason.NO_COLUMN, said, column=detail.field)
            if not detail.values:
                raise DeclinedError(Reason.NO_SUCH_VALUE, token.text, column=detail.field)
            title = WordRole.RANK if rank_of(keys_of(detail.said)) else WordRole.TITLE
            done[at] = replace(token, role=_ROLES.get(detail.field, title), details=(detail,))
    return done


def _detail(token: QuestionToken, cursor: Cursor, catalog: Catalog) -> Detail | None:
    by_field = {detail.field: detail for detail in token.details}
    labelled: dict[Field, str] = {"team": "TEAM_WORD", "location": "LOCATION_WORD"}
    for field, word in labelled.items():
        beside = cursor.sees(f". ((OR|AND|COMMA) (VALUE|SKILL))* {word}")
        if field in by_field and (beside or cursor.follows(f"{word} IN?")):
            return by_field[field]
    if token.role in _STATES:
        kinds, literal_first = _STATES[token.role]
        if literal_first and "availability" in by_field:
            return by_field["availability"]
        return catalog.details.available(*kinds)
    if token.role is WordRole.OTHER_TITLE:
        return Detail("title", ())
    if token.role is WordRole.JOB:
        return by_field.get("title")
    if token.role is WordRole.UNKNOWN:
        return None if "same" in token.text else _unknown_detail(token, cursor, catalog)
    placed = cursor.follows("(IN|BASED|OUTSIDE|BY) (ARTICLE|EVERY|EITHER)?") and not cursor.follows(
        f"{_LEADS_TO_A_SKILL} (ARTICLE|EITHER)? | (SKILLS|MUST|NICE) IN"
    )
    placed = placed or cursor.follows(f"(TEAM|PLACE) (OR|AND|NOR|SLASH) | {_COMPLETE} IN ARTICLE?")
    if token.role is WordRole.SKILL and token.meaning:
        held = token.meaning.same or token.meaning.related
        if not placed and (held or cursor.follows(_LEADS_TO_A_SKILL)):
            _check_is_a_skill(token, cursor)
            return None
    elif token.role is not WordRole.VALUE:
        return None
    elif "team" in by_field and not placed:
        # "Knows planning" asks for a skill, though only a team has that name.
        skill_like = cursor.follows(f"{_LEADS_TO_A_SKILL} | SKILL (AND|OR)")
        if (skill_like and not cursor.sees(". (PEOPLE|JOB|VALUE)")) or cursor.sees(". SKILLS IN"):
            raise DeclinedError(Reason.WORDS, token.text)
    if len(by_field) > 1:
        raise DeclinedError(Reason.SCOPE, token.text)
    return next(iter(by_field.values()), None)


def _check_is_a_skill(token: QuestionToken, cursor: Cursor) -> None:
    """In "Sales staff" it may be a team, and "Scrum Master" may be a title."""
    a_team = token.details or squash(keys_of(token.text)) in DEPARTMENTS
    a_title = any(detail.field == "title" for detail in token.details)
    if (a_team and cursor.sees(". PEOPLE")) or (a_title and not cursor.follows(_LEADS_TO_A_SKILL)):
        raise DeclinedError(Reason.SCOPE, token.text)


def _unknown_detail(token: QuestionToken, cursor: Cursor, catalog: Catalog) -> Detail | None:
    """A place or team that the directory does not have, so that the reply can say which."""
    if cursor.sees(". TEAM_WORD") and cursor.follows("(IN|BASED|OF) (ARTICLE|EVERY)?"):
        return Detail("team", ())
    placed = cursor.follows("(IN|BASED) (ARTICLE|EVERY)?") and not cursor.follows(_LEADS_TO_A_SKILL)
    named = token.text.istitle() or (
        cursor.follows("BASED")
        and cursor.tokens[cursor.at - 1].text.startswith(("based", "located"))
    )
    placed = placed and cursor.tokens[cursor.at - 1].text.lower() not in ("on", ":")
    named = named or "location" not in catalog.columns
    if (placed and named and not _MONTH.match(token.text)) or cursor.sees(". LOCATION_WORD"):
        return Detail("location", ())
    if _REMOTE.fullmatch(token.text):
        return Detail("location", ())
    return None


def group_qualifiers(tokens: Sequence[QuestionToken], catalog: Catalog) -> list[QuestionToken]:
    """Makes one token, with a condition, of each run such as "not in Berlin or London"."""
    done = list(tokens)
    words = {"PLACE": "LOCATION_WORD", "TEAM": "TEAM_WORD", "STATE": "AVAILABILITY_WORD"}
    for kind in ("PLACE", "TEAM", "STATE", "RANK", "TITLE"):
        word = words.get(kind, "TITLE_WORD")
        item = f"({word} (IN|BE|OF)?)? {kind} {word}?"
        link = "(COMMA? (OR|AND|NOR) | COMMA | SLASH) (IN|BASED)? ARTICLE?"
        run = f"(?P<no>{_DENIAL})? ((EITHER|BOTH) (IN|BASED)? ARTICLE?)? {item} ({link} {item})*"
        for found in reversed(found_in(done, run)):
            span = done[found.start() : found.end()]
            details = [token.details[0] for token in span if token.role is WordRole[kind]]
            condition = _condition(details, bool(found["no"]), catalog)
            merged = QuestionToken(WordRole[kind], Cursor(span).text(0), None, tuple(details))
            done[found.start() : found.end()] = [
                replace(merged, start=span[0].start, end=span[-1].end, condition=condition)
            ]
    return done


def _condition(details: list[Detail], denied: bool, catalog: Catalog) -> Condition:
    if denied and details == [catalog.details.available("free")]:
        # Someone who is partly available is not "not available".
        busy = catalog.details.available(*_STATES[WordRole.BUSY][0])
        if not busy.values:
            raise DeclinedError(Reason.NO_SUCH_VALUE, "not available", column="availability")
        return busy
    condition = joined("or", details)
    if len(details) > 1:
        values = tuple(dict.fromkeys(value for detail in details for value in detail.values))
        gist = " or ".join(detail.gist for detail in details if detail.gist)
        said = " or ".join(detail.said for detail in details if detail.said)
        condition = Detail(details[0].field, values, gist, said)
    return negated(condition) if denied else condition


def limits_of(tokens: Sequence[QuestionToken]) -> list[Condition]:
    """The conditions of the grouped tokens. Each must plainly hold for everyone."""
    limits = [token for token in tokens if token.condition]
    noun = "(PEOPLE|JOB|TITLE|HOLDER|THOSE)"
    glue = "(IN|BASED|OF|ARTICLE|BE|WHO|THAT|FILLER|COMMA|PEOPLE|ALSO)*"
    doubts = f"""
        {QUALIFIER} {glue} OR | OR {glue} {QUALIFIER} | EITHER {glue} {QUALIFIER}
        | (EXCEPT|OUTSIDE) .* {QUALIFIER} | NOT ARTICLE? SKILL+ (TITLE|RANK) | PEOPLE OR
        | {noun} .* (AND|OR) (ARTICLE|EVERY|SKILL|AMOUNT|RANK|STATE|TEAM|PLACE)* (PEOPLE|JOB|TITLE)
        | (TITLE|JOB) AND SKILL HOLDER | KNOW SKILL TITLE
        | TEAM (WORK|CLIENT) | (PLACE|TEAM) CLIENT | CLIENT (IN|BASED|BE)* PLACE
    """
    repeated = len({(token.role, token.condition) for token in limits}) > len(
        {token.role for token in limits}
    )
    # "Not in Berlin" beside "in Europe" narrows; two places that both must hold are two groups.
    repeated = repeated and len({t.role for t in limits if isinstance(t.condition, Detail)}) < len(
        {t.condition for t in limits if isinstance(t.condition, Detail)}
    )
    for found in found_in(tokens, "RANK (SKILL|TEAM)* TITLE"):
        rank, title = tokens[found.start()], tokens[found.end() - 1]
        denied = not isinstance(rank.condition, Detail) and not rank.text.lower().startswith("non")
        repeated |= denied or len(title.details) > 1
    if limits and (repeated or found_in(tokens, doubts)):
        raise DeclinedError(Reason.SCOPE, Cursor(tokens).text(0))
    return [token.condition for token in limits if token.condition]


def check_they_say_where_people_are(
    tokens: Sequence[QuestionToken], intent: Analysis | None
) -> None:
    """Declines "for Riverside" and "on the project", which do not say where people are based."""
    kind = intent.kind if intent else "people"
    counts = kind in ("breakdown", "risks") or found_in(tokens, "^ COUNT FILLER")
    for found in found_in(tokens, "FILLER (ARTICLE|EVERY)? (PLACE|TEAM)"):
        word = tokens[found.start()].text.lower().split()[-1]
        if word == "to" or (word == "for" and not counts):
            raise DeclinedError(Reason.SCOPE, Cursor(tokens).text(*found.span()))
    for found in found_in(tokens, "(BASED|IN) (ARTICLE|EVERY)? (WORK|CLIENT)"):
        if kind != "team" and not found_in(tokens[: found.start()], "FILLER $"):
            raise DeclinedError(Reason.WORDS, Cursor(tokens).text(*found.span()))
