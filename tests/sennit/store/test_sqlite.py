"""Writes share a commit, and each stands or falls alone."""

import asyncio

import sqlalchemy as sa
from hypothesis import given, settings
from hypothesis import strategies as st

from sennit.store.sqlite import GroupWriter, sqlite_engine


async def write_together(path, fates):
    engine, commits = sqlite_engine(path), []

    @sa.event.listens_for(engine, "connect")
    def watch(connection, _):
        connection.set_trace_callback(lambda sql: sql == "COMMIT" and commits.append(sql))

    def work(number, fate):
        def write(connection):
            connection.exec_driver_sql("INSERT INTO kept VALUES (?)", (number,))
            if fate == "raises":
                raise KeyError(number)
            if fate == "breaks a rule":
                connection.exec_driver_sql("INSERT INTO kept VALUES (?)", (number,))
            return number

        return write

    with engine.connect() as connection:
        connection.exec_driver_sql("CREATE TABLE kept (number PRIMARY KEY)")
    writer = GroupWriter(engine)
    writes = (writer.write(work(*each), sync=True) for each in enumerate(fates))
    outcomes = await asyncio.gather(*writes, return_exceptions=True)
    with engine.connect() as connection:
        return outcomes, list(connection.scalars(sa.text("SELECT * FROM kept"))), len(commits)


@settings(derandomize=True, deadline=None, database=None, max_examples=20)
@given(fates=st.lists(st.sampled_from(["works", "raises", "breaks a rule"]), min_size=1))
def test_writes_that_arrive_together_take_one_commit_and_fail_alone(tmp_path_factory, fates):
    path = tmp_path_factory.mktemp("store") / "kept.sqlite"
    outcomes, kept, commits = asyncio.run(write_together(path, fates))

    worked = [number for number, fate in enumerate(fates) if fate == "works"]
    assert [each for each in outcomes if not isinstance(each, Exception)] == kept == worked
    assert commits == 1
