"""How a task's tests do without a patch, and what a test runner's output says of them."""

import re

from pydantic import BaseModel


class PassCounts(BaseModel):
    """How many tests passed and failed, by a test runner's summary."""

    passed: int
    failed: int
    # Node counts a file that exits early as one test that passed, so its names matter too.
    failed_names: list[str] = []


class Baseline(BaseModel):
    """How a task's tests do before any patch."""

    # What `run_tests` runs; None if there are no tests.
    command: str | None = None
    # Tests that pass without a patch cannot show that one solved anything.
    fails: bool = False
    tally: PassCounts | None = None
    # What the tests could not import. The issue may be to write it, so that is no reason to refuse.
    missing: str | None = None

    def warning(self) -> str | None:
        """A warning if no patch could count as solving the task, or else None."""
        if self.command is None:
            return "No tests were found, so a patch will be unverified."
        if not self.fails:
            return f"`{self.command}` already passes, so no patch can count as solved."
        if self.missing:
            return (
                f"The tests cannot import {self.missing}. Unless the issue is to write it, every "
                "model will fail: the sandbox has only what is installed beside Sennit."
            )
        return None


def tally_of(output: str) -> PassCounts | None:
    """Reads the last summary of node:test, unittest, pytest, Jest or Vitest."""
    output = re.sub(r"\x1b\[[\d;]*m", "", output)
    if node := re.findall(r"^[#ℹ] pass (\d{1,9})\n[#ℹ] fail (\d{1,9})$", output, re.MULTILINE):
        named = r"^ *(?:not ok \d+ - (.+)|✖ (.+) \([\d.]+ms\))$"
        names = {"".join(found) for found in re.findall(named, output, re.MULTILINE)}
        tests = sorted(name for name in names if not re.search(r"\.[cm]?[jt]s$", name))
        return PassCounts(passed=node[-1][0], failed=node[-1][1], failed_names=tests)
    if unittest := re.findall(r"^Ran (\d{1,9}) tests? in .*\n\n(.*)", output, re.MULTILINE):
        ran, ending = unittest[-1]
        counts = {kind: int(n) for kind, n in re.findall(r"(\w[\w ]*)=(\d{1,9})", ending)}
        counted = int(ran) - counts.get("skipped", 0) - counts.get("expected failures", 0)
        # Each subtest fails on its own, so there may be more failures than tests.
        failed = min(counted, counts.get("failures", 0) + counts.get("errors", 0))
        return PassCounts(passed=counted - failed, failed=failed)
    for line in reversed(output.splitlines()):
        counts = {
            kind: int(n) for n, kind in re.findall(r"\b(\d{1,9}) (passed|failed|error)", line)
        }
        if counts and re.search(r" in [\d.]+s|^ *Tests\b", line):
            return PassCounts(passed=counts.get("passed", 0), failed=counts.get("failed", 0))
    return None
