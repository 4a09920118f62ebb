"""Bridges the words that people type and those that cards use. The data is in thesaurus.toml."""

import re
import tomllib
from collections.abc import Iterable
from importlib.resources import files

from hr_gateway.words import Cue, words

_TABLES = tomllib.loads(files("hr_gateway").joinpath("thesaurus.toml").read_text(encoding="utf-8"))


def _phrases(listed: str) -> list[Cue]:
    return [tuple(word.stem for word in words(phrase)) for phrase in listed.split(",")]


_RELATED: dict[Cue, list[Cue]] = {
    (word.stem,): _phrases(listed)
    for key, listed in _TABLES["related"].items()
    for word in words(key)
}
_KINDS = {name: kind for kind, listed in _TABLES["names"].items() for name in _phrases(listed)}
_SHAPES = {kind: re.compile(shape) for kind, shape in _TABLES["shapes"].items()}


def related(cue: Cue) -> list[Cue]:
    """Other words that people use for this cue: "hostel" for "hotel"."""
    return _RELATED.get(cue, [])


def kinds(cues: Iterable[Cue]) -> set[Cue]:
    """The kinds of the well-known names among these: <place> for "peru"."""
    named = (_KINDS.get(cue) or _shaped(cue) for cue in cues)
    return {(f"<{kind}>",) for kind in named if kind}


def _shaped(cue: Cue) -> str | None:
    shapes = _SHAPES.items() if len(cue) == 1 else ()
    return next((kind for kind, shape in shapes if shape.fullmatch(cue[0])), None)
