"""Runs a command on a copy of some files. The copy is thrown away, so only edits ever last."""

import asyncio
import tempfile
from dataclasses import dataclass
from pathlib import Path

from engineer_agent.catalog import SUITE
from engineer_agent.request import setting
from engineer_agent.snapshot import Snapshot, lay_out
from sennit.deep import Sandbox

TEST_TIMEOUT_S = 120


@dataclass(frozen=True)
class CommandResult:
    """The exit code and output of a command that ran in the sandbox."""

    exit_code: int
    output: str
    # The output, and how the command ended.
    shown: str


def runtime() -> str:
    return setting("AGENT_RUNTIME").lower() or "local"


def describe_sandbox() -> str:
    """Describes the sandbox. If there is none, raises an error that says how to get one."""
    return Sandbox(tempfile.gettempdir()).check()


async def run_on(files: Snapshot, command: str, max_output: int = 8000) -> CommandResult:
    with tempfile.TemporaryDirectory(prefix="sennit-", ignore_cleanup_errors=True) as folder:
        await asyncio.to_thread(lay_out, files, Path(folder))
        sandbox = Sandbox(folder, timeout_s=TEST_TIMEOUT_S, max_output=max_output, hide=[SUITE])
        outcome = await sandbox.run(command)
    return CommandResult(outcome.exit_code, outcome.output, str(outcome))
