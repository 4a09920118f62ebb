"""Plain text cannot take back what it has sent."""

from hypothesis import given, settings
from hypothesis import strategies as st

from sennit.values.plain_text import RESTART, PlainText
from sennit.values.results import Event


def shown(*changes):
    plain = PlainText()
    return "".join(plain.piece(Event(type="text", text=t, append=a)) for t, a in changes)


def test_a_replaced_answer_restarts_at_its_first_changed_line():
    text = shown(("Title\nold wor", True), ("Title\nnew", False), (" words", True))
    assert text == f"Title\nold wor\n{RESTART}\nnew words"


def test_a_replacement_that_only_adds_is_no_restart():
    assert shown(("one", True), ("one two", False)) == "one two"


def test_an_answer_cut_back_to_the_end_of_a_line_goes_on_below_the_notice():
    text = shown(("one\ntwo", True), ("one", False), (" more", True))
    assert text == f"one\ntwo\n{RESTART}\none more"


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(st.text("ab\n", max_size=8), st.text("ab\n", max_size=8))
def test_whole_lines_from_before_a_restart_and_all_after_it_make_the_answer(old, new):
    before, restarted, after = shown((old, True), (new, False)).partition(f"{RESTART}\n")
    if restarted:
        kept = new.removesuffix(after)
        assert kept + after == new and before.startswith(kept) and kept[-1:] in ("", "\n")
    else:
        assert before == new
