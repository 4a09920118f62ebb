"""Finds the mesh that a command should talk to, or starts one for as long as it is needed."""

import os
import signal
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

import httpx2

from sennit.access.addresses import host_and_port, is_loopback
from sennit.cli.client import AgentListing, ApiClient
from sennit.cli.file_options import GivenFiles, variables_for
from sennit.cli.terminal import note
from sennit.launch.choice import every_agent
from sennit.launch.on_demand import gateway_on, said_at_start
from sennit.registry import front_door
from sennit.values.errors import InputError
from sennit.values.settings import Settings, base_url, load_settings


@contextmanager
def open_client(
    url: str | None,
    files: Sequence[GivenFiles] = (),
    *,
    agents: Callable[[], Sequence[str]] = every_agent,
    approver: bool = False,
) -> Iterator[ApiClient]:
    """A client for `url`, else for the running mesh, else for a new mesh of these `agents`."""
    settings = load_settings()
    if url and files:
        raise InputError(f"{files[0].flag} starts a mesh of its own, so it cannot go with --url.")
    # Treat these signals as Ctrl-C, so that a throwaway store is cleaned up.
    for number in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, signal.default_int_handler)
    if url:
        try:
            url = base_url(url if "://" in url else f"http://{url}")
            httpx2.URL(url)
        except (ValueError, httpx2.InvalidURL) as error:
            raise InputError(f"--url is not valid: {str(error).rstrip('.')}.") from None
        yield ApiClient(url, _token(settings, url, approver))
        return
    with ExitStack() as stack:
        place, env = settings.home, os.environ | variables_for(files)
        if files:
            place = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="sennit-")))
            env |= {"SENNIT_HOME": str(place), "SENNIT_DATABASE_URL": "", "SENNIT_AUTH": "local"}
        url, on_demand = stack.enter_context(gateway_on(place, env, agents, _announce))
        for given in files:
            # How the files were read, which would otherwise vanish with the throwaway store.
            for line in said_at_start(place, given.service):
                note(line)
        token = None if files else _token(settings, url, approver)
        client = ApiClient(url, token, throwaway=bool(files))
        if on_demand:
            # Make the gateway read the cards of agents that started after it.
            client.get("/agents", list[AgentListing])
        yield client


def approver_token(settings: Settings, url: str, lifetime_s: float = 3600) -> str | None:
    """In local mode there is one user, who may decide any request and read every decision."""
    if settings.auth != "local" or not is_loopback(host_and_port(url)[0]):
        return None
    from sennit.access.keys import Keyring
    from sennit.access.tokens import person_token
    from sennit.values.caller import ANY_ROLE, APPROVER, LOCAL, OPERATOR

    roles = [APPROVER, OPERATOR, ANY_ROLE]
    return person_token(Keyring(settings.home, front_door()), LOCAL.subject, roles, lifetime_s)


def _token(settings: Settings, url: str, approver: bool) -> str | None:
    return settings.token or (approver_token(settings, url) if approver else None)


def _announce(names: Sequence[str]) -> None:
    if sys.stderr.isatty():
        note(f"Starting {', '.join(names)} for this command. `sennit up` keeps them running.")
