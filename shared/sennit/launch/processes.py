"""A mesh of real processes on free loopback ports, which this process starts and stops."""

import subprocess
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Self

import httpx2

from sennit.launch.plan import Member, plan
from sennit.values.errors import BrokenError, InputError, SennitError
from sennit.values.problems import error_in

START_TIMEOUT_S = 180
# For a service that cannot build its agent, which may only lack a server that is starting.
BROKEN_TIMEOUT_S = 10
STOP_TIMEOUT_S = 5


class NoAnswer(SennitError):
    """A service does not listen yet, or any more."""


def trouble_of(http: httpx2.Client, member: Member) -> SennitError | None:
    """Why it is not ready, if it is not."""
    try:
        response = http.get(f"{member.url}/ready", timeout=5)
    except httpx2.TransportError:
        return NoAnswer(f"{member.service.name} does not answer.")
    return None if response.is_success else error_in(response)


class Processes:
    """Starts a planned mesh as child processes, and waits until it is ready."""

    def __init__(
        self,
        targets: Sequence[str],
        env: Mapping[str, str],
        logs: Path,
        cwd: Path | None = None,
        ports: Mapping[str, int] | None = None,
    ) -> None:
        self.members = {member.service.name: member for member in plan(targets, env, ports)}
        self.processes: dict[str, subprocess.Popen[bytes]] = {}
        self._logs = logs
        self._cwd = cwd

    def __enter__(self) -> Self:
        try:
            self.start()
        except BaseException:
            self.close()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def start(self, *names: str, wait: bool = True) -> None:
        """Start these services, or all, unless they already run."""
        for name in names or self.members:
            if name in self.processes and self.processes[name].poll() is None:
                continue
            self.processes[name] = self._spawn(self.members[name], self._logs / f"{name}.log")
        if wait:
            self.wait_until_ready(*names)

    def wait_until_ready(self, *names: str) -> None:
        waiting = list(names or self.members)
        give_up_at = latest = time.monotonic() + START_TIMEOUT_S
        with httpx2.Client(trust_env=False) as http:
            while waiting:
                if not (trouble := trouble_of(http, self.members[waiting[-1]])):
                    waiting.pop()
                    give_up_at = latest
                    continue
                if isinstance(trouble, BrokenError):
                    give_up_at = min(give_up_at, time.monotonic() + BROKEN_TIMEOUT_S)
                for name in waiting:
                    if (status := self.processes[name].poll()) is not None:
                        raise self._failure(name, status)
                if time.monotonic() > give_up_at:
                    raise SennitError(f"{waiting[-1]} did not get ready.\n{self.log(waiting[-1])}")
                time.sleep(0.02)

    def kill(self, *names: str) -> None:
        """SIGKILL these services, or all."""
        for name in names or self.processes:
            self.processes[name].kill()
            self.processes[name].wait()

    def log(self, name: str) -> str:
        return (self._logs / f"{name}.log").read_text(errors="replace")

    def close(self) -> None:
        for process in self.processes.values():
            process.terminate()
        until = time.monotonic() + STOP_TIMEOUT_S
        try:
            for process in self.processes.values():
                with suppress(subprocess.TimeoutExpired):
                    process.wait(max(0, until - time.monotonic()))
        finally:
            self.kill()

    def _spawn(self, member: Member, log: Path) -> subprocess.Popen[bytes]:
        with log.open("ab") as file:
            return subprocess.Popen(
                member.command,
                env=member.env,
                cwd=self._cwd,
                stdin=subprocess.DEVNULL,
                stdout=file,
                stderr=file,
                # Ctrl-C is for this process, which then ends the others in good order.
                start_new_session=True,
            )

    def _failure(self, name: str, status: int) -> SennitError:
        log = self.log(name)
        if "error: " in log and status == 2:
            return InputError(log.rpartition("error: ")[2].strip())
        return SennitError(f"{name} stopped as it started:\n{log[-2000:].strip()}")
