"""Simple interest on a late payment."""

from datetime import date, timedelta
from decimal import Decimal

from pay_audit.law.catalogue import InterestRate
from pay_audit.law.values import Interest
from pay_audit.money import ZERO, cents, dollars

_PERIODS = {"year": "a year", "month": "a month", "month_or_part": "a month or part of one"}
AT_STATUTES_RATE = (
    "This is at the statute's rate, so it is a minimum where the law lets a contract set a "
    "higher one."
)


def rate_in_words(rate: InterestRate) -> str:
    fixed = rate.percent and f"{rate.percent}% {_PERIODS[rate.per]}"
    words = " plus ".join(part for part in (rate.floating, fixed) if part)
    return f"{words}, from day {rate.grace + 1} after the deadline" if rate.grace > 0 else words


def interest_on(amount: Decimal | None, rate: InterestRate, deadline: date, end: date) -> Interest:
    """What has accrued by `end`, the day of payment or of the audit."""
    interest = _accrued(amount, rate, deadline, end)
    note = f"{interest.note or ''} {AT_STATUTES_RATE}".strip()
    return interest.model_copy(update={"note": note})


def _accrued(amount: Decimal | None, rate: InterestRate, deadline: date, end: date) -> Interest:
    words = rate_in_words(rate)
    start = deadline + timedelta(days=rate.grace)
    days = max((end - start).days, 0) if end > deadline else 0
    settled = None if days else ZERO
    if amount is None:
        return Interest(rate=words, accrued=settled, note="The amount due is not known.")
    # What one period of the fixed rate comes to. A credit bears no interest.
    step = max(amount, ZERO) * (rate.percent or 0) / 100
    if rate.per == "month_or_part":
        note = f"Each month begun adds {dollars(step)}."
        months = _months_begun(start + timedelta(days=1), end) if days else 0
        return Interest(rate=words, accrued=cents(step * months), note=note)
    yearly = step * (12 if rate.per == "month" else 1)
    accrued = cents(yearly * days / 365)
    if not rate.floating:
        return Interest(rate=words, accrued=accrued, per_day=cents(yearly / 365))
    note = "The rate floats, so the interest is not worked out."
    if accrued:
        note += f" Its fixed {rate.percent}% alone comes to {dollars(accrued)}."
    return Interest(rate=words, accrued=settled, note=note)


def _months_begun(first: date, last: date) -> int:
    return 12 * (last.year - first.year) + last.month - first.month + (last.day >= first.day)
