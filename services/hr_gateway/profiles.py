"""A card as weighted cues: the words and short phrases that speak for its agent."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from difflib import get_close_matches
from itertools import islice

from hr_gateway.words import Word, spaced, words
from sennit import Card

Cue = tuple[str, ...]
Profile = dict[Cue, float]

# An author picks tags to be found by. Prose and examples also hold words that are there by
# chance, so theirs weigh little until they recur.
TAG = 3.0
TITLE = 2.0
PROSE = 1.0
RECURRING = 1.5
# The name in an example could as well have been any other.
NAME = 0.5
ANY_NAME = "<name>"
START = "<start>"

# These bound the work that a long card, or question, can cause.
MOST_CUES = 10_000
MOST_CHARACTERS = 2000
MOST_RESPELLED = 12

_profiles: dict[str, tuple[Card, Profile]] = {}


def profile(card: Card) -> Profile:
    """Worked out once for each version of a card."""
    known = _profiles.get(card.name)
    if known is None or known[0] is not card:
        weights: Profile = {}
        for (cue, weight), times in Counter(islice(_weighted(card), MOST_CUES)).items():
            recurs = weight == PROSE and times > 1 and START not in cue
            weights[cue] = max(RECURRING if recurs else weight, weights.get(cue, 0))
        known = _profiles[card.name] = card, weights
    return known[1]


def cues(question: str) -> set[Cue]:
    found = words(question[:MOST_CHARACTERS])
    runs = {tuple(word.stem for word in run) for run in _runs(found)}
    return {(word.stem,) for word in found if not word.grammar} | runs | set(_shapes(found))


def respelled(question: str, profiles: Iterable[Profile]) -> str:
    """The question, and the tags that its long words miss by a letter or two."""
    tags = [cue[0] for each in profiles for cue in each if len(cue) == 1 and each[cue] == TAG]
    long = [word.stem for word in words(question) if len(word.stem) > 5 and not word.name]
    close = (get_close_matches(stem, tags[:500], 1, 0.87) for stem in long[:MOST_RESPELLED])
    return " ".join([question, *(tag for found in close for tag in found)])


def _weighted(card: Card) -> Iterator[tuple[Cue, float]]:
    yield from _plain(spaced(card.name), PROSE)
    yield from _plain(card.description, PROSE)
    for skill in card.skills:
        yield from _plain(spaced(skill.name), TITLE)
        yield from _plain(skill.description, PROSE)
        for tag in skill.tags:
            yield from _tag(tag)
        for example in skill.examples:
            yield from _example(words(example[:MOST_CHARACTERS]))


def _plain(text: str, weight: float) -> Iterator[tuple[Cue, float]]:
    yield from (((w.stem,), weight) for w in words(text[:MOST_CHARACTERS]) if not w.grammar)


def _tag(tag: str) -> Iterator[tuple[Cue, float]]:
    """A tag of two or three words counts only as a whole: "pay application"."""
    found = words(tag[:MOST_CHARACTERS])
    if len(found) > 3:
        yield from _plain(tag, PROSE)
    elif found:
        yield tuple(word.stem for word in found), TAG


def _example(found: Sequence[Word]) -> Iterator[tuple[Cue, float]]:
    yield from (((w.stem,), NAME if w.name else PROSE) for w in found if not w.grammar)
    for run in _runs(found):
        telling = len(run) == 3 or not all(word.grammar for word in run)
        if telling and not any(word.name for word in run):
            yield tuple(word.stem for word in run), PROSE
    yield from ((shape, PROSE) for shape in _shapes(found))


def _runs(found: Sequence[Word]) -> Iterator[Sequence[Word]]:
    for size in (2, 3):
        yield from (found[start : start + size] for start in range(len(found) - size + 1))


def _shapes(found: Sequence[Word]) -> Iterator[Cue]:
    """What leads up to a name ("in Kyoto", "knows Rust"), and whether it asks who or where."""
    if found and found[0].stem in ("who", "wher"):
        yield START, found[0].stem
    for run in _runs(found):
        after_an_article = len(run) == 2 and run[0].stem in ("a", "the")
        if run[-1].name and not after_an_article and not any(word.name for word in run[:-1]):
            yield *(word.stem for word in run[:-1]), ANY_NAME
