"""The installed `sennit` command, run in an empty folder with a home of its own."""

import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import psutil
import pytest

from sennit.testing.mesh import clean_environment

SCRIPTS = Path(sys.executable).parent


class Shell:
    def __init__(self, folder):
        self.folder = folder
        self.env = clean_environment() | {
            "SENNIT_HOME": str(folder / "home"),
            "PATH": f"{SCRIPTS}{os.pathsep}{os.environ['PATH']}",
        }

    def run(self, *command, status=0, **env):
        done = subprocess.run(
            command,
            cwd=self.folder,
            env=self.env | env,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=180,
        )
        assert done.returncode == status, done.stdout + done.stderr
        assert "Traceback" not in done.stderr
        return done

    def sennit(self, *arguments, **options):
        return self.run("sennit", *map(str, arguments), **options)

    @contextmanager
    def running(self, *command, until):
        """A command in the background, once `until` is true of its output."""
        log = self.folder / "output.log"
        with log.open("w") as output:
            process = psutil.Popen(
                list(map(str, command)),
                cwd=self.folder,
                env=self.env,
                stdout=output,
                stderr=subprocess.STDOUT,
                start_new_session=True,
            )
        try:
            while not until(log.read_text()):
                assert process.poll() is None, log.read_text()
                time.sleep(0.1)
            process.output = log.read_text()
            yield process
        finally:
            with suppress(psutil.NoSuchProcess):
                process.send_signal(signal.SIGTERM)
            process.wait(60)

    def up(self, *arguments):
        self.port = self.free_range()
        command = "sennit", "up", "--port", self.port, *arguments
        return self.running(*command, until=lambda output: "Ctrl-C stops" in output)

    def free_range(self):
        """Below the ports that the system hands out, so that no other test takes one."""
        for first in range(20_000 + os.getpid() % 400 * 20, 30_000, 20):
            with suppress(OSError), ExitStack() as held:
                for port in range(first, first + 20):
                    held.enter_context(socket.socket()).bind(("127.0.0.1", port))
                return first
        raise AssertionError("No twenty ports in a row are free.")


@pytest.fixture
def shell(tmp_path):
    return Shell(tmp_path)


@pytest.fixture(scope="module")
def module_shell(tmp_path_factory):
    return Shell(tmp_path_factory.mktemp("shell"))
