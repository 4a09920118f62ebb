"""Matches a question with the cards' own words."""

import re
from collections.abc import Sequence

from sennit import Card

_FILLER = frozenset(
    re.findall(
        r"\w+",
        "a about all an and any are as at be by can do doe for from give ha have how i in is it "
        "me my of on or our please that the their them there thi to u want we what when where "
        "which who with you your",
    )
)


def clear_choice(question: str, cards: Sequence[Card], previous: str | None) -> str | None:
    """The one agent that fits; else the conversation's last agent; else None."""
    if len(cards) == 1:
        return cards[0].name
    asked = _words(question)
    shared = {card.name: asked & _words(_text(card)) for card in cards}
    # A word that is on several cards tells them no further apart.
    fitting = [
        name
        for name, words in shared.items()
        if words.difference(*(theirs for other, theirs in shared.items() if other != name))
    ]
    if len(fitting) == 1:
        return fitting[0]
    return previous if previous in (fitting or shared) else None


def named_in(reply: str, names: Sequence[str]) -> str | None:
    said = reply.strip().casefold()
    matches = [name for name in names if name.casefold() == said] or [
        name for name in names if name.casefold() in said or said in name.casefold()
    ]
    return matches[0] if len(matches) == 1 else None


def _text(card: Card) -> str:
    skills = (" ".join([s.name, s.description, *s.tags, *s.examples]) for s in card.skills)
    return " ".join([card.name, card.description, *skills])


def _words(text: str) -> set[str]:
    return {word.removesuffix("s") for word in re.findall(r"[^\W\d_]+", text.casefold())} - _FILLER
