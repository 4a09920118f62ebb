"""The running totals of a call tree, and how often readers hear of it."""

from hypothesis import given, settings
from hypothesis import strategies as st

from sennit.engine.call_tree import SMALL_TREE, CallTree
from sennit.values.results import Hop, Usage


def hop_of(name, tokens, *calls):
    usage = Usage(model_calls=1, input_tokens=tokens)
    return Hop(agent="a", task_id=str(name), usage=usage, calls=calls)


def hear(tree, hop, child):
    at = tree.place(child)
    hop.calls[at : at + 1] = [child]


@settings(derandomize=True, deadline=None, database=None)
@given(st.lists(st.tuples(st.integers(0, 30), st.integers(0, 60), st.integers(0, 6)), min_size=20))
def test_totals_are_exact_and_readers_lag_by_less_than_a_hundredth_of_the_budget(answers):
    hop = hop_of("root", 0, hop_of(0, 7))
    tree, told = CallTree(hop, max_tokens=10_000), hop.total()
    for name, tokens, below in answers:
        hear(tree, hop, hop_of(name, tokens, *(hop_of(each, 1) for each in range(below))))
        told = report.total() if (report := tree.report()) else told

        assert tree.tokens == hop.total().tokens
        assert len({child.task_id for child in hop.calls}) == len(hop.calls)
        assert tree.tokens - told.tokens < 100
        assert told == hop.total() or len([*hop.walk()]) > SMALL_TREE


def test_the_reports_of_a_growing_tree_add_up_to_a_multiple_of_its_size():
    hop, reported = hop_of("root", 0), 0
    tree = CallTree(hop, max_tokens=10**9)
    for name in range(500):
        hear(tree, hop, hop_of(name, 10))
        reported += len(report.calls) if (report := tree.report()) else 0

    assert 500 < reported < 20 * 500


def test_readers_hear_at_once_that_a_large_tree_is_paused_and_that_it_goes_on():
    hop = hop_of("root", 0, *(hop_of(name, 10) for name in range(100)))
    tree = CallTree(hop, max_tokens=10**9)
    for reason in "Waiting", "":
        hop.paused = reason
        assert tree.report().paused == reason
        assert tree.report() is None
