"""With unchanged code, a replay gives every step its own key, whichever of them had finished."""

from hypothesis import given, settings
from hypothesis import strategies as st

from sennit import Caller
from sennit.results import Hop
from sennit.store.records import Step, TaskRecord
from sennit.tasks.fingerprints import signature_of
from sennit.tasks.passages import Passage
from sennit.tasks.replay import Replay

RECORD = TaskRecord(
    **dict.fromkeys(["id", "context_id", "message_id", "fingerprint", "question", "agent"], "x"),
    **dict.fromkeys(["depth", "max_tokens", "timeout_s"], 1),
    caller=Caller(subject="ann"),
    hop=Hop(agent="x", task_id="x"),
)
# A name, and an argument that a signature can read or, as an object, cannot.
steps = st.lists(st.tuples(st.sampled_from("ab"), st.one_of(st.integers(0, 2), st.builds(object))))


def work(argument):
    return argument


@settings(derandomize=True, deadline=None, database=None, max_examples=300)
@given(steps, st.data())
def test_through_any_crashes_each_step_gets_its_own_result_and_runs_once(program, data):
    finished, ran = {}, []
    for crashes in (True, True, False):
        replay, handler = Replay(RECORD, dict(finished)), Passage()
        for name, argument in program:
            signature = signature_of(work, [argument])
            replay.enter(key := replay.key_for(handler, name, signature))
            if key in replay.finished:
                assert finished[key].value == argument
            elif not (crashes and data.draw(st.booleans())):
                finished[key] = Step(value=argument, signature=signature.digest, run=replay.run)
                ran.append((name, id(argument)))

    assert sorted(ran) == sorted((name, id(argument)) for name, argument in program)


@settings(derandomize=True, deadline=None, database=None)
@given(st.lists(st.integers(0, 4)), st.data())
def test_parallel_steps_that_had_all_finished_may_come_back_in_any_order(program, data):
    def signature(argument):
        return signature_of(work, [argument])

    finished = {
        f"/a#{number}": Step(value=argument, signature=signature(argument).digest)
        for number, argument in enumerate(program, 1)
    }
    replay, handler, keys = Replay(RECORD, finished), Passage(), []
    for argument in data.draw(st.permutations(program)):
        keys.append(replay.key_for(handler, "a", signature(argument)))
        replay.enter(keys[-1])
        assert finished[keys[-1]].value == argument
    assert sorted(keys) == sorted(finished)
