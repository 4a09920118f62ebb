"""Classifies a contract's sentences by what they say about payment, in context."""

import re
from collections import defaultdict

from pay_audit.law.upstream import OWNER, mark_upstream_payment, plain
from pay_audit.law.wording import CONDITION, PAYS, READINGS, SentenceKind

# A condition on only these does not affect payment for the contract's main work.
_SIDE_MATTER = re.compile(
    r"\b(?:delays?|damages|change orders?|changed work|extra work|extras|claims? for|terminat\w+"
    r"|additional compensation|backcharges?)\b"
)
_MAIN_MATTER = re.compile(
    r"progress|(?:any|all|each|every) (?:\w+ ){0,2}(?:payments?|sums?|amounts?)\b(?! for)"
    r"|including|final payment|\brisk\b"
)
ABOUT_PAYMENT = re.compile(
    r"pa(?:y|id)|fund|remit|\bmon(?:ey|ies)|\bsums?\b|\bowe|\bnet\b|\brisk"
    r"|\bdue\b|compensat|condition|retainage"
    r"|amount"
)
# Words that tie payment to the owner in some way that no pattern above knows.
_LOOSE_TIE = re.compile(
    r"\b(?:if|unless|until|only|solely|risk|extent|depend\w*|source|contingen\w+|conditio\w+"
    r"|when|once|after|wait|recourse|limited)\b"
)
_OWNERS_MONEY = re.compile(
    rf"PAID|\b{OWNER}\b(?:\W+\w+){{0,4}}?\W+(?:fund|financ|mon(?:ey|ies)|remit"
    rf"|disburs|settle|pa[yi])"
    rf"|\b(?:fund|financ|mon(?:ey|ies)|remit|disburs|collect|look)\w*(?:\W+\w+){{0,5}}?\W+{OWNER}\b"
)
# The same, where the parties go by their own names.
_SOMEONES_MONEY = re.compile(
    r"\b(?:if|unless|until|when|once|after|upon|of) (?:(?!subcontractor|not\b)[\w']+ ){0,4}"
    r"(?:(?:receives?|received|receipt of) (?:\w+ ){0,2}(?:payments?|funds)\b(?! appl| req)"
    r"|(?:is|has been|gets) paid)|receipt of (?:\w+ )?(?:payment|funds) from"
)
_DEDUCTION = re.compile(
    r"(?:\b(?:less|minus|net of|subject to|with)\b[^,.]{0,40}?|(?:%|percent)\)? )ret\w+"
    r"|ret\w+:? (?:of |is )?\d"
)
_EVERY = re.compile(
    r"progress|monthly|(?:any|all|each|every) (?:\w+ )?(?:payment|application|invoice)"
)
_FUNDING = re.compile(
    r"\b(?:if|unless|until|when|once|assuming|provided|subject to|contingent)\b[^;]{0,50}"
    r"\b(?:funded|funding|financing|appropriat(?:ed|ions?)|availability of funds)\b"
    r"|cash ?flow"
)
_POINTS_BACK = re.compile(
    r"\b(?:such|said|this|that) receipt\b|\b(?:such|said) (?:payment|funds)(?= is| shall| being)"
)
_OWNER_IS_PAYER = re.compile(rf"\b{OWNER} (?:shall|will|agrees to) (?:pay|make \w* ?payments?)")


def classify_sentences(found: list[str]) -> dict[SentenceKind, list[str]]:
    said: dict[SentenceKind, list[str]] = defaultdict(list)
    relevant = [sentence for sentence in found if ABOUT_PAYMENT.search(plain(sentence))]
    prime = _is_prime_contract(plain(" ".join(relevant)))
    words = ""
    for sentence in relevant:
        follows_paid = "PAID" in words
        words = plain(sentence) if prime else mark_upstream_payment(sentence)
        if (follows_paid or "PAID" in words) and re.search(CONDITION, words):
            words = _POINTS_BACK.sub("PAID", words)
        says = _reading(words)
        if not prime and not _is_paperwork(words):
            says = _with_caution(says, words)
        aside = _SIDE_MATTER.search(words) and not _MAIN_MATTER.search(words)
        # A heading names a clause; it is the sentences under it that bind.
        heading = len(relevant) > 1 and not re.search(r":| is | if |(?:\S+ ){5}", words)
        if says and not (
            aside and says in (SentenceKind.CONDITION, SentenceKind.DOUBT, SentenceKind.MENTION)
        ):
            said[SentenceKind.DOUBT if heading and says is SentenceKind.CONDITION else says].append(
                sentence
            )
    return said


def _reading(words: str) -> SentenceKind | None:
    says = next((says for says, pattern in READINGS.items() if pattern.search(words)), None)
    if says is SentenceKind.TIMING and not re.search(rf"{PAYS}|when[- ]paid|terms", words):
        return None
    return says


def _with_caution(says: SentenceKind | None, words: str) -> SentenceKind | None:
    """Mark a sentence as doubtful if it may hold a condition in wording that is not known."""
    if says is SentenceKind.TIMING and re.search(CONDITION, words):
        return SentenceKind.DOUBT
    if says not in (None, SentenceKind.PROMISE, SentenceKind.ELSEWHERE):
        return says
    if (
        (_LOOSE_TIE.search(words) and _OWNERS_MONEY.search(words))
        or (_SOMEONES_MONEY.search(words) and re.search(rf"{PAYS}|condition", words))
        or (_FUNDING.search(words) and re.search(PAYS, words))
    ):
        return SentenceKind.DOUBT
    return SentenceKind.MENTION if "PAID" in words else says


def _is_prime_contract(words: str) -> bool:
    """Between an owner and its contractor, the owner's payment is the payment itself."""
    pays_a_sub = re.search(
        r"pay(?:ment)?s? (?:to )?(?:the )?subcontractor\b|subcontractor (?:\w+ ){1,3}paid", words
    )
    mostly_owner = words.count("subcontract") * 2 <= len(re.findall(OWNER, words))
    return bool(_OWNER_IS_PAYER.search(words)) and mostly_owner and not pays_a_sub


def _is_paperwork(words: str) -> bool:
    return bool(re.search(r"\b(?:waivers?|releases? of liens?|insurance|affidavits?)\b", words))


def sets_timing(sentence: str) -> bool:
    words = re.sub(r"depends? (?:up)?on", "", mark_upstream_payment(sentence))
    return bool(READINGS[SentenceKind.TIMING].search(words) or re.search(r"\btiming\b", words))


def is_only_about_final_payment(sentence: str) -> bool:
    """Whether it speaks of final payment or the release of retainage, and no other payment."""
    words = _DEDUCTION.sub("", plain(sentence))
    return bool(re.search(r"final payment|retainage|retention", words)) and not _EVERY.search(words)
