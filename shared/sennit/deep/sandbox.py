"""Runs a command in a folder, cut off from everything else."""

import math
import os
import tempfile
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from pathlib import Path

from sennit.deep import bubblewrap, docker, processes
from sennit.deep.commands import CommandLimits, SandboxResult
from sennit.deep.folder import existing_folder
from sennit.values.errors import InputError

RUNTIMES = ("local", "docker", "unsandboxed")


@dataclass(frozen=True)
class Sandbox:
    """`runtime` is `local` (bubblewrap), `docker` or `unsandboxed`; by default, AGENT_RUNTIME.

    `hide` names folders within the toolchain that commands must not read.
    """

    folder: str | os.PathLike[str]
    _: KW_ONLY
    runtime: str | None = None
    timeout_s: float = 120
    memory_mb: int = 1024
    max_output: int = 16_000
    hide: Sequence[str | os.PathLike[str]] = ()

    def __post_init__(self) -> None:
        if not (isinstance(self.timeout_s, int | float) and 0 < self.timeout_s < math.inf):
            raise InputError("A sandbox's timeout_s must be a number above 0.")
        # A shell's ulimit takes no fraction, and the command would run without that cap.
        if not all(isinstance(cap, int) and cap > 0 for cap in (self.memory_mb, self.max_output)):
            raise InputError("A sandbox's memory_mb and max_output must be whole numbers above 0.")
        if isinstance(self.hide, str | os.PathLike):
            raise InputError("A sandbox's hide must be a list. Put this folder in brackets.")

    def check(self) -> str:
        """Name what commands will run in, or raise an `InputError` that says what to do."""
        match self._runtime():
            case "local":
                return bubblewrap.check()
            case "docker":
                return docker.check()
        return "no sandbox: commands can reach this machine's files and network"

    async def run(self, command: str) -> SandboxResult:
        """Run a shell command, and end all that it started. Only its files in `folder` last."""
        if "\0" in command or len(command.encode(errors="replace")) > 100_000:
            raise InputError("A command must be text of at most 100,000 bytes. Put it in a file.")
        folder = existing_folder(self.folder)
        limits = CommandLimits(self.timeout_s, self.memory_mb, self.max_output)
        runtime = self._runtime()
        if runtime == "docker":
            return await docker.run(command, folder, limits)
        with tempfile.TemporaryDirectory(prefix="sennit-", ignore_cleanup_errors=True) as scratch:
            if runtime == "unsandboxed":
                return await processes.run([], command, folder, Path(scratch), limits)
            hidden = [existing_folder(path) for path in self.hide]
            wrapper = bubblewrap.wrapper(folder, Path(scratch), hidden)
            return await processes.run(wrapper, command, folder, Path("/tmp"), limits)

    def _runtime(self) -> str:
        runtime = (self.runtime or os.environ.get("AGENT_RUNTIME") or "local").strip().lower()
        if runtime not in RUNTIMES:
            raise InputError(f"AGENT_RUNTIME is {runtime!r}. Use one of: {', '.join(RUNTIMES)}.")
        return runtime
