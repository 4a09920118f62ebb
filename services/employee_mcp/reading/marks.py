"""The ways in which people write a level, a tick or a number of years."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

_BLANK = {"", "-", "–", "—", "n/a", "#n/a", "na", "none", "null", "nan", "nil", "\\n", "?", "tbd"}
_YES = {"x", "y", "yes", "true", "t", "✓", "✔", "✔️", "✅", "☑", "●", "•", "ja", "oui", "wahr"}
_NO = {"n", "no", "false", "f", "✗", "✘", "❌", "☐", "nein", "non", "falsch"}
# Not "not rated" or "no data", which leave the question open.
_DENIAL = re.compile(
    r"no (experience|knowledge|skills?|training|exposure|proficiency|competence|ability)"
    r"|(not|never)( yet)? (trained|competent|qualified|skilled|proficient|experienced|familiar"
    r"|started|used|held|acquired)|un(trained|skilled|qualified|familiar)|inexperienced|not yet"
    r"|training (needed|required)|(needs|requires) training|to be trained"
)
_LEVELS = {
    word: level
    for level, words in enumerate(
        [
            "beginner novice basic awareness learning trainee entry a1",
            "elementary familiar junior limited low fair a2",
            "intermediate competent medium moderate mid good working conversational b1 b2",
            "advanced proficient senior high strong experienced fluent c1",
            "expert master excellent native c2",
        ],
        1,
    )
    for word in words.split()
}
_NUMBER = r"\d{1,3}(?:[.,]\d+)?(?:e[-+]?\d\d?)?"
_LEVEL = re.compile(rf"(?:level )?({_NUMBER})(?: ?/ ?(5|10|100)| ?[-–:(=] ?[a-z][a-z )]*)?")


class Level(float):
    """A level that names its scale, as "8/10" does. Words are on a scale of 5."""

    __slots__ = ("top",)
    top: int

    def __new__(cls, value: float, top: int = 5) -> "Level":
        level = super().__new__(cls, value)
        level.top = top
        return level


class Mark(NamedTuple):
    """A parsed tick or level: whether the person has the skill, and how well."""

    has: bool
    # As written, so it may be on another scale than 1 to 5.
    level: float | None = None


def is_blank(text: str) -> bool:
    return text.lower() in _BLANK


@lru_cache(maxsize=4_096)
def read_mark(text: str) -> Mark | None:
    """Read "x", "no", "1.0", "4/5", "Expert" or "3 - Good". None for anything else."""
    text = _plain(text)
    if text in _BLANK or text in _NO or _DENIAL.fullmatch(text):
        return Mark(False)
    if text in _YES:
        return Mark(True)
    if text in _LEVELS:
        return Mark(True, Level(_LEVELS[text]))
    number = _LEVEL.fullmatch(text)
    if number:
        level = float(number[1].replace(",", "."))
        level = Level(level, int(number[2])) if number[2] else level
        return Mark(True, level) if level else Mark(False)
    return None


@lru_cache(maxsize=4_096)
def read_years(text: str) -> float | None:
    """Read "3", "2.5", "2,5" or "5+ years"."""
    number = re.fullmatch(rf"({_NUMBER})\+? ?(?:years?|yrs?|y)?", _plain(text))
    years = float(number[1].replace(",", ".")) if number else None
    return years if years is not None and years <= 80 else None


def _plain(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).lower().removesuffix(".").split())
