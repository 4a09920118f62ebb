"""Picks an agent for a message by its files, which often come with few words or none."""

import mimetypes
from collections.abc import Sequence
from pathlib import PurePath

from hr_gateway.routing import clear_choice
from hr_gateway.words import split_camel_case
from sennit import Card, File

# A skill that lists only these input modes takes text and data parts, not files.
_NOT_ABOUT_FILES = {"text", "text/plain", "application/json", "*/*"}
# Python knows this one only from the system's table, which a slim image lacks.
_SUFFIXES = {".xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"}


def choice_for_files(text: str, files: Sequence[File], cards: Sequence[Card]) -> str | None:
    """The agent for these files. None if no card takes them, or several fit equally well."""
    sent = {media_type for file in files for media_type in _media_types(file)}
    takers = [card.name for card in cards if sent & _takes(card)]
    if not takers:
        return None
    by_text = clear_choice(text, cards)
    by_names = clear_choice(" ".join(split_camel_case(file.name) for file in files), cards)
    # A name counts only for an agent that takes the file: "hotel-draw-4.pdf" is not about travel.
    for agent in (by_text, by_names):
        if agent in takers:
            return agent
    return by_text or (takers[0] if len(takers) == 1 else None)


def _takes(card: Card) -> set[str]:
    """The media types that a card accepts, or none if it takes no files."""
    modes = {mode.lower() for skill in card.skills for mode in skill.input_modes}
    return modes if modes - _NOT_ABOUT_FILES else set()


def _media_types(file: File) -> set[str]:
    """Many clients send every file as application/octet-stream, so its name counts too."""
    suffix = PurePath(file.name).suffix.lower()
    named = _SUFFIXES.get(suffix) or mimetypes.guess_type(f"file{suffix}")[0]
    return {file.media_type.partition(";")[0].strip().lower(), named or ""} - {""}
