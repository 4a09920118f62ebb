"""Separates a question's must-haves from its preferences."""

from collections.abc import Sequence

from employee_agent.cursor import Cursor, DeclinedError, found_in
from employee_agent.lexer import QuestionToken
from employee_agent.qualifiers import QUALIFIER
from employee_agent.query import Reason
from employee_agent.roles import WordRole

_CONDITION = f"(SKILL|MEASURE|{QUALIFIER})"
_MARKER = "(IDEALLY|NICE)"
_PAUSE = "COMMA|STOP|BREAK|OPEN|CLOSE"


def split_preferences(
    tokens: Sequence[QuestionToken],
) -> tuple[list[QuestionToken], list[list[QuestionToken]]]:
    """The tokens of the must-haves, and those of each run of preferences."""
    must, preferred = list(tokens), []
    while markers := found_in(must, f"{_MARKER} ((COMMA|BUT|BE|ALSO)* {_MARKER} (?= {_PAUSE}|$))*"):
        first, last = markers[0].span()
        before, after = must[:first], must[last:]
        opens = not found_in(before, f"{_CONDITION} [^ {_PAUSE} AND BUT MUST]* $")
        follows = Cursor(after).sees(f"(BREAK|COMMA)? [^ {_PAUSE} AND BUT]* {_CONDITION}")
        adverb = must[first].role is WordRole.IDEALLY and not Cursor(after).sees(_PAUSE)
        if follows and (opens or adverb):
            end = _end(after)
            preferred.append(after[:end])
            must = [*before, QuestionToken(WordRole.STOP), *after[end:]]
        elif not opens and not Cursor(after).sees(f"[^ {_PAUSE} AND BUT]* {_CONDITION}"):
            start = _start(before)
            preferred.append(before[start:])
            must = [*before[:start], QuestionToken(WordRole.STOP), *after]
        else:
            raise _unclear(tokens)
    return must, preferred


def _end(tokens: Sequence[QuestionToken]) -> int:
    """The index at which the preferences at the start of `tokens` end."""
    cursor = Cursor(tokens)
    cursor.take(f".*? {_CONDITION} (OPEN MEASURE CLOSE | [^ STOP BREAK CLOSE MUST IDEALLY NICE])*")
    preferred, rest = tokens[: cursor.at], Cursor(tokens[cursor.at :])
    if rest.sees("MUST|NICE") and not rest.sees(f". [^ {_PAUSE}]* {_CONDITION}"):
        # In "ideally Kafka, Java required" the last word is about what stands before it.
        commas = found_in(preferred, "COMMA|BUT")
        if rest.sees("MUST") and len(commas) != 1:
            raise _unclear(tokens)
        return commas[-1].start() if commas else len(preferred)
    if clause := found_in(preferred, "COMMA (WHO|THAT)"):
        preferred = preferred[: clause[0].start()]
    # "Ideally Kafka, in Berlin" may or may not insist on Berlin.
    listed = found_in(preferred, f"COMMA .* AND .* {_CONDITION}")
    mixed = f"{QUALIFIER} .* COMMA .* {_CONDITION} | SKILL .* COMMA .* {QUALIFIER}"
    if found_in(preferred, f"BUT .* {_CONDITION}") or (found_in(preferred, mixed) and not listed):
        raise _unclear(tokens)
    return len(preferred)


def _start(tokens: Sequence[QuestionToken]) -> int:
    """The index at which the preferences at the end of `tokens` start."""
    walls = found_in(
        tokens, f"{_CONDITION} .* (STOP|BREAK|BUT|OPEN (?!MEASURE)|MUST (?=COMMA|AND))"
    )
    start = walls[0].end() if walls else 0
    asking = [token for token in tokens[start:] if token.role in (WordRole.MUST, WordRole.LIST)]
    if walls and all(token.text.lower() == "if" for token in asking):
        return start
    commas = [start + found.end() for found in found_in(tokens[start:], "COMMA")]
    if not commas:
        joints = found_in(tokens[start:], f"{_CONDITION} .* WITH")
        if not joints:
            raise _unclear(tokens)
        return start + joints[0].end()
    # In "Java, SQL, Kafka a plus", SQL may be on either side.
    if found_in(tokens[: commas[-1]], "SKILL MEASURE? COMMA SKILL COMMA $"):
        raise _unclear(tokens)
    return commas[-1]


def _unclear(tokens: Sequence[QuestionToken]) -> DeclinedError:
    return DeclinedError(Reason.SCOPE, Cursor(tokens).text(0))
