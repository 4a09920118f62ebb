"""Decides from the cards alone whether a question is clearly one agent's. Light to import."""

import re
from collections import Counter
from collections.abc import Sequence

from hr_gateway.profiles import MOST_CHARACTERS, TAG, Profile, cues, profile, respelled
from sennit import Card

# The least evidence that picks an agent, and the least that takes a conversation from another.
ENOUGH = 1.5
NEW_SUBJECT = TAG
SUBJECT_OF_A_CLAUSE = 2.5
# The best card must have this many times the evidence of the next.
LEAD = 2.0

_CLAUSE_END = re.compile(
    r"[?.!;](?:\s|$)|\n|,? (?:and|then|also|plus) "
    r"(?=(?:also|then|wh\w+|how|can|tell|give|find|list|show|plan|write|check)\b)",
    re.IGNORECASE,
)


def clear_choice(question: str, cards: Sequence[Card], previous: str | None = None) -> str | None:
    """The agent that a question is for, or None. `previous` gave the conversation's last answer."""
    if len(cards) == 1:
        return cards[0].name
    profiles = {card.name: profile(card) for card in cards}
    question = question[:MOST_CHARACTERS]
    scores = _scores(question, profiles)
    if sum(score >= ENOUGH for score in scores.values()) > 1 and _has_several_subjects(
        question, profiles
    ):
        return None
    best = max(scores.values())
    if previous in scores and (best < NEW_SUBJECT or scores[previous] == best):
        return previous
    if best < ENOUGH:
        scores = _scores(respelled(question, profiles.values()), profiles)
    return _leader(scores, ENOUGH)


def ranked(question: str, cards: Sequence[Card]) -> list[Card]:
    """The likeliest first."""
    scores = _scores(question, {card.name: profile(card) for card in cards})
    return sorted(cards, key=lambda card: -scores[card.name])


def shortlist(question: str, cards: Sequence[Card]) -> list[str]:
    """The agents that a first question may need."""
    chosen = clear_choice(question, cards) if cards else None
    return [chosen] if chosen else [card.name for card in cards]


def _scores(question: str, profiles: dict[str, Profile]) -> dict[str, float]:
    """A cue counts for a card by how much more it weighs there than on any other."""
    scores = dict.fromkeys(profiles, 0.0)
    for cue in cues(question):
        weights = Counter({name: each[cue] for name, each in profiles.items() if cue in each})
        if weights:
            (name, most), (_, next_most) = [*weights.most_common(2), ("", 0)][:2]
            scores[name] += most - next_most
    return scores


def _leader(scores: dict[str, float], least: float) -> str | None:
    best, second = sorted(scores, key=scores.__getitem__, reverse=True)[:2]
    return best if scores[best] >= max(least, LEAD * scores[second]) else None


def _has_several_subjects(question: str, profiles: dict[str, Profile]) -> bool:
    clauses = _CLAUSE_END.split(question)
    leaders = {_leader(_scores(clause, profiles), SUBJECT_OF_A_CLAUSE) for clause in clauses}
    return len(leaders - {None}) > 1
