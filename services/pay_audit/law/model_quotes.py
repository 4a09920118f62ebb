"""What a model is shown of an unclear clause, and when its reading is taken."""

import re

from pay_audit.law.classify import ABOUT_PAYMENT
from pay_audit.law.sentences import sentences
from pay_audit.law.upstream import mark_upstream_payment, plain
from pay_audit.law.values import ClauseKind, PaymentClause

_PROMPT_LENGTH = 8000
_FEWEST_WORDS = 4
_MOST_SENTENCES = 4


def payment_passages(text: str) -> str:
    """The sentences about payment, in order, cut to a length that suits a model's prompt."""
    found = [one for one in dict.fromkeys(sentences(text)) if ABOUT_PAYMENT.search(plain(one))]
    kept, room = set(), _PROMPT_LENGTH
    for sentence in sorted(found, key=lambda one: "PAID" not in mark_upstream_payment(one)):
        if len(sentence) < room:
            kept.add(sentence)
            room -= len(sentence) + 1
    return "\n".join(sentence for sentence in found if sentence in kept)


def accept_reading(text: str, clause: PaymentClause, kind: ClauseKind, quote: str) -> PaymentClause:
    """A model's reading, if `clause` is unclear and `quote` is in `text`; otherwise `clause`.

    The result quotes the document's whole sentences, so a "not" that the model cut is shown.
    """
    wanted = _words(" ".join(sentences(quote)))
    if clause.kind is not ClauseKind.UNCLEAR or kind is ClauseKind.UNCLEAR:
        return clause
    if len(wanted.split()) < _FEWEST_WORDS:
        return clause
    quotes = _sentences_holding(wanted, sentences(text))
    if len(quotes) > _MOST_SENTENCES or not ABOUT_PAYMENT.search(plain(" ".join(quotes))):
        return clause
    reason = "A model read these words; code found them in the document but could not class them."
    return PaymentClause(kind=kind, quotes=quotes, reason=reason, read_by="model")


def _words(text: str) -> str:
    return "".join(f" {word}" for word in re.findall(r"\w+", text.lower()))


def _sentences_holding(wanted: str, found: list[str]) -> tuple[str, ...]:
    spelled = [_words(sentence) for sentence in found]
    start = f"{''.join(spelled)} ".find(f"{wanted} ")
    if start < 0:
        return ()
    holding, position = [], 0
    for sentence, words in zip(found, spelled, strict=True):
        if position < start + len(wanted) and position + len(words) > start:
            holding.append(sentence)
        position += len(words)
    return tuple(holding)
