"""Turns a question into tokens: skills, phrases of the grammar, and words that are neither."""

from dataclasses import dataclass
from itertools import islice, product

from employee_agent import typos
from employee_agent.catalog import Catalog, Meaning
from employee_agent.phrases import LONGEST_PHRASE, PHRASES, Role
from employee_agent.words import Keys, keys_of, split

_QUOTES = {'"': '"', "“": "”", "'": "'", "‘": "'", "`": "`"}
_MAX_READINGS = 32


@dataclass(frozen=True)
class Token:
    role: Role
    text: str
    meaning: Meaning | None = None


def readings(question: str, catalog: Catalog) -> list[list[Token]]:
    """The ways to read a tidied question; none if there are too many to try.

    There are several when a skill is also a word of the grammar, as "Programming" is. The first
    takes each such word for grammar.
    """
    words = split(question)
    keys = tuple(word.key for word in words)
    respelled = tuple(map(catalog.respelled, keys))
    # "List US developers" names a country, so the word must not pass for the "us" of "show us".
    country = {at for at, word in enumerate(words) if question[word.start : word.end] == "US"}
    plain = tuple("" if at in country else key for at, key in enumerate(keys))
    choices: list[list[Token]] = []
    unknown_since = at = 0
    while at < len(words):
        length, options = _quoted(question, keys, at, catalog) or _longest(
            keys[at:], plain[at:], respelled[at:], catalog
        )
        start = at
        if options[0][0] is not Role.UNKNOWN:
            unknown_since = at + length
        elif unknown_since < at:
            start = unknown_since
            choices.pop()
        at += length
        text = question[words[start].start : words[at - 1].end]
        if options[0][0] is Role.SKILL and text[0] in _QUOTES:
            text = text[1:-1].strip()
        choices.append([Token(role, text, meaning) for role, meaning in options])
    found = [list(tokens) for tokens in islice(product(*choices), _MAX_READINGS + 1)]
    return found if len(found) <= _MAX_READINGS else []


_Match = tuple[int, list[tuple[Role, Meaning | None]]]


def _quoted(question: str, keys: Keys, at: int, catalog: Catalog) -> _Match | None:
    closer = _QUOTES.get(keys[at])
    if not closer or closer not in keys[at + 2 :]:
        return None
    end = keys.index(closer, at + 2)
    words = split(question)
    name = question[words[at + 1].start : words[end - 1].end]
    return end - at + 1, [(Role.SKILL, catalog.find(keys_of(name)) or Meaning(name))]


def _longest(keys: Keys, plain: Keys, respelled: Keys, catalog: Catalog) -> _Match:
    for length in range(min(len(keys), max(catalog.longest_name, LONGEST_PHRASE)), 0, -1):
        span, fixed = keys[:length], respelled[:length]
        role, meaning = PHRASES.get(plain[:length]), catalog.find(span)
        if role and meaning and meaning.same:
            return length, [(role, None), (Role.SKILL, meaning)]
        if role:
            return length, [(role, None)]
        if not meaning and fixed != span and (length > 1 or typos.is_safe_alone(span[0], fixed[0])):
            meaning = catalog.find(fixed)
        if meaning:
            return length, [(Role.SKILL, meaning)]
    return 1, [(Role.UNKNOWN, None)]
