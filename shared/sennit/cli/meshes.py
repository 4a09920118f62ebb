"""Finds the mesh that a command should talk to, or starts one for as long as it is needed."""

import os
import sys
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

from sennit import home, registry
from sennit.access.addresses import host_and_port, is_loopback
from sennit.cli.client import Client
from sennit.cli.terminal import aside
from sennit.errors import InputError
from sennit.launch.mesh import Processes
from sennit.service import GATEWAY
from sennit.settings import Settings, base_url, load_settings


@contextmanager
def connected(
    url: str | None, employees: Sequence[Path] = (), *, approver: bool = False
) -> Iterator[Client]:
    settings = load_settings()
    if url and employees:
        raise InputError("--employees starts a mesh of its own, so it cannot go with --url.")
    if url:
        try:
            url = base_url(url if "://" in url else f"http://{url}")
        except ValueError as error:
            raise InputError(f"--url is not valid: {error}.") from None
        yield Client(url, _token(settings, url, approver))
    elif employees:
        with tempfile.TemporaryDirectory(prefix="sennit-") as scratch:
            own = {"SENNIT_HOME": scratch, "SENNIT_DATABASE_URL": "", "SENNIT_AUTH": "local"}
            with _start(directory_variable(employees) | own, Path(scratch)) as mesh:
                yield Client(mesh.members[GATEWAY].url, None, throwaway=True)
    else:
        with _on_this_home(settings) as url:
            yield Client(url, _token(settings, url, approver))


def directory_variable(employees: Sequence[Path]) -> dict[str, str]:
    for path in employees:
        if not path.expanduser().is_file():
            raise InputError(f"There is no file {path}. Give --employees your directory's export.")
    paths = os.pathsep.join(str(path.expanduser().absolute()) for path in employees)
    return {"SENNIT_EMPLOYEES": paths} if employees else {}


def approver_token(settings: Settings, url: str) -> str | None:
    """In local mode there is one user, who may approve."""
    if settings.auth != "local" or not is_loopback(host_and_port(url)[0]):
        return None
    from sennit.access.caller import APPROVER, LOCAL
    from sennit.access.tokens import person_token

    return person_token(settings.home, LOCAL.subject, [APPROVER], lifetime_s=3600)


def _token(settings: Settings, url: str, approver: bool) -> str | None:
    return settings.token or (approver_token(settings, url) if approver else None)


@contextmanager
def _on_this_home(settings: Settings) -> Iterator[str]:
    """Commands that run at once share one mesh, and whoever started it waits for the others."""
    run = home.folder(settings.home, "run")
    with ExitStack() as started:
        with home.lock(run / "starting"):
            url = home.address(settings.home, GATEWAY)
            mesh = None if url else started.enter_context(_start({}, run))
            using = home.lock(run / "using", shared=True)
        try:
            with using:
                yield mesh.members[GATEWAY].url if mesh else str(url)
        finally:
            if mesh:
                with home.lock(run / "starting"), home.lock(run / "using"):
                    started.close()


def _start(env: Mapping[str, str], logs: Path) -> Processes:
    if sys.stderr.isatty():
        aside("Starting the mesh for this command. `sennit up` keeps one running.")
    for old in logs.glob("*.log"):
        old.unlink()
    # Unfinished tasks resume at the next start, so there is no need to wait for them.
    env = {**os.environ, "SENNIT_DRAIN_S": "0", "SENNIT_PUBLIC_URL": "", **env}
    return Processes(list(registry.installed()), env, logs)
