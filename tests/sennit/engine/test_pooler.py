"""Behind a real PgBouncer that drops a connection's options, each service keeps to its schema."""

import os
import subprocess
import tempfile
from pathlib import Path
from urllib.parse import urlsplit

import psycopg
import pytest

from sennit.launch.ports import free_ports

pytestmark = pytest.mark.real

CONFIGURATION = """
[databases]
* = host=127.0.0.1 port={server} user=sennit
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = any
ignore_startup_parameters = options
"""


@pytest.fixture
def pooled(postgres):
    direct, [port] = postgres.new_database(), free_ports(1)
    server = urlsplit(direct).port
    with tempfile.NamedTemporaryFile("w") as file:
        Path(file.name).write_text(CONFIGURATION.format(server=server, port=port))
        Path(file.name).chmod(0o644)
        # It refuses to run as root, and Debian keeps it off other users' PATH.
        user = "postgres" if os.geteuid() == 0 else None
        env = {"PATH": f"{os.environ['PATH']}:/usr/sbin"}
        options = {"user": user, "env": env, "stderr": subprocess.PIPE}
        with subprocess.Popen(["pgbouncer", file.name], **options) as pooler:
            assert any(b"process up" in line for line in pooler.stderr)
            yield direct.replace(f":{server}/", f":{port}/")
            pooler.terminate()


def test_no_service_sees_anothers_tasks_and_nothing_lands_in_public(
    pooled, harness, services, probes, case
):
    env = {"PROBES": str(probes), "SENNIT_DATABASE_URL": pooled}
    pair = harness(services / "lone.py", "hr-gateway", env=env)

    pair.http.post(f"{pair.url('plain')}/inquire", json={"question": f"ask {case}"})

    assert len(pair.http.get(f"{pair.url('plain')}/tasks").json()) == 1
    assert pair.http.get("/tasks").json() == []
    with psycopg.connect(pooled) as database:
        schemas = database.execute("SELECT schemaname FROM pg_tables WHERE tablename = 'tasks'")
        assert sorted(schemas) == [("sennit_hr_gateway",), ("sennit_plain",)]
