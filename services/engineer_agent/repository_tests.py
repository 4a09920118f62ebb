"""Judges a patch to a user's repository by that repository's test command."""

import re
import sys
from collections.abc import Mapping

from engineer_agent.baseline import Baseline, PassCounts, tally_of
from engineer_agent.result import PatchVerdict
from engineer_agent.sandboxing import CommandResult, run_on
from engineer_agent.snapshot import Snapshot, edited, overlay
from sennit import InputError

_MOST_OUTPUT = 200_000
_PYTHON_TEST = re.compile(r"(^|/)(test_[^/]*|[^/]*_test)\.py$")
_NODE_TEST = re.compile(r"([._-]test|(^|/)test/.*)\.[cm]?js$")
_MISSING_IMPORT = re.compile(
    r"(?:No module named|Cannot find (?:module|package)) '([^'\n]{1,200})'"
)
_TESTS_AND_THEIR_SETUP = re.compile(
    r"(^|/)(tests?|__tests__|spec|[^/]*\.(dist|egg)-info)/"
    r"|(^|/)(test[_-][^/]*|[^/]*[._-](test|spec)\.\w+|tests?\.\w+"
    r"|conftest\.py|(site|user)customize\.py|\.?pytest\.(ini|toml)|tox\.ini|setup\.cfg"
    r"|pyproject\.toml|package\.json|\.npmrc|(jest|vitest)\.config\.\w+|(GNUm|M|m)akefile)$"
)
_RUNNER_MODULES = {"pytest", "_pytest", "pluggy", "iniconfig", *sys.stdlib_module_names}


class RepositoryTests:
    """Judges a patch by the repository's own tests, ignoring edits that could rig them."""

    def __init__(self, files: Snapshot, hidden: Snapshot, command: str | None) -> None:
        self.files = files
        self._hidden = hidden
        self._command = command

    async def baseline(self) -> Baseline:
        files = overlay(self.files, self._hidden)
        for command in [self._command] if self._command else _likely_commands(files):
            ran = await run_on(files, command, _MOST_OUTPUT)
            tally = tally_of(ran.output)
            if self._command and _did_not_start(ran):
                raise InputError(
                    f"The test command cannot start in the sandbox: {ran.output.strip()[-400:]}. "
                    "It has no network, and only the programs installed beside Sennit."
                )
            # With 5, pytest and unittest say that they found no tests.
            if self._command or (tally and ran.exit_code != 5 and _found_tests(tally, ran)):
                found = _MISSING_IMPORT.search(ran.output)
                fails, missing = ran.exit_code != 0, found[1] if found else None
                return Baseline(command=command, fails=fails, tally=tally, missing=missing)
        if self._hidden:
            raise InputError("Nothing here runs the hidden tests. Give the task a test_command.")
        return Baseline()

    async def judge(self, edits: Mapping[str, str], before: Baseline) -> PatchVerdict:
        assert before.command is not None
        ignored = sorted(name for name in edits if self._could_rig(name, before.command))
        honest = {name: text for name, text in edits.items() if name not in ignored}
        files = overlay(edited(self.files, honest), self._hidden)
        ran = await run_on(files, before.command, _MOST_OUTPUT)
        passed = ran.exit_code == 0 and _all_ran(before.tally, ran.output)
        summary = "The tests pass." if passed else "The tests fail."
        if ran.exit_code == 0 and not passed:
            summary = "The test command ended with status 0, but not all of its tests ran."
        if ignored:
            summary += f" They ran without the changes to {', '.join(ignored)}."
        return PatchVerdict(passed=passed, summary=summary, output=ran.shown[-4000:])

    def _could_rig(self, name: str, command: str) -> bool:
        module = name.partition("/")[0].removesuffix(".py")
        is_new_module = not any(re.match(rf"{re.escape(module)}(/|\.py$)", n) for n in self.files)
        return (
            bool(_TESTS_AND_THEIR_SETUP.search(name))
            or name in (word.removeprefix("./") for word in re.split(r"[\s;&|'\"]+", command))
            or (module in _RUNNER_MODULES and is_new_module)
        )


def _likely_commands(files: Snapshot) -> list[str]:
    commands = []
    if any(map(_PYTHON_TEST.search, files)):
        commands += ["python -m pytest", "python -m unittest", "python -m unittest discover tests"]
    if any(map(_NODE_TEST.search, files)):
        commands.append("node --test")
    return commands


def _did_not_start(ran: CommandResult) -> bool:
    return ran.exit_code in (126, 127) or bool(re.match(r"\S+: No module named", ran.output))


def _found_tests(tally: PassCounts, ran: CommandResult) -> bool:
    return ran.exit_code != 0 or tally.passed > 0


def _all_ran(before: PassCounts | None, output: str) -> bool:
    """Whether as many tests passed as there were, where the runner says how many."""
    if before is None:
        return True
    after = tally_of(output)
    return (
        after is not None
        and after.passed >= max(1, before.passed + before.failed)
        and all(name in output for name in before.failed_names)
    )
