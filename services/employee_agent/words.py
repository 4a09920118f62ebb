"""Splits text into words. Questions and skill names go through the same split, so they compare."""

import re
import unicodedata
from dataclasses import dataclass

Keys = tuple[str, ...]

_WORD = re.compile(
    r"""
    non(?=-(?:senior|junior|lead|apprentice)) |
    (?:(?<![\w.])\.)?                      # .NET
                                           # Node.js, doesn't, front-end; but AI, -related
    \w+ (?:[.'’-](?!(?:related|based|speaking|trained)\b)\w+)*
    (?:[+\#]+(?![^\W\d]))?                 # C++ and C#; but Python, +, Java
    | -(?:related|based|speaking|trained)\b
    | \S
    """,
    re.VERBOSE | re.IGNORECASE,
)
_JOINERS = re.compile(r"(?<=\w)[._-](?=\w)")


@dataclass(frozen=True)
class Word:
    """A word's normalised form, and its position in the text."""

    key: str
    start: int
    end: int


def tidy(text: str) -> str:
    """One line, with one spelling for characters that look alike."""
    return " ".join(unicodedata.normalize("NFKC", text).replace("’", "'").split())


def split(text: str) -> list[Word]:
    """Splits tidied text. Every character except a space is in some word, so none is skipped."""
    return [Word(_key(found[0]), found.start(), found.end()) for found in _WORD.finditer(text)]


def keys_of(text: str) -> Keys:
    return tuple(word.key for word in split(tidy(text)))


def squash(keys: Keys) -> str:
    """The form in which "Node JS", "node.js" and "NodeJS" are one name."""
    return "".join(key for key in keys if key != "/")


def _key(word: str) -> str:
    if word == "&":
        return "and"
    letters = unicodedata.normalize("NFD", word.casefold())
    # Only Latin accents go: in other scripts a combining mark makes another word.
    return _JOINERS.sub("", re.sub("[\u0300-\u036f]", "", letters))
