"""The parts of a person's name, and the form in which names are compared."""

import re
import unicodedata
from typing import NamedTuple

_HONORIFICS = {"dr", "prof", "mr", "mrs", "ms", "mx", "miss", "sir", "dame", "rev", "herr", "frau"}
_SUFFIXES = {"jr", "sr", "ii", "iii", "iv", "phd", "md", "mba", "msc", "bsc", "esq", "cpa", "rn"}
_PARTICLE = re.compile(r"van|von|de[lnr]?|della|d[aiou]|d[ao]s|l[ae]|te[nr]|bin|ibn|al|el|st")
# Letters whose stroke Unicode does not treat as an accent, and marks that end a word or do not.
_PLAIN = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"}
    | dict.fromkeys("'’`", "")
    | dict.fromkeys('.,-‐–()"', " ")
)
_ASCII = bytes.maketrans(b'.,-()"', b" " * 6)


class Name(NamedTuple):
    """A person's full name and its parts."""

    full: str
    given: str  # Empty for someone with a single name.
    family: str


def fold(text: str) -> str:
    """Drop case, accents and punctuation: "José O'Neil-Díaz" gives "jose oneil diaz"."""
    if text.isascii():
        # Loading folds each name several times, and bytes translate much faster than text.
        return " ".join(text.encode().translate(_ASCII, b"'`").decode().lower().split())
    letters = unicodedata.normalize("NFKD", text)
    text = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return " ".join(text.casefold().translate(_PLAIN).split())


def parse_name(text: str) -> Name:
    """Read "Dr. Mary Garcia", "Garcia, Mary", "Mary Garcia, PhD" or "Mary"."""
    before, _, after = (part.strip() for part in text.partition(","))
    if before and any(_bare(word) not in _SUFFIXES for word in after.split()):
        given, _, suffix = (part.strip() for part in after.partition(","))
        name = join_name(given, before)
        return name._replace(full=f"{name.full}, {suffix}") if suffix else name
    # A remark in brackets, such as "(contractor)", is no one's family name.
    words = _without_honorifics((before.partition("(")[0].strip() or text).split())
    while len(words) > 2 and _bare(words[-1]) in _SUFFIXES:
        words.pop()
    if len(words) == 1:
        return Name(text, "", words[0])
    start = len(words) - 1
    while start > 1 and _PARTICLE.fullmatch(_bare(words[start - 1])):
        start -= 1
    return Name(text, words[0], " ".join(words[start:]))


def join_name(given: str, family: str) -> Name:
    """A name whose parts came separately, so that nothing about them is guessed."""
    if not (given and family):
        return Name(given or family, "", given or family)
    return Name(f"{given} {family}", _without_honorifics(given.split())[0], family)


def _without_honorifics(words: list[str]) -> list[str]:
    while len(words) > 1 and _bare(words[0]) in _HONORIFICS:
        words = words[1:]
    return words


def _bare(word: str) -> str:
    return word.replace(".", "").replace(",", "").lower()
