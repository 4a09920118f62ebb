"""What every test shares: nothing reaches out, and a PostgreSQL of its own for those that ask."""

import gc
import os
import shutil
import signal
import subprocess
import tempfile
import uuid
from pathlib import Path

import psycopg
import pytest

from sennit.launch.ports import free_ports

from . import forks, waiting

os.environ["AWS_EC2_METADATA_DISABLED"] = "true"
os.environ["OTEL_INSTRUMENTATION_A2A_SDK_ENABLED"] = "false"
# The tests start many processes, each of which would compile the same libraries again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
# A shell's background job ignores Ctrl-C, and so would the commands that tests send it to.
signal.signal(signal.SIGINT, signal.default_int_handler)
# At the default, 700, the collector runs thousands of times while the libraries load.
gc.set_threshold(50_000)
forks.use_forks()


class Postgres:
    def __init__(self, folder):
        on_path = shutil.which("pg_ctl")
        found = (
            [Path(on_path)] if on_path else sorted(Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"))
        )
        assert found, "These tests need PostgreSQL's server programs; .ci/run installs them."
        self._programs = found[-1].parent
        self._folder = folder
        # PostgreSQL refuses to run as root.
        self._user = "postgres" if os.geteuid() == 0 else None
        if self._user:
            shutil.chown(folder, self._user)
        [self._port] = free_ports(1)
        self._run("initdb", "-A", "trust", "-N", "-U", "sennit", "-E", "UTF8")

    def start(self):
        options = f"-h 127.0.0.1 -p {self._port} -k '' -c max_connections=300"
        self._run("pg_ctl", "-o", options, "-l", "server.log", "-w", "start")

    def stop(self):
        self._run("pg_ctl", "-m", "fast", "-w", "stop")

    def new_database(self):
        server, name = f"postgresql://sennit@127.0.0.1:{self._port}", f"t{uuid.uuid4().hex}"
        with psycopg.connect(f"{server}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return f"{server}/{name}"

    def _run(self, program, *arguments):
        command = [self._programs / program, "-D", "data", *arguments]
        subprocess.run(command, cwd=self._folder, user=self._user, check=True, capture_output=True)


@pytest.fixture(scope="session")
def until():
    return waiting.until


@pytest.fixture(scope="session")
def postgres():
    with tempfile.TemporaryDirectory() as folder:
        server = Postgres(folder)
        server.start()
        yield server
        server.stop()


def pytest_collection_finish():
    # The libraries are loaded by now, and each collection would scan them all again.
    gc.freeze()


def pytest_sessionfinish():
    # Pytest ends with five full collections, over all that the tests have loaded since.
    gc.freeze()
