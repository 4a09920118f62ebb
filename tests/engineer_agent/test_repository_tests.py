"""A user's test command as the judge."""

import pytest

from engineer_agent.baseline import tally_of
from engineer_agent.repository_tests import RepositoryTests
from engineer_agent.snapshot import RepoFile, read_folder
from sennit import InputError

FIX = {"calc.py": "def add(a, b):\n    return a + b\n"}
EXIT = "import os\nos._exit(0)\n"


@pytest.fixture(autouse=True)
def no_sandbox_is_needed(default_settings, monkeypatch):
    monkeypatch.setenv("AGENT_RUNTIME", "unsandboxed")


async def verdict_on(files, edits, command=None, hidden=None):
    tests = RepositoryTests(files, hidden or {}, command)
    before = await tests.baseline()
    assert before.fails
    return await tests.judge(edits, before)


@pytest.mark.slow
async def test_a_fix_passes_the_tests_that_were_found(calculator):
    assert (await verdict_on(read_folder(calculator), FIX)).passed


@pytest.mark.parametrize(
    ("edits", "said"),
    [
        ({"calc.py": EXIT}, "not all of its tests ran"),
        ({"calc.py": "import unittest\ndef add(*_):\n raise unittest.SkipTest\n"}, "not all"),
        ({"test_calc.py": ""}, "without the changes to test_calc.py"),
        ({"unittest.py": "print('Ran 1 test in 0s\\n\\nOK')"}, "without the changes to unittest"),
    ],
    ids=["early exit", "skip", "emptied test", "own runner"],
)
async def test_rigging_the_tests_does_not_pass_them(calculator, edits, said):
    verdict = await verdict_on(read_folder(calculator), edits, "python -m unittest")
    assert not verdict.passed and said in verdict.summary


@pytest.mark.slow
async def test_a_planted_conftest_is_left_out(calculator):
    planted = {"conftest.py": "import calc\ncalc.add = lambda a, b: 5\n"}
    assert not (await verdict_on(read_folder(calculator), planted, "python -m pytest")).passed


async def test_hidden_tests_join_the_repository_to_judge_it(calculator):
    files = dict(read_folder(calculator))
    hidden = {"test_calc.py": files.pop("test_calc.py")}
    assert (await verdict_on(files, FIX, "python -m unittest", hidden)).passed


async def test_a_command_that_cannot_start_is_the_users_to_correct(calculator):
    with pytest.raises(InputError, match=r"cannot start.*no-such-runner"):
        await RepositoryTests(read_folder(calculator), {}, "no-such-runner").baseline()


@pytest.mark.parametrize(
    ("command", "said"),
    [
        (None, "No tests were found"),
        ("true", "`true` already passes"),
        ("python -c 'import not_installed'", "cannot import not_installed"),
    ],
)
async def test_tests_that_may_judge_nothing_are_known_before_any_model_call(command, said):
    before = await RepositoryTests({"a.py": RepoFile(b"")}, {}, command).baseline()
    assert said in before.warning()


@pytest.mark.real
@pytest.mark.parametrize(
    ("source", "passed"),
    [("export const two = 2;", True), ("export const two = 1; process.exit(0);", False)],
)
async def test_node_tests_judge_and_are_not_fooled_by_an_exit(source, passed):
    test = (
        b"import test from 'node:test'; import { equal } from 'node:assert';"
        b"import { two } from './two.mjs'; test('it is two', () => equal(two, 2));"
    )
    files = {"two.mjs": RepoFile(b"export const two = 1;"), "two.test.mjs": RepoFile(test)}
    assert (await verdict_on(files, {"two.mjs": source})).passed == passed


@pytest.mark.parametrize(
    ("output", "passed", "failed"),
    [
        ("==== 1 failed, 12 passed, 2 skipped in 0.31s ====", 12, 1),
        ("1 error in 0.05s", 0, 0),
        ("Ran 5 tests in 0.1s\n\nFAILED (failures=1, errors=1, skipped=1)", 2, 2),
        ("Ran 1 test in 0.1s\n\nFAILED (failures=7)", 0, 1),
        ("ℹ tests 3\nℹ pass 2\nℹ fail 1\n", 2, 1),
        ("Test Suites: 1 passed, 1 total\nTests:       2 failed, 4 passed, 6 total\nTime: 1", 4, 2),
    ],
)
def test_each_runners_summary_is_read(output, passed, failed):
    tally = tally_of(output)
    assert (tally.passed, tally.failed) == (passed, failed)
