"""The prompt-payment clock."""

from datetime import date

from pay_audit.law import periods
from pay_audit.law.catalogue import (
    FEDERAL,
    ClockRule,
    candidates,
    jurisdiction,
    jurisdiction_code,
    work_in,
)
from pay_audit.law.interest import AT_STATUTES_RATE, interest_on, rate_in_words
from pay_audit.law.states import STATE_NAMES
from pay_audit.law.values import ClockTrigger, Interest, PaymentFacts, PromptPayClock, Sector
from pay_audit.law.workdays import is_business_day
from sennit import InputError

_YEARS = range(1970, 2100)


def run_clock(payment: PaymentFacts) -> PromptPayClock:
    """The prompt-payment clock. A missing fact or rule is a status, not an error."""
    for event in ClockTrigger:
        if (day := periods.event_date(payment, event)) and day.year not in _YEARS:
            raise InputError(f"{day} cannot be {periods.date_in_words(event, payment.tier)}.")
    code = jurisdiction_code(payment.state, payment.sector)
    blank = PromptPayClock(
        status="needs_facts",
        summary="",
        state=None if code == FEDERAL else code,
        sector=payment.sector,
        tier=payment.tier,
        contract_deadline=periods.contract_deadline(payment, code),
    )
    clock = _look_up(payment, code, blank)
    return _with(clock, summary=f"{clock.summary} {_contract_date(payment, clock)}".strip())


def _with(clock: PromptPayClock, **changes: object) -> PromptPayClock:
    return PromptPayClock.model_validate(dict(clock) | changes)


def _look_up(payment: PaymentFacts, code: str | None, clock: PromptPayClock) -> PromptPayClock:
    if code is None:
        needs = ("state",) if payment.sector else ("state", "sector")
        return _with(clock, needs=needs, summary=f"Need the project's {' and '.join(needs)}.")
    rules = [
        rule
        for rule in sorted(jurisdiction(code).clock, key=lambda rule: not rule.only_final)
        if periods.PAYERS[payment.tier] in rule.payers and (payment.final or not rule.only_final)
    ]
    found = candidates(rules, payment.sector)
    if len(set(found.values())) > 1:
        return _with(clock, needs=("sector",), summary=_which_sector(payment, found))
    rule = next(iter(found.values()))
    if rule is None:
        tier = payment.tier.replace("-", " ")
        summary = f"The catalogue has no rule for {work_in(code, payment.sector)}, {tier}."
        return _with(clock, status="not_in_catalogue", summary=summary)
    clock = _with(clock, source=rule.source, notes=(*rule.notes, *_other_law(payment, code)))
    if payment.final and rule.final:
        summary = f"The catalogue has no clock for this final payment. {rule.final}"
        return _with(clock, status="not_in_catalogue", summary=summary)
    if rule.gap:
        return _with(clock, status="not_in_catalogue", summary=rule.gap)
    if rule.no_statute:
        return _with(clock, status="no_statute", summary=rule.no_statute)
    return _apply(rule, payment, code, clock)


def _which_sector(payment: PaymentFacts, found: dict[Sector, ClockRule | None]) -> str:
    if payment.sector is None:
        return "Need the project's sector: private, state, local or federal."
    known = "".join(
        f" On {sector} work, payment is due {periods.period_in_words(rule, payment.tier)}."
        for sector, rule in found.items()
        if rule and rule.after
    )
    return f"Need the sector as state or local, since their rules differ.{known}"


def _apply(
    rule: ClockRule, payment: PaymentFacts, code: str, clock: PromptPayClock
) -> PromptPayClock:
    notes = list(clock.notes)
    term = periods.contract_term(payment)
    if rule.contract_may_vary and term:
        statute = periods.period_in_words(rule, payment.tier)
        notes.insert(0, f"The contract's period is used: the statute's ({statute}) yields to it.")
        rule = periods.with_contract_period(rule, term)
    elif rule.contract_may_vary:
        notes.insert(0, "The contract may set another period; none was read from it.")
    words = periods.period_in_words(rule, payment.tier)
    clock = _with(clock, rule=words, notes=notes)

    starts = periods.starts(rule, payment)
    missing = [event for event, day in starts.items() if day is None]
    if rule.not_before_contract and term and clock.contract_deadline is None:
        missing = list(dict.fromkeys([*missing, term.after]))
    needs = {event.value: periods.date_in_words(event, payment.tier) for event in missing}
    if rule.not_before_contract and not term:
        needs["terms"] = "the contract's days to pay"
    if needs:
        return _with(
            clock,
            summary=f"Need {' and '.join(needs.values())}: payment is due {words}.",
            needs=tuple(needs),
            trigger=rule.after[0],
            interest=rule.interest
            and Interest(rate=rate_in_words(rule.interest), note=AT_STATUTES_RATE),
        )
    start, trigger = max((day, event) for event, day in starts.items() if day)
    return _count(rule, payment, code, _with(clock, trigger=trigger, trigger_date=start), start)


def _count(
    rule: ClockRule, payment: PaymentFacts, code: str, clock: PromptPayClock, start: date
) -> PromptPayClock:
    deadline = periods.last_day(rule, start, rule.days, code)
    if rule.not_before_contract and clock.contract_deadline:
        deadline = max(deadline, clock.contract_deadline)
    paid = payment.paid if payment.paid and payment.paid <= payment.as_of else None
    end = paid or payment.as_of
    left = (deadline - end).days
    status, standing = "running", f"{_days(left)} left"
    if paid:
        status, standing = (
            "paid",
            f"paid on {paid}, {'in time' if left >= 0 else f'{_days(left)} late'}",
        )
    elif left < 0:
        status, standing = "overdue", f"{_days(left)} overdue"
    summary = f"Due by {deadline}, {clock.rule}: {standing}."
    if rule.longer:
        later = periods.last_day(rule, start, rule.longer.days, code)
        summary += f" If {rule.longer.when}, it is due by {later}."

    if (
        clock.trigger is ClockTrigger.PAYER_PAID
        and payment.period_end
        and start < payment.period_end
    ):
        summary += (
            f" That counts from {start}, before this billing period ended: check that the payment "
            "was for this application."
        )

    notes = list(clock.notes)
    if rule.deemed_approved and start != payment.approved:
        notes.append(
            f"Approval is taken as {start}, which holds unless the payer objects in writing."
        )
    if not is_business_day(deadline, code):
        notes.append("The deadline is not a business day. The law may allow the next one.")
    if rule.interest is None:
        notes.append("The catalogue has no rate of interest for this rule.")
    return _with(
        clock,
        status=status,
        summary=summary,
        deadline=deadline,
        days_left=left,
        interest=rule.interest and interest_on(payment.amount, rule.interest, deadline, end),
        notes=notes,
    )


def _days(count: int) -> str:
    return "1 day" if abs(count) == 1 else f"{abs(count)} days"


def _contract_date(payment: PaymentFacts, clock: PromptPayClock) -> str:
    due = clock.contract_deadline
    if due is None or due == clock.deadline:
        return ""
    if clock.deadline is None:
        passed = due < min(payment.paid or payment.as_of, payment.as_of)
        return f"The contract's own date {'was' if passed else 'is'} {due}."
    if due < clock.deadline:
        return f"The contract's own date is earlier: {due}."
    return f"The contract's later date, {due}, is not taken to extend the statute's."


def _other_law(payment: PaymentFacts, code: str) -> list[str]:
    named = payment.terms and payment.terms.governing_state
    if not named or code in (FEDERAL, named.state):
        return []
    return [
        f"The contract names {STATE_NAMES[named.state]} law; this is the project's state's rule."
    ]
