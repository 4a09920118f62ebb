"""Finds the person whom a question about cover, or about a leaver, is about."""

import re
from collections.abc import Sequence

from employee_agent.cursor import Cursor, found_in, roles
from employee_agent.lexer import QuestionToken
from employee_agent.roles import WordRole

_NAME = re.compile(r"(?:employee )?(\w[\w.'-]*?(?: ?\.? \w[\w.'-]*?){0,4}?)('s|')?", re.IGNORECASE)
_GONE = "(BE|HAVE|FILLER|ONLY|WHILE)* ((ABSENT|AWAY|BUSY|BOOKED|NOT FREE) (AND (?=ABSENT))?)+"


def extract_person(tokens: Sequence[QuestionToken]) -> tuple[list[QuestionToken], str | None]:
    """Takes out the name of whoever needs a stand-in, or may leave. It is looked up later."""
    done = list(tokens)
    if not found_in(done, "STAND_IN|COVER|RISK|ABSENT|ONLY|CLOSEST|DO UNKNOWN WHILE"):
        return done, None
    # A skill or a place, such as Ruby or Austin, may be part of a person's name.
    runs = found_in(done, "(SKILL|VALUE)? UNKNOWN ((STOP|SKILL|VALUE) UNKNOWN)? (SKILL|VALUE)?")
    runs = runs or found_in(done, "(?<=STAND_IN) (SKILL|VALUE)+ $")
    if len(runs) != 1:
        return done, None
    start, end = runs[0].span()
    start -= bool(start and done[start - 1].text.lower() == "will")
    name = _NAME.fullmatch(Cursor(done).text(start, end).replace(" '", "'"))
    done[start:end] = [QuestionToken(WordRole.NAME, name[0] if name else "")]
    asks = (
        "(STAND_IN|COVER|CLOSEST|ONLY|RISK) (SKILLS|OF|FILLER|PEOPLE|BASED|WHILE|BEST|LIST)* NAME"
    )
    holds = "NAME (MUST|LIST|(KNOW|HAVE|DO|THAT|WHICH|ARTICLE|SKILLS)* RISK)"
    if not name or not (
        name[2]
        or found_in(
            done,
            f"{asks} | NAME {_GONE} | {holds} | (ABSENT|BE) NAME",
        )
    ):
        return list(tokens), None
    if not name[2] and found_in(done, "(CAN|FILLER|DO) NAME (STAND_IN|COVER)"):
        return list(tokens), None  # "Who could Mary cover for?" asks the opposite.
    described = (
        "NAME (OPEN|COMMA (ARTICLE|EVERY)) (TITLE|VALUE|JOB|SKILL) | (VALUE|JOB) COMMA? NAME"
    )
    origin = any(
        done[f.end() - 2].text == "from" for f in found_in(done, "NAME BASED (VALUE|SKILL)")
    )
    if origin or found_in(done, f"{described} | NAME (IN|BASED|ARTICLE)+ (VALUE|SKILL) .* ABSENT"):
        return list(tokens), None  # That says who the person is, and not who may stand in.
    if job := found_in(done, "DO (?=NAME WHILE) | (?<=NAME) (LOCATION_WORD|TITLE_WORD)"):
        done[job[0].start()] = QuestionToken(
            WordRole.STAND_IN
        )  # "Do Mary's job", "take Mary's place"
    away = f"(?<=NAME) {_GONE} | (THEM|WHILE) {_GONE} | ABSENT (BASED? ARTICLE? WORK)?"
    for found in reversed(found_in(done, away)):
        done[found.start() : found.end()] = [QuestionToken(WordRole.ABSENT)]
    if WordRole.FREE in roles(done) and any(_is_a_time(token) for token in done):
        return list(tokens), None  # The directory says who is free now, and not next week.
    return done, name[1]


def _is_a_time(token: QuestionToken) -> bool:
    return token.role is WordRole.WHILE and bool(
        re.search("week|month|day|morrow|soon", token.text)
    )
