"""Asks the user which agent they mean, and reads the reply."""

import re
from collections.abc import Sequence

from hr_gateway.routing import clear_choice
from hr_gateway.words import words
from sennit import Card, Task

# A longer reply that names no agent is a question in its own right.
SHORT_REPLY = 3


async def ask_which(task: Task, cards: Sequence[Card], why: str = "") -> tuple[str, str]:
    """The agent, and the question for it: the user may answer by asking in other words."""
    lines = [
        f"{number}. {card.name}: {' '.join(card.description.split())[:200]}"
        for number, card in enumerate(cards, 1)
    ]
    text = "\n".join([f"{why}Which agent do you mean?", *lines])
    while True:
        reply = await task.ask(text, choices=[card.name for card in cards])
        if chosen := named_in(reply, cards):
            return chosen, task.text
        if chosen := clear_choice(reply, cards):
            return chosen, reply if len(reply.split()) >= SHORT_REPLY else task.text
        text = "\n".join(["Which agent do you mean? Reply with its name or number.", *lines])


def named_in(reply: str, cards: Sequence[Card]) -> str | None:
    """The agent that a reply picks: by its number, its name, or a part of its name."""
    said = reply.strip().casefold()
    for number, card in enumerate(cards, 1):
        if said == card.name.casefold() or re.fullmatch(rf"#?{number}[.)]?", said):
            return card.name
    # "not" and its like stay in, so that "not travel" picks nothing.
    meant = {word.stem for word in words(said)} - _POLITE
    named = [card.name for card in cards if meant <= {word.stem for word in words(card.name)}]
    return named[0] if meant and len(named) == 1 else None


_POLITE = {word.stem for word in words("the one please i mean meant want ask use agent")}
