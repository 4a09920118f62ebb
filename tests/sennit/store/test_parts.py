"""However a running task's record is split, a reader joins it to what it was."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sennit.store import parts, transitions
from sennit.store.parts import Splitter, join
from sennit.store.records import AgentMemory, CallRecord, TaskRecord
from sennit.values.caller import Caller
from sennit.values.results import File, Hop, Result, Usage


class Stored:
    """A task's row and its parts."""

    def __init__(self):
        self.splitter, self.parts, self.written = Splitter(), {}, 0

    def write(self, record):
        self.split = split = self.splitter.split(record)
        if split.drops_parts:
            self.parts.clear()
        if part := split.new_part:
            self.parts.setdefault(part["number"], part["document"])
        self.written += len(split.document) + len(part["document"] if part else "")
        self.splitter.confirm()

    def read(self):
        # A database gives them in any order.
        found = ",".join(reversed(self.parts.values()))
        return join(self.split.document, found if self.split.in_parts else None)


def new_record():
    return TaskRecord(
        **dict.fromkeys(("id", "context_id", "message_id", "fingerprint", "agent", "runner"), "x"),
        caller=Caller(subject="ann"),
        question="Why, Zoë?",
        input={"zero": 0, "none": None},
        depth=0,
        max_tokens=1,
        timeout_s=1,
        hop=Hop(agent="x", task_id="x"),
    )


def change(record, move, name):
    if move == "say":
        transitions.set_text(record, record.text + name)
    elif move == "restart":
        transitions.set_text(record, name)
    elif move == "call":
        call = CallRecord(peer="p", url="u", task_id=None, context_id="c", fingerprint="f")
        transitions.open_call(record, name, call)
    elif move == "forget":
        transitions.forget_call(record, name)
    elif move == "answer" and name in record.calls:
        ids = [*(hop.task_id for hop in record.hop.calls), name]
        result = Result(task_id=name, context_id="d", agent="p", state="completed")
        hop = Hop(agent="p", task_id=name, usage=Usage(input_tokens=len(record.text)))
        transitions.child_answered(record, name, result, hop, ids.index(name))
    elif move == "attach":
        transitions.attach(record, File(f"{name}.txt", record.text.encode()))
    elif move == "remember":
        transitions.remember(record, name, AgentMemory(messages=[record.text]))
    elif move == "note":
        transitions.report_progress(record, name)


MOVES = ["say", "restart", "call", "forget", "answer", "attach", "remember", "note"]


@settings(derandomize=True, deadline=None, database=None, max_examples=200)
@given(
    st.lists(
        st.tuples(
            st.sampled_from(MOVES),
            st.sampled_from(["", "a", "b", 'é",']),
            st.sampled_from(["stored", "stored", "lost", "later"]),
        ),
        min_size=15,
    ),
    st.sampled_from([0, 3000]),
    st.sampled_from([-100, 0, 256]),
)
def test_a_reader_gets_the_record_of_the_last_write(moves, whole_bytes, row_bytes):
    record, stored = new_record(), Stored()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(parts, "SMALL_BYTES", 0)
        patch.setattr(parts, "WHOLE_BYTES", whole_bytes)
        patch.setattr(parts, "ROW_BYTES", row_bytes)
        for move, name, fate in moves:
            change(record, move, name)
            if fate == "lost":
                stored.splitter.split(record)
            elif fate == "stored":
                stored.write(record)
                assert (read := stored.read()) == record
                assert [*read.kept, *read.remembered] == [*record.kept, *record.remembered]
        transitions.complete(record)
        stored.write(record)
    assert (stored.read(), stored.parts) == (record, {})


def test_the_parts_of_an_answer_in_small_pieces_stay_few_and_cheap():
    record, stored, most = new_record(), Stored(), 0
    change(record, "say", "." * 50_000)
    for _ in range(2000):
        change(record, "say", "word ")
        stored.write(record)
        most = max(most, len(stored.parts))

    assert most < len(record.text) / parts.ROW_BYTES
    assert stored.written < 2000 * 2000
