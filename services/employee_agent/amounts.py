"""Reads numbers with their bounds: "level 4 or more", "5+ years", "expert", "at most two"."""

import re
from dataclasses import dataclass
from typing import Literal

from employee_agent.query import Measure

Sign = Literal["", ">=", ">", "<=", "<", "="]

_COUNTING = "one two three four five six seven eight nine ten"
_NUMBERS = {word: number for number, word in enumerate(_COUNTING.split(), 1)}
# The lowest and highest level that a word means, on a scale of 5.
_GRADES = {
    r"beginners?|novices?|newbies?|basic": (1, 2),
    r"intermediate": (3, 3),
    r"advanced|(?:very |really )?strong|(?:very|really) good|excellent|deep|highly skilled": (4, 5),
    r"experts?|gurus?": (5, 5),
}
_BEFORE: dict[str, Sign] = {
    r"at least(?: at)?|(?:a )?min(?:imum|\.)?(?: of)?|no[t]? (?:less|fewer|lower) than|>=|≥": ">=",
    r"(?:more|greater|higher|better|longer) than|over|above|>": ">",
    r"at most|no[t]? (?:more|higher) than|up to|(?:a )?max(?:imum)?(?: of)?|<=|≤": "<=",
    r"(?:less|fewer|lower) than|under|below|<": "<",
    r"exactly|only|just|=": "=",
}
_AFTER: dict[str, Sign] = {
    r"\+|(?:or|and|&) (?:more|above|higher|better|up|upwards|over|greater|longer)"
    r"|(?:plus|minimum|min|at least)(?=$|[,.?!;)]| y| in | of )": ">=",
    r"(?:or|and|&) (?:less|below|lower|fewer|under)|(?:max|maximum|at most)(?=$|[,.?!;)])": "<=",
    r"exactly|only(?=$|[,.?!;)])": "=",
}
_VALUE = rf"\d{{1,3}}(?:\.\d+)?|{'|'.join([*_NUMBERS, *_GRADES])}|a single|a(?= year)"
_LEVEL = r"(?:(?:skill |proficiency )?(?:level|lvl)|rating|rated|scor(?:e|ing)|proficiency)"
_SIGN = "|".join(_BEFORE)
_TRAILING = "|".join(_AFTER)
_AMOUNT = re.compile(
    rf"(?:(?P<before>{_SIGN}) ?(?:an? (?!year|single))?)?"
    rf"(?P<level>{_LEVEL}s?(?: of| is| at|:)?[ -]?|l(?=\d))?"
    rf"(?:(?P<inner>{_SIGN}) ?)?(?P<between>between (?:levels? )?)?(?P<low>{_VALUE})"
    rf"(?:(?P<link> ?[-–] ?| to | or |(?(between) and |(?!)))(?:level )?(?P<high>{_VALUE}))?"
    r"(?:(?: ?/ ?| out of )(?P<top>5|100|10))?"
    rf"(?:(?: (?!\+ [^y]))?(?P<early>{_TRAILING})(?! than| \d))?"
    r"(?:[ -]?(?P<years>year's|years?'?|yrs?'?|y)|[ -](?P<graded>level)(?! \d))?"
    rf"(?:(?: (?!\+))?(?P<after>{_TRAILING})(?! than| \d))?(?![\w'])",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Amount:
    """A number or a range from a question, with its comparison sign and unit."""

    low: float
    # The same as `low`, unless it is a range.
    high: float
    sign: Sign = ""
    unit: Literal["", "level", "years"] = ""

    @property
    def is_bare(self) -> bool:
        return not self.sign and self.low == self.high

    def whole_numbers(self) -> tuple[int | None, int | None]:
        """The lowest and highest that fit. A bare number is a minimum."""
        low, high = int(self.low), int(self.high)
        bounds: dict[Sign, tuple[int | None, int | None]] = {
            "": (low, None if low == high else high),
            "=": (low, high),
            ">=": (low, None),
            ">": (high + 1, None),
            "<=": (None, high),
            "<": (None, low - 1),
        }
        return bounds[self.sign]

    def measure(self) -> Measure:
        if self.unit != "years":
            return Measure(*self.whole_numbers())
        if self.sign in (">", "<"):
            over = self.sign == ">"
            return Measure(over_years=self.high) if over else Measure(under_years=self.low)
        capped = self.sign in ("=", "<=") or not (self.sign or self.is_bare)
        return Measure(
            min_years=None if self.sign == "<=" else self.low,
            max_years=self.high if capped else None,
        )


def read_amount(text: str, start: int, top_level: int) -> tuple[int, Amount] | None:
    """The amount that starts here, and where it ends."""
    found = _AMOUNT.match(text, start)
    if not found:
        return None
    signs = {_lookup(_BEFORE, found[name]) for name in ("before", "inner") if found[name]}
    signs |= {_lookup(_AFTER, found[name]) for name in ("early", "after") if found[name]}
    said = [found[name].lower() for name in ("low", "high") if found[name]]
    grades = [grade for word in said if (grade := _grade(word, top_level))]
    values = grades or [(number, number) for number in map(_number, said)]
    low, high = values[0][0], values[-1][1]
    is_level = bool(grades or found["level"] or found["graded"] or found["top"])
    doubts = (
        len(signs) > 1 or low > high or len(grades) not in (0, len(said)),
        is_level and found["years"],
        not found["years"] and (low % 1 or high % 1),
        found["top"] and int(found["top"]) != top_level,
        # "2 or 5" is no range.
        found["link"] == " or " and values[-1][0] != values[0][1] + 1 and not grades,
        found["link"] == " or " and values[-1][0] > values[0][1] + 1,
        # Someone who asks for basic SQL would hardly turn an expert down.
        said == ["basic"] and not signs,
    )
    if any(doubts):
        return None
    sign = signs.pop() if signs else ""
    if grades and not sign:
        sign = ">=" if high == top_level else "<=" if low == 1 else "="
    unit: Literal["", "level", "years"] = "years" if found["years"] else "level" if is_level else ""
    return found.end(), Amount(low, high, sign, unit)


def _lookup(signs: dict[str, Sign], said: str) -> Sign:
    return next(sign for words, sign in signs.items() if re.fullmatch(words, said.lower()))


def _grade(word: str, top: int) -> tuple[float, float] | None:
    for words, (low, high) in _GRADES.items():
        if re.fullmatch(words, word):
            return (low - 1) * top // 5 + 1, high * top // 5
    return None


def _number(word: str) -> float:
    return 1 if word.startswith("a") else _NUMBERS.get(word) or float(word)
