"""Runs one service in this process until it is told to stop."""

import asyncio
import logging
import os
import resource
import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from signal import SIGINT, SIGTERM, signal
from typing import NoReturn

import uvicorn
import uvloop

from sennit import home
from sennit.access.addresses import is_loopback
from sennit.engine.threads import ToolThreads
from sennit.launch import strands_watch  # noqa: F401
from sennit.launch.loading import load
from sennit.launch.plan import PARENT_VARIABLE
from sennit.launch.ports import bind
from sennit.service import Service
from sennit.telemetry.logs import configure_logs
from sennit.telemetry.start import Telemetry
from sennit.values.errors import InputError
from sennit.values.settings import Settings
from sennit.values.waiting import wait_for_event

log = logging.getLogger(__name__)

# The most that macOS allows.
OPEN_FILES = 10_240
# After the drain, for the answers of the tasks that it let finish.
LAST_ANSWERS_S = 1.5


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config) -> None:
        super().__init__(config)
        self.closing = asyncio.Event()

    async def main_loop(self) -> None:
        """Uvicorn's wakes ten times a second: idle, that takes 0.26% of a core, and this 0.08%."""
        while not self.closing.is_set():
            # Renews the Date header.
            await self.on_tick(0)
            await wait_for_event(self.closing, 1)

    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Uvicorn would close the port at once, and a draining task's readers need it."""
        yield


def serve(service: Service, settings: Settings, host: str, port: int) -> None:
    if settings.auth == "local" and not is_loopback(host):
        raise InputError(
            f"In local mode anyone who can reach {service.name} can use it, so it listens only on "
            f"loopback. Set SENNIT_AUTH=token to listen on {host}."
        )
    as_json = settings.log_format == "json"
    configure_logs(settings.log_level, json_for=service.name if as_json else None)
    _allow_many_connections()
    listener = bind(host, port, service.name)
    # Until it serves. Asyncio's own handler would wait for the imports, then cancel Uvicorn.
    signal(SIGINT, lambda *_: _exit(130))
    telemetry = Telemetry(service.name, service.version, settings, host)
    uvloop.run(_serve(service, settings, listener, telemetry))


def _allow_many_connections() -> None:
    """A forwarded stream holds two sockets, and a shell's usual limit is 256 or 1,024 files."""
    now, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = OPEN_FILES if most == resource.RLIM_INFINITY else min(OPEN_FILES, most)
    if 0 <= now < wanted:
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))


async def _serve(
    service: Service, settings: Settings, listener: socket.socket, telemetry: Telemetry
) -> None:
    app = load(service, settings)
    config = uvicorn.Config(
        app.asgi,
        log_config=None,
        access_log=False,
        ws="none",
        lifespan="on",
        server_header=False,
        # Longer than a client keeps an idle connection, so none is closed as it is being reused.
        timeout_keep_alive=75,
    )
    server = _Server(config)
    stop = asyncio.Event()
    loop = asyncio.get_running_loop()
    loop.set_default_executor(ToolThreads(settings.max_threads))
    loop.add_signal_handler(SIGTERM, stop.set)
    loop.add_signal_handler(SIGINT, lambda: _exit(0) if stop.is_set() else stop.set())
    serving = asyncio.create_task(server.serve([listener]))
    while not server.started:
        if (await asyncio.wait([serving], timeout=0.005))[0]:
            _exit(1)
    ip, port = listener.getsockname()[:2]
    ip = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(ip, ip)
    url = f"http://[{ip}]:{port}" if ":" in ip else f"http://{ip}:{port}"
    # With PostgreSQL, a home may be read-only.
    announcement = None
    with suppress(InputError, OSError):
        announcement = home.announce(settings.home, service.name, url)
    log.info("%s listens at %s", service.name, url)

    await _until_stopped(stop)
    await app.drain()
    if announcement:
        announcement.close()
    server.closing.set()
    # Exiting drops what is still open, and its clients retry. Uvicorn's own time-out would cancel
    # each request, log a traceback for it, and answer 500 where no answer had begun.
    await asyncio.wait([serving], timeout=LAST_ANSWERS_S)
    await telemetry.flush()
    app.sign_off()
    _exit(0)


async def _until_stopped(stop: asyncio.Event) -> None:
    parent = int(os.environ.get(PARENT_VARIABLE) or 0)
    while not stop.is_set():
        await wait_for_event(stop, 1 if parent else None)
        try:
            os.kill(parent or os.getpid(), 0)
        except ProcessLookupError:
            _exit(0)


def _exit(status: int) -> NoReturn:
    """Unfinished turns must be left as a crash leaves them, and not be cancelled on the way out."""
    logging.shutdown()
    with suppress(OSError):
        sys.stdout.flush()
    os._exit(status)
