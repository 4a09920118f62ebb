"""Turns a question into tokens: skills, details, amounts, known phrases and unknown words."""

from dataclasses import dataclass, replace
from itertools import islice, product

from employee_agent import typos
from employee_agent.amounts import Amount, read_amount
from employee_agent.catalog import Catalog, Meaning
from employee_agent.phrases import LONGEST_PHRASE, PHRASES
from employee_agent.query import ANY, Condition, Detail, Measure
from employee_agent.roles import WordRole
from employee_agent.words import Keys, Word, keys_of, split

_QUOTES = {'"': '"', "“": "”", "'": "'", "‘": "'", "`": "`"}
_MAX_READINGS = 32
# A name in the directory wins over phrases with these roles. Against others, context decides.
_YIELDING = (
    WordRole.OTHER_TITLE,
    WordRole.HOLDER,
    WordRole.FILLER,
    WordRole.WHILE,
    WordRole.ABSENT,
    WordRole.WORK,
)


@dataclass(frozen=True)
class QuestionToken:
    """A word or phrase of a question, with its role and what it may name."""

    role: WordRole
    text: str = ""
    meaning: Meaning | None = None
    # The titles, teams, places and states that the words may name, whatever their role.
    details: tuple[Detail, ...] = ()
    amount: Amount | None = None
    # Where it stands in the question.
    start: int = 0
    end: int = 0
    # Set later: the bounds on a skill, and what a run of details says.
    measure: Measure = ANY
    condition: Condition | None = None


def readings(question: str, catalog: Catalog) -> list[list[QuestionToken]]:
    """The ways to read a tidied question; none if there are too many to try.

    There are several when a skill is also a word of the grammar, as "Programming" is. The first
    takes each such word for grammar.
    """
    words = split(question)
    keys = tuple(word.key for word in words)
    respelled = tuple(map(catalog.respelled, keys))
    # "List US developers" names a country, so the word must not pass for the "us" of "show us".
    named = {at for at, word in enumerate(words) if question[word.start : word.end] in ("US", "IT")}
    plain = tuple("" if at in named else key for at, key in enumerate(keys))
    choices: list[list[QuestionToken]] = []
    unknown_since = at = 0
    while at < len(words):
        length, options = _quoted(question, words, keys, at, catalog) or _longest(
            keys[at:], plain[at:], respelled[at:], catalog
        )
        amount = _amount(question, words[at:], catalog)
        if amount and (amount[0] > length or options[0].role is WordRole.UNKNOWN):
            length, options = amount
        start = at
        if options[0].role is not WordRole.UNKNOWN:
            unknown_since = at + length
        elif unknown_since < at:
            start = unknown_since
            choices.pop()
        at += length
        begin, end = words[start].start, words[at - 1].end
        text = question[begin:end]
        if options[0].role is WordRole.SKILL and text[0] in _QUOTES:
            text = text[1:-1].strip()
        choices.append([replace(token, text=text, start=begin, end=end) for token in options])
    found = [list(tokens) for tokens in islice(product(*choices), _MAX_READINGS + 1)]
    return found if len(found) <= _MAX_READINGS else []


_Match = tuple[int, list[QuestionToken]]


def _quoted(
    question: str, words: list[Word], keys: Keys, at: int, catalog: Catalog
) -> _Match | None:
    closer = _QUOTES.get(keys[at])
    if not closer or closer not in keys[at + 2 :]:
        return None
    end = keys.index(closer, at + 2)
    name = question[words[at + 1].start : words[end - 1].end]
    meaning = catalog.find(keys_of(name)) or catalog.meaning(name)
    return end - at + 1, [QuestionToken(WordRole.SKILL, meaning=meaning)]


def _amount(question: str, words: list[Word], catalog: Catalog) -> _Match | None:
    if found := read_amount(question, words[0].start, catalog.top_level):
        ends = [word.end for word in words[:20]]
        if found[0] in ends:
            return ends.index(found[0]) + 1, [QuestionToken(WordRole.AMOUNT, amount=found[1])]
    return None


def _longest(keys: Keys, plain: Keys, respelled: Keys, catalog: Catalog) -> _Match:
    most = max(catalog.longest_name, catalog.details.longest_name, LONGEST_PHRASE)
    for length in range(min(len(keys), most), 0, -1):
        span, fixed = keys[:length], respelled[:length]
        role, meaning = PHRASES.get(plain[:length]), catalog.find(span)
        details = catalog.details.find(span)
        if role is WordRole.JOB and not (details and length > 1):
            builders = "user" not in span[-1] and catalog.details.builders(" ".join(span))
            details = (builders,) if builders else ()
        listed = (details and details[0].field != "availability") or (meaning and meaning.same)
        if role and not (listed and role in _YIELDING):
            skill = (
                [QuestionToken(WordRole.SKILL, meaning=meaning)] if meaning and meaning.same else []
            )
            return length, [QuestionToken(role, details=details), *skill]
        known = meaning or details
        if not known and fixed != span and (length > 1 or typos.is_safe_alone(span[0], fixed[0])):
            meaning, details = catalog.find(fixed), catalog.details.find(fixed)
            if not meaning and fixed in PHRASES:
                return _longest(fixed, fixed, fixed, catalog)
        if meaning or details:
            return length, [
                QuestionToken(WordRole.SKILL if meaning else WordRole.VALUE, "", meaning, details)
            ]
    return 1, [QuestionToken(WordRole.UNKNOWN)]
