"""A real PgBouncer with stock settings, and a user whose name is not the server's own."""

import os
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

from sennit.launch.ports import free_ports

from .waiting import until

USER = "tenant.project"
CONFIGURATION = """
[databases]
* = host=127.0.0.1 port={server} user=sennit
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = scram-sha-256
auth_file = users.txt
logfile = log
pool_mode = {mode}
"""


@contextmanager
def pgbouncer(postgres, mode):
    """Gives a function that makes an empty database, and returns its URL through the pooler."""
    server, [port] = urlsplit(postgres.new_database()).port, free_ports(1)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        folder.chmod(0o777)
        (folder / "ini").write_text(CONFIGURATION.format(server=server, port=port, mode=mode))
        (folder / "users.txt").write_text(f'"{USER}" "secret"\n')
        # It refuses to run as root, and Debian keeps it off other users' PATH.
        user = "postgres" if os.geteuid() == 0 else None
        env = {"PATH": f"{os.environ['PATH']}:/usr/sbin"}
        with subprocess.Popen(["pgbouncer", "-q", "ini"], cwd=name, user=user, env=env) as pooler:
            try:
                log = folder / "log"
                until(lambda: log.exists() and "process up" in log.read_text())
                address = f"postgresql://{USER}:secret@127.0.0.1:{port}"
                yield lambda: address + urlsplit(postgres.new_database()).path
            finally:
                pooler.kill()
