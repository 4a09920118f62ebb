"""Walks over tokens with regular expressions whose letters are the names of roles."""

import re
from collections.abc import Iterable, Sequence
from functools import cache

from employee_agent import wording
from employee_agent.lexer import QuestionToken
from employee_agent.query import Condition, Declined, Reason
from employee_agent.roles import WordRole

_LETTERS = {role: chr(0x100 + role.value) for role in WordRole}


class DeclinedError(Exception):
    """Stops the parser, with the reason why the question needs clarifying."""

    def __init__(
        self, reason: Reason, *words: str, options: Sequence[str] = (), column: str = ""
    ) -> None:
        self.declined = Declined(reason, words, tuple(options), column)


class AmbiguityError(DeclinedError):
    """Declines with the conditions that may be meant. Callers add the rest of the question."""

    def __init__(self, reason: Reason, words: str, readings: Iterable[Condition]) -> None:
        self.words, self.readings = words, list(dict.fromkeys(readings))
        super().__init__(reason, words, options=list(map(wording.question, self.readings)))


class Cursor:
    """A position in a question's tokens, which advances by matching patterns of roles."""

    def __init__(self, tokens: Sequence[QuestionToken]) -> None:
        self.tokens = tokens
        self.at = 0
        self._shape = _shape(tokens)

    def sees(self, pattern: str) -> bool:
        return bool(_compiled(pattern).match(self._shape, self.at))

    def follows(self, pattern: str) -> bool:
        """Whether the tokens just behind the cursor match."""
        return bool(_compiled(f"({pattern}) $").search(self._shape, 0, self.at))

    def take(self, pattern: str) -> Sequence[QuestionToken]:
        """The tokens that match here, moving past them; none if the pattern does not match."""
        start = self.at
        if found := _compiled(pattern).match(self._shape, start):
            self.at = found.end()
        return self.tokens[start : self.at]

    def text(self, start: int, end: int | None = None) -> str:
        text = " ".join(token.text for token in self.tokens[start:end])
        return re.sub(r" (?=[,)?!]|\.(?!\w))|(?<=\() ", "", text)

    def not_understood(self, start: int | None = None) -> DeclinedError:
        """An error that names the unknown words, or else the part that fits no rule."""
        unknown = [
            # "in Berlin" and "used to" tell the reader more than "Berlin" and "to".
            self.text(at - 1, at + 1)
            if at and (self.tokens[at - 1].role is WordRole.IN or len(token.text) < 3)
            else token.text
            for at, token in enumerate(self.tokens)
            if token.role is WordRole.UNKNOWN
        ]
        rest = self.text(self.at if start is None else start) or self.text(0)
        return DeclinedError(Reason.WORDS, *filter(None, unknown or [rest]))

    def ambiguous(self, start: int, options: Sequence[str] = ()) -> DeclinedError:
        return DeclinedError(Reason.SCOPE, self.text(start, self.at), options=options)

    def either(self, start: int, readings: Iterable[Condition]) -> DeclinedError:
        return AmbiguityError(Reason.SCOPE, self.text(start, self.at), readings)


def found_in(tokens: Sequence[QuestionToken], pattern: str) -> list[re.Match[str]]:
    """Each place where the pattern matches. Spans count tokens."""
    return list(_compiled(pattern).finditer(_shape(tokens)))


def roles(tokens: Sequence[QuestionToken]) -> set[WordRole]:
    return {token.role for token in tokens}


def _shape(tokens: Sequence[QuestionToken]) -> str:
    return "".join([_LETTERS[token.role] for token in tokens])


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(
        re.sub(r"[A-Z_]{2,}", lambda name: _LETTERS[WordRole[name[0]]], pattern), re.X
    )
