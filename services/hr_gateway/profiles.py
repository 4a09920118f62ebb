"""Turns a card into weighted cues: the words and short phrases that point to its agent."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from difflib import get_close_matches
from itertools import islice

from hr_gateway.thesaurus import kinds, related
from hr_gateway.words import Cue, StemmedWord, split_camel_case, words
from sennit import Card

Profile = dict[Cue, float]

# Tags are chosen for routing, so they weigh most. Descriptions and examples also hold incidental
# words, so a word there weighs little unless it recurs.
TAG = 3.0
TITLE = 2.0
PROSE = 1.0
RECURRING = 1.5
# A name in an example, such as "Kyoto", is only an illustration.
NAME = 0.5
# The highest weight of a word that the thesaurus relates to one of the card's words.
RELATED = 1.5
ANY_NAME = "<name>"
START = "<start>"

# These bound the work that a long card, or question, can cause.
MOST_CUES = 10_000
MOST_CHARACTERS = 2000
MOST_RESPELLED = 12
MOST_TAGS = 100

_profiles: dict[str, tuple[Card, Profile]] = {}


def profile(card: Card) -> Profile:
    """The card's weighted cues, cached for each version of the card."""
    known = _profiles.get(card.name)
    if known is None or known[0] is not card:
        known = _profiles[card.name] = card, _profile(card)
    return known[1]


def cues(question: str) -> set[Cue]:
    found = words(question[:MOST_CHARACTERS])
    runs = {tuple(word.stem for word in run) for run in _ngrams(found)}
    return {(word.stem,) for word in found if not word.grammar} | runs | set(_shapes(found))


def misspelled_tags(question: str, profiles: Iterable[Profile]) -> set[Cue]:
    """The tags that the question's long words miss by a letter or two."""
    tags = [tag for each in profiles for tag in islice(_lone_tags(each), MOST_TAGS)]
    long = [word.stem for word in words(question) if len(word.stem) > 5 and not word.name]
    close = (get_close_matches(stem, tags, 1, 0.87) for stem in long[:MOST_RESPELLED])
    return {(tag,) for found in close for tag in found}


def _lone_tags(weights: Profile) -> Iterator[str]:
    return (cue[0] for cue, weight in weights.items() if len(cue) == 1 and weight == TAG)


def _profile(card: Card) -> Profile:
    weights: Profile = {}
    for (cue, weight), times in Counter(islice(_weighted(card), MOST_CUES)).items():
        recurs = weight == PROSE and times > 1 and START not in cue
        weights[cue] = max(RECURRING if recurs else weight, weights.get(cue, 0))
    for cue, weight in list(weights.items()):
        for other in related(cue):
            weights[other] = max(min(weight, RELATED), weights.get(other, 0))
    return weights


def _weighted(card: Card) -> Iterator[tuple[Cue, float]]:
    yield from _plain(split_camel_case(card.name), PROSE)
    yield from _plain(card.description, PROSE)
    for skill in card.skills:
        yield from _plain(split_camel_case(skill.name), TITLE)
        yield from _plain(skill.description, PROSE)
        for tag in skill.tags:
            yield from _tag(tag)
        for example in skill.examples:
            yield from _example(words(example[:MOST_CHARACTERS]))
            yield from ((kind, RELATED) for kind in kinds(cues(example)))


def _plain(text: str, weight: float) -> Iterator[tuple[Cue, float]]:
    yield from (((w.stem,), weight) for w in words(text[:MOST_CHARACTERS]) if not w.grammar)


def _tag(tag: str) -> Iterator[tuple[Cue, float]]:
    """A tag of two or three words counts only as a whole: "pay application"."""
    found = words(tag[:MOST_CHARACTERS])
    if len(found) > 3:
        yield from _plain(tag, PROSE)
    elif found:
        yield tuple(word.stem for word in found), TAG


def _example(found: Sequence[StemmedWord]) -> Iterator[tuple[Cue, float]]:
    yield from (((w.stem,), NAME if w.name else PROSE) for w in found if not w.grammar)
    for run in _ngrams(found):
        telling = len(run) == 3 or not all(word.grammar for word in run)
        if telling and not any(word.name for word in run):
            yield tuple(word.stem for word in run), PROSE
    yield from ((shape, PROSE) for shape in _shapes(found, example=True))


def _ngrams(found: Sequence[StemmedWord]) -> Iterator[Sequence[StemmedWord]]:
    for size in (2, 3):
        yield from (found[start : start + size] for start in range(len(found) - size + 1))


def _shapes(found: Sequence[StemmedWord], *, example: bool = False) -> Iterator[Cue]:
    """Cues for the words before a name ("in Kyoto", "knows Rust"), and an opening who or where.

    A name of a known kind matches only that kind: "in Python" is not like "in Kyoto".
    """
    if found and found[0].stem in ("who", "where"):
        yield START, found[0].stem
    for *lead, last in _ngrams(found):
        if [word.stem for word in lead] in (["a"], ["the"]) or any(word.name for word in lead):
            continue
        stand_ins = kinds([(last.stem,)])
        if last.name and (example or not stand_ins):
            stand_ins.add((ANY_NAME,))
        yield from ((*(word.stem for word in lead), *stand_in) for stand_in in stand_ins)
