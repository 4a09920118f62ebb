"""Splits English text into the stemmed words that routing compares."""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache

import snowballstemmer  # type: ignore[import-untyped]

# The stems of a word, or of a run of words.
Cue = tuple[str, ...]

_WORD = re.compile(r"[^\W_]+(?:'[a-z]+)?[+#]*|[.?!:;\n]")
_ACCENT = re.compile("[\u0300-\u036f]")
_CAMEL = re.compile(r"(?<=[a-z]{2})(?=[A-Z][a-z]{2})")
# Snowball drops these endings, which change the subject: "translators" and "accountants" are staff,
# but "translate" and "account" are not. It would also part "experience" from "experienced".
_WITH_ITS_ENDING = re.compile(r".+(?:[eo]r|ant|enc|abl)(?=(?:e?s?|ed|ing|y|ies)$)")
# Snowball keeps the "s" of a word with no vowel, such as "LLMs" or "PDFs".
_ACRONYMS = re.compile(r"[^aeiouy]{3,}s")
# Stop words: alone they show no subject, though phrases such as "who has" do. The last line
# has verbs that fit any agent.
_GRAMMAR = """
    a about after again agent all also am an and another answer any are around as ask at back be
    been before being best both but by can could day did do does doing done each either else every
    few find first for from get give go going good got great had has have having he hello help her
    here hi him his how i if in into is it its just last let like list look looking lot make many
    may me might more most much must my name need neither new next no none nor not now of off ok on
    once one only or other our out over own please question really right same say she should show
    so some something such take tell than thank thanks that the their them then there these they
    thing this those three time to too two under up us use using very want was way we well were
    what when where whether which while who whom whose why will with without would yes you your
    check create explain provide return suggest write
"""
_SAME = {
    "anybody": "anyone",
    "somebody": "anyone",
    "someone": "anyone",
    "everybody": "everyone",
    "person": "people",
    "has": "have",
    "does": "do",
    "are": "is",
    "an": "a",
    "we": "i",
    "going": "go",
    "knew": "know",
    "except": "without",
    "should": "can",
    "could": "can",
}


@dataclass(frozen=True)
class StemmedWord:
    """One word of a question or a card, as routing compares it."""

    stem: str
    grammar: bool
    # Capitalised in mid-sentence, so probably the name of a place, skill or person.
    name: bool


def words(text: str) -> list[StemmedWord]:
    found, opening = [], True
    plain = _ACCENT.sub("", unicodedata.normalize("NFKD", text)).replace("’", "'")
    for spelled in _WORD.findall(plain):
        if spelled[0].isalnum():
            found.append(_word(spelled[:40], opening))
        opening = not spelled[0].isalnum()
    return found


def split_camel_case(identifier: str) -> str:
    """A stock agent's skills are named after its functions: convertCurrency, get_weather."""
    return _CAMEL.sub(" ", identifier)


@lru_cache(maxsize=4096)
def _word(spelled: str, opening: bool) -> StemmedWord:
    plain = spelled.casefold().removesuffix("n't").partition("'")[0]
    stem = _stem(_SAME.get(plain, plain))
    grammar = stem in _GRAMMAR_STEMS or plain.isdigit() or not plain
    return StemmedWord(stem, grammar, name=spelled[0].isupper() and not opening and not grammar)


def _stem(word: str) -> str:
    # A stemmer is not thread-safe, and a new one costs little.
    stem: str = snowballstemmer.stemmer("english").stemWord(word)
    if longer := _WITH_ITS_ENDING.match(word):
        stem = max(stem, longer[0], key=len)
    if _ACRONYMS.fullmatch(stem):
        stem = stem[:-1]
    # A doubled last letter is often misspelled: "skils" must match "skills".
    return stem[:-1] if len(stem) > 3 and stem[-1] == stem[-2] else stem


_GRAMMAR_STEMS = frozenset(_stem(_SAME.get(word, word)) for word in _GRAMMAR.split())
