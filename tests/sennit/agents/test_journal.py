"""A replay rebuilds an agent's state, in whatever order it meets the steps."""

import json
from types import SimpleNamespace

from hypothesis import given, settings
from hypothesis import strategies as st
from strands.agent.state import AgentState

from sennit.agents.journal import CHANGES, StateJournal, changes_in
from sennit.agents.state import AgentsState

keys = st.sampled_from("abc")
values = st.integers(0, 2) | st.none() | st.dictionaries(keys, st.integers(0, 2) | st.none())
states = st.dictionaries(keys, values)


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(states, st.lists(states, min_size=1, max_size=6), st.randoms())
def test_any_order_of_replay_gives_the_last_state(first, later, random):
    agent = SimpleNamespace(state=AgentState(first))
    journal, stored = StateJournal(AgentsState(agent), "run", []), []
    for state in later:
        before, agent.state = journal.state.now(), AgentState(state)
        if change := journal.since(before):
            stored.append({CHANGES: [json.loads(change.model_dump_json())]})
    random.shuffle(stored)
    another = {CHANGES: [{"run": "inner", "number": 1, "set": [[["z"], 1]]}]}

    again = SimpleNamespace(state=AgentState(first))
    outcomes = ["text", None, {"state_changes": ["opened"]}, another, *stored]
    replay = StateJournal(
        AgentsState(again), "run", [change for each in outcomes for change in changes_in(each)]
    )
    for outcome in stored:
        replay.catch_up(outcome[CHANGES][0]["number"])

    assert again.state.get() == later[-1]


def test_a_change_to_one_file_stores_that_file_alone():
    agent = SimpleNamespace(state=AgentState({"files": {"a": "same", "b": "new"}}))
    change = StateJournal(AgentsState(agent), "run", []).since({"files": {"a": "same", "b": "old"}})
    assert change.set == [(["files", "b"], "new")]


def test_the_state_is_copied_only_after_it_has_changed():
    agent = SimpleNamespace(state=AgentState({"a": 1}))
    journal = StateJournal(AgentsState(agent), "run", [])
    before = journal.state.now()
    assert journal.state.now() is before and journal.since(before) is None
    agent.state.delete("a")
    assert journal.since(before).deleted == [["a"]]
