"""However an answer is written, cut and written again, each kind of reader ends up with it."""

from hypothesis import given, settings
from hypothesis import strategies as st

from sennit.engine.scopes import StepScope, text_event
from sennit.store.feed import RECENT_EVENTS, Watch
from sennit.values.plain_text import RESTART, PlainText
from sennit.values.results import Event

seeded = settings(derandomize=True, deadline=None, database=None)
texts = st.text("ab \n", max_size=12)


def events_for(drafts):
    stored = ""
    for number, draft in enumerate(drafts, 1):
        if event := text_event(stored, draft, final=number == len(drafts)):
            stored = draft
            yield event


@seeded
@given(st.lists(texts, min_size=1))
def test_events_applied_in_order_give_the_last_draft_and_none_is_an_empty_addition(drafts):
    answer = ""
    for event in events_for(drafts):
        assert event.text or not event.append
        answer = answer + event.text if event.append else event.text
    assert answer == drafts[-1]


@seeded
@given(texts, st.lists(st.integers(0, 12)))
def test_a_replay_of_the_same_words_sends_each_once(answer, cuts):
    events = list(events_for([*(answer[:cut] for cut in cuts), answer]))
    assert all(event.append for event in events)
    assert "".join(event.text for event in events) == answer


@seeded
@given(st.lists(texts, min_size=1))
def test_a_plain_reader_gets_every_line_of_the_answer_and_is_told_of_each_restart(drafts):
    reader, events = PlainText(), list(events_for(drafts))
    *earlier, last = "".join(map(reader.piece, events)).split(f"{RESTART}\n")

    assert len(earlier) == sum(not event.append for event in events)
    assert drafts[-1].endswith(last)
    assert set(drafts[-1].removesuffix(last).splitlines()) <= set("".join(earlier).splitlines())


def test_parallel_steps_never_interleave():
    answer = StepScope()
    first, second = answer.begin("step"), answer.begin("step")
    second.say("two")
    second.close()
    first.say("one ")
    assert answer.text() == "one "
    first.close()
    assert answer.text() == "one two"


def walked(scope, closed):
    said = ""
    for piece in scope.pieces:
        said += piece if isinstance(piece, str) else walked(piece, closed)
        if not isinstance(piece, str) and piece not in closed:
            break
    return said


@settings(seeded, max_examples=500)
@given(
    st.lists(
        st.tuples(
            st.sampled_from(["begin", "step", "say", "replace", "close", "read"]),
            st.integers(0, 5),
            st.sampled_from(["", "a", "b"]),
        ),
        min_size=12,
    )
)
def test_the_answer_is_that_of_a_walk_over_every_piece_whichever_scope_changes(moves):
    scopes, closed = [answer := StepScope()], set()
    for move, number, text in moves:
        scope = scopes[number % len(scopes)]
        if move in ("begin", "step"):
            scopes.append(scope := scope.begin("step"))
        if move in ("close", "step"):
            scope.close()
            closed.add(scope)
        elif move in ("say", "replace"):
            getattr(scope, move)(text)
        elif move == "read":
            assert answer.text() == walked(answer, closed)
    assert answer.text() == walked(answer, closed)
    assert answer.text(whole=True) == walked(answer, scopes)


@seeded
@given(st.permutations(["a", "b", "b", "c"]))
def test_a_steps_key_does_not_depend_on_the_steps_of_other_names(names):
    answer = StepScope()
    assert sorted(answer.begin(name).key for name in names) == ["/a#1", "/b#1", "/b#2", "/c#1"]


@seeded
@given(st.lists(st.tuples(st.integers(0, 9), st.booleans())), st.integers(0, 60))
def test_events_served_from_memory_have_no_gap(writes, after):
    watch, last, heard = Watch(), 0, 0
    for count, here in writes:
        # What another replica writes, this one never hears of.
        if here:
            watch.publish([Event(id=last + n + 1, type="text") for n in range(count)])
            heard = last + count
        last += count
    if known := watch.since(after):
        assert [event.id for event in known[0]] == list(range(after + 1, heard + 1))
        assert len(known[0]) <= RECENT_EVENTS
