"""The sandbox on Linux: new namespaces that hold the toolchain, one folder and no network."""

import shutil
import subprocess
from functools import cache
from pathlib import Path

from sennit.deep import toolchain
from sennit.deep.commands import MOUNT, no_sandbox_error


def check() -> str:
    return f"bubblewrap ({_program()})"


def wrapper(folder: Path, scratch: Path, hidden: list[Path]) -> list[str]:
    """What goes before a command. `scratch` is its /tmp: on disk, where it takes no memory."""
    covers = []
    for mount in toolchain.readable():
        # A folder may be seen under several names, as lib64 is a link to lib.
        for path in (path for path in hidden if path.is_relative_to(mount.resolve())):
            inside = str(mount / path.relative_to(mount.resolve()))
            covers += ["--tmpfs", inside, "--remount-ro", inside]
    return [
        *_isolation(_program(), scratch),
        *covers,
        *("--bind", str(folder), MOUNT, "--chdir", MOUNT),
        *("--remount-ro", "/dev", "--remount-ro", "/"),
    ]


def _isolation(program: str, scratch: Path | None = None) -> list[str]:
    line = [program, "--unshare-all", "--unshare-user", "--cap-drop", "ALL", "--new-session"]
    line += ["--die-with-parent", "--hostname", "sandbox", "--dev", "/dev"]
    # Read-only, or a command run by root could change the kernel's settings.
    line += ["--proc", "/proc", "--remount-ro", "/proc"]
    if scratch:
        # Before the toolchain, which may itself be under /tmp.
        line += ["--bind", str(scratch), "/tmp", "--bind", str(scratch), "/dev/shm"]
    for path in toolchain.readable():
        line += ["--ro-bind", str(path), str(path)]
    return line


def _program() -> str:
    if program := shutil.which("bwrap"):
        return _verified(program)
    raise no_sandbox_error("bubblewrap is not installed")


@cache
def _verified(program: str) -> str:
    line = [*_isolation(program), "/bin/sh", "-c", ":"]
    trial = subprocess.run(line, env={}, capture_output=True, text=True)
    if trial.returncode:
        raise no_sandbox_error(f"bubblewrap cannot start here: {trial.stderr.strip()}")
    return program
