"""`sennit drill` as a user runs it."""

import json
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil
import psycopg
import pytest

from sennit.drill.scenario import BILLING, PACKING, STEPS
from sennit.drill.scratch import scratch_database
from sennit.testing.client import clean_environment
from sennit.values.errors import InputError

from ... import forks

pytestmark = [pytest.mark.real, pytest.mark.timeout(600)]

# Loaded by every Python that a test starts with it: the runtime forgets its finished steps.
AMNESIA = """
from sennit.store.reader import TaskReader

async def load(self, task_id):
    return {}, []

TaskReader.load = load
"""

WITH_FORKS = f"""
import runpy

runpy.run_path({forks.__file__!r})["use_forks"]()
runpy.run_module("sennit", run_name="__main__")
"""


@pytest.fixture
def tmp_path():
    """Short, since the fork server puts a socket under it, and open to PostgreSQL's user."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)
        yield Path(folder)


@pytest.fixture
def start(tmp_path):
    """Starts a drill, and afterwards checks that it left no process and no file of the user's."""
    (tmp_path / "tmp").mkdir()
    drills = []

    def start(*options, forked=False, **env):
        env |= {"SENNIT_HOME": str(tmp_path / "home"), "TMPDIR": str(tmp_path / "tmp")}
        program = ("-c", WITH_FORKS) if forked else ("-m", "sennit")
        drill = subprocess.Popen(
            [sys.executable, *program, "drill", *options],
            env=clean_environment() | env,
            cwd=tmp_path,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )
        drills.append(drill)
        return drill

    yield start
    for drill in drills:
        drill.terminate()
        drill.communicate()
    assert not (tmp_path / "home").exists()


def query(url, statement):
    with psycopg.connect(url, autocommit=True) as connection:
        cursor = connection.execute(statement)
        return cursor.fetchall() if cursor.description else None


def everything_in(url):
    """The server's databases, and this one's schemas and tables."""
    names = ("datname FROM pg_database", "nspname FROM pg_namespace", "relname FROM pg_class")
    return [query(url, f"SELECT {each} ORDER BY 1") for each in names]


def descendants(drill):
    return psutil.Process(drill.pid).children(recursive=True)


def status(process):
    """None once it has ended."""
    with suppress(psutil.NoSuchProcess):
        return None if process.status() == psutil.STATUS_ZOMBIE else process.status()
    return None


def assert_faultless(drill):
    out, progress = drill.communicate()
    assert drill.returncode == 0, out + progress
    verdict = json.loads(out)
    assert verdict["kills"] == 5 and "Kill 5 of 5" in progress
    assert verdict["kills_with_work_in_flight"] > 0
    assert [verdict["by_service"][name]["kills"] for name in (PACKING, BILLING)] == [1, 1]
    assert verdict["completed"] == verdict["tasks"] >= 6
    assert verdict["lost"] == verdict["duplicated"] == verdict["finished_steps_repeated"] == 0
    assert verdict["tasks_upgraded"] > 0
    return verdict


def test_a_short_drill_on_sqlite_loses_and_repeats_nothing(start, tmp_path):
    verdict = assert_faultless(start("--kills", "5", "--json"))
    assert verdict["database"] == "SQLite"
    assert list(verdict["other_faults"]) == ["freeze", "upgrade"]
    assert not list((tmp_path / "tmp").iterdir())


def test_a_short_drill_on_postgresql_loses_and_repeats_nothing(start, tmp_path):
    verdict = assert_faultless(start("--postgres", "--kills", "5", "--json", forked=True))
    assert verdict["database"] == "PostgreSQL"
    assert list(verdict["other_faults"]) == ["freeze", "stall", "drop", "restart", "upgrade"]
    # A takeover waits for a heartbeat to grow old, so one that took no time was not measured.
    assert verdict["takeovers"] > 0 and verdict["longest_takeover_s"] > 1
    assert not list((tmp_path / "tmp").iterdir())


def test_the_users_server_is_cut_off_but_not_restarted_and_is_left_as_it_was(start, postgres):
    url, started = postgres.new_database(), "SELECT pg_postmaster_start_time()"
    before = everything_in(url), query(url, started)
    drill = start("--kills", "0", "--only", "outage", forked=True, SENNIT_DATABASE_URL=url)
    report, progress = drill.communicate()
    assert drill.returncode == 0, report + progress
    assert "Database outage 1 of 1" in progress and "Your server was not restarted" in report
    assert (everything_in(url), query(url, started)) == before


def test_a_runtime_that_forgets_its_steps_fails_the_drill(start, tmp_path):
    (tmp_path / "sitecustomize.py").write_text(AMNESIA)
    drill = start("--kills", "15", "--others", "0", "--json", forked=True, PYTHONPATH=str(tmp_path))
    out, progress = drill.communicate()
    assert drill.returncode == 1, out + progress
    details = [finding["detail"] for finding in json.loads(out)["findings"]]
    forgotten = [each.split()[0] for each in details if "it was stored as finished" in each]
    assert {STEPS[step].service for step in forgotten} >= {PACKING, BILLING}, out + progress
    assert Path(progress.rpartition("kept in ")[2].strip(), "ledger.jsonl").read_text()


@pytest.mark.parametrize(
    ("stop", "options"),
    [(signal.SIGINT, ["--postgres"]), (signal.SIGTERM, [])],
    ids=["Ctrl-C, on its own server", "SIGTERM, on the user's"],
)
def test_a_drill_that_is_stopped_in_a_freeze_leaves_nothing_behind(
    start, postgres, tmp_path, stop, options
):
    url = postgres.new_database()
    before = everything_in(url)
    options = [*options, "--kills", "0", "--only", "freeze"]
    # The freeze lasts as long as the takeover may.
    drill = start(*options, forked=True, SENNIT_DATABASE_URL=url, SENNIT_TAKEOVER_S="300")
    while psutil.STATUS_STOPPED not in map(status, services := descendants(drill)):
        assert drill.poll() is None, drill.communicate()
        time.sleep(0.2)
    assert len(services) >= 10 and (everything_in(url) == before) == ("--postgres" in options)
    drill.send_signal(stop)
    _, rest = drill.communicate()
    assert drill.returncode == 130 and "Traceback" not in rest
    assert not psutil.wait_procs([each for each in services if status(each)], timeout=30)[1]
    assert everything_in(url) == before
    assert not list((tmp_path / "tmp").iterdir())


def test_a_role_that_may_not_create_a_database_is_told_so(start, postgres):
    url = postgres.new_database()
    query(url, "CREATE ROLE drill_guest LOGIN")
    drill = start(SENNIT_DATABASE_URL=url.replace("//sennit@", "//drill_guest:hush-hush@"))
    _, error = drill.communicate()
    assert drill.returncode == 2
    assert "permission denied" in error and "CREATEDB" in error and "hush-hush" not in error


def test_a_dbname_parameter_does_not_lead_the_drill_into_the_users_database(postgres):
    server, _, name = postgres.new_database().rpartition("/")
    with scratch_database(f"{server}/?dbname={name}") as scratch:
        [(used,)] = query(scratch.replace("+psycopg", ""), "SELECT current_database()")
    assert used.startswith("sennit_drill_")


def test_an_address_that_is_not_postgresql_is_refused():
    with pytest.raises(InputError, match="must look like"), scratch_database("sqlite:///mine.db"):
        pass
