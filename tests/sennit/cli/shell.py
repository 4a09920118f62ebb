"""The installed `sennit` command, run in an empty folder with a home of its own."""

import io
import os
import signal
import socket
import subprocess
import sys
from contextlib import ExitStack, chdir, contextmanager, suppress
from pathlib import Path
from unittest.mock import patch

import psutil
import pytest

from sennit.cli.main import main
from sennit.testing import Harness
from sennit.testing.client import clean_environment

from ...waiting import until as wait_until

SCRIPTS = Path(sys.executable).parent


class Shell:
    def __init__(self, folder):
        self.folder = folder
        self.env = clean_environment() | {
            "SENNIT_HOME": str(folder / "home"),
            "PATH": f"{SCRIPTS}{os.pathsep}{os.environ['PATH']}",
        }
        self.env.pop("UV_RUN_RECURSION_DEPTH", None)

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

    def call(self, *arguments, status=0, **env):
        """As `sennit`, but in this process: for a command that starts no service."""
        command = ["sennit", *map(str, arguments)]
        streams = [io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True) for _ in range(2)]
        with (
            chdir(self.folder),
            patch.dict(os.environ, self.env | env, clear=True),
            patch.multiple(
                sys, argv=command, stdin=io.StringIO(), stdout=streams[0], stderr=streams[1]
            ),
            patch("signal.signal"),
            pytest.raises(SystemExit) as ended,
        ):
            main()
        out, err = (stream.buffer.getvalue().decode() for stream in streams)
        assert ended.value.code == status, out + err
        return subprocess.CompletedProcess(command, status, out, err)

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
            wait_until(lambda: until(log.read_text()) or process.poll() is not None, seconds=200)
            process.output = log.read_text()
            assert process.poll() is None, process.output
            yield process
        finally:
            with suppress(psutil.NoSuchProcess):
                process.send_signal(signal.SIGTERM)
            process.wait(60)

    @contextmanager
    def beside(self, *services):
        """A harness on this home, which `call` finds as it would the mesh of `sennit up`."""
        env = {"SENNIT_HOME": self.env["SENNIT_HOME"]}
        with Harness(*services, env=env) as mesh:
            yield mesh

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
