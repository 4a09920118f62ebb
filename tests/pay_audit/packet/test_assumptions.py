"""What the card says beside a due date or a figure that rests on an assumption."""

import pytest

from pay_audit.views.report import report
from pay_audit.views.text import card_text


def shown(card):
    return " ".join(card_text(card).split()), report(card).replace("&#x27;", "'")


@pytest.mark.parametrize(
    "facts",
    [{}, {"state": "NC"}, {"state": "NJ"}, {"owner_paid": None}],
    ids=["by the day", "by the month", "floating", "not yet running"],
)
def test_interest_is_said_to_be_at_the_statutes_rate_and_so_a_minimum(clean, facts):
    card = clean.audit(as_of="2026-06-30", **facts)
    for text in (*shown(card), card.statutory_prompt_pay_clock.interest.note):
        assert text.count("at the statute's rate, so it is a minimum where the law lets") == 1
