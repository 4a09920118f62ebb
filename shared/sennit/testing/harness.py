"""A mesh in the test's own process: the real engine, store and wire, with no port."""

import asyncio
import logging
import math
import threading
import time
import uuid
from collections import defaultdict
from collections.abc import Hashable, Mapping
from contextvars import Context
from dataclasses import dataclass, replace
from datetime import timedelta
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any, Self, get_args
from weakref import WeakSet

import httpx2
from strands.models import Model

from sennit.engine.crash_points import CrashPoint, crash_hook
from sennit.engine.step_keys import plain_name
from sennit.launch import strands_watch  # noqa: F401
from sennit.launch.plan import Member, plan, with_needs
from sennit.launch.processes import trouble_of
from sennit.launch.variables import check_variables
from sennit.registry import front_door
from sennit.service import Service
from sennit.testing.client import MeshClient
from sennit.testing.model_server import ModelServer
from sennit.testing.service_files import find_service
from sennit.testing.service_logs import ServiceLogs
from sennit.testing.service_thread import ServiceThread, variables
from sennit.testing.transport import NETWORK, HttpCall, InProcessTransport, hosts
from sennit.values.errors import BrokenError, InputError, SennitError
from sennit.values.names import prefix

_numbers = count(1)
READY_S = 10
# How long the clock is held for a thread or a socket. One that outlasts it is taken to hang.
OUTSIDE_WORK_S = 1


@dataclass
class _PlannedCrash:
    point: CrashPoint
    step: str | None
    service: str | None
    skip: int

    def matches(self, point: CrashPoint, step_key: str, service: str) -> bool:
        return (
            self.point == point
            and self.service in (None, service)
            and self.step in (None, plain_name(step_key))
        )

    def __str__(self) -> str:
        return " ".join(filter(None, (self.point, self.step, self.service)))


class Harness(MeshClient):
    """Runs services, with those that they need, each in a thread, inside `with`."""

    def __init__(
        self,
        *services: Service | str | Path,
        model: Model | ModelServer | None = None,
        env: Mapping[str, str] | None = None,
    ) -> None:
        super().__init__(model.env() if isinstance(model, ModelServer) else {}, env or {})
        check_variables(self.env)
        targets = [self._find(each) for each in services]
        if not targets or len({each.name for each in targets}) < len(targets):
            given = ", ".join(each.name for each in targets) or "none"
            raise InputError(f"A harness needs services with different names, and got {given}.")
        names = [service.name for service, _ in with_needs(targets, self.env)]
        self._host = NETWORK + "{}.{}".format(*divmod(next(_numbers) % 2**16, 256))
        # Low ones, so that a client which does go to the network meets no server of the user's.
        ports = {name: port for port, name in enumerate(names, 1)}
        members = plan(targets, self.env, ports, self._host)
        self.members = _Members((member.service.name, member) for member in members)
        self.http = httpx2.Client(base_url=self.url(), timeout=120, transport=InProcessTransport())
        self._model = None if isinstance(model, ModelServer) else model
        self._threads: dict[str, ServiceThread] = {}
        self._killed: list[ServiceThread] = []
        self._calls: dict[ServiceThread, WeakSet[HttpCall]] = defaultdict(WeakSet)
        self._planned: list[_PlannedCrash] = []
        # Steps reach their crash points on many threads.
        self._planned_lock = threading.Lock()
        self._restarts: list[threading.Thread] = []
        self._lock = threading.RLock()
        self._ahead_s = 0.0
        self._hanging: set[Hashable] = set()
        self._log = ServiceLogs(self.env.get("SENNIT_LOG_LEVEL") or "INFO")

    def __enter__(self) -> Self:
        try:
            self.start()
        except BaseException:
            self.close()
            raise
        return self

    def __exit__(self, failed: object, *_: object) -> None:
        self.close()
        if self._planned and not failed:
            missed = ", ".join(map(str, self._planned))
            raise AssertionError(f"No task reached this crash point: {missed}. Check its names.")

    def start(self, *names: str, wait: bool = True) -> None:
        """Start these services, or all, unless they run. With `wait`, each must get ready."""
        with self._lock:
            starting = [name for name in names or self.members if name not in self._threads]
            for name in starting:
                self._start(name)
        for name in (names or self.members) if wait else ():
            self._wait_until_ready(name)
        if wait and starting and front_door() in self._threads:
            self._read_cards()

    def kill(self, *names: str) -> None:
        """Stop these services, or all, as abruptly as a SIGKILL would."""
        with self._lock:
            for name in names or self.members:
                if thread := self._threads.pop(self.members[name].service.name, None):
                    self._killed.append(thread)
                    thread.kill()
                    for call in list(self._calls.pop(thread, ())):
                        call.deliver(None)

    def upgrade(self, service: Service | str | Path, *, wait: bool = True) -> None:
        """Kill the service of this name, and start this code on its store."""
        service = self._find(service)
        self.kill(service.name)
        self.members[service.name] = replace(self.members[service.name], service=service)
        self.start(service.name, wait=wait)

    def crash_at(
        self,
        point: CrashPoint,
        step: str | None = None,
        *,
        service: str | None = None,
        skip: int = 0,
    ) -> None:
        """Kill and restart the service whose task next gets there. If none does, the test fails.

        The first `skip` times that a task gets there, it passes unharmed.
        """
        if point not in get_args(CrashPoint):
            raise InputError(f"{point!r} is no crash point. Use {', '.join(get_args(CrashPoint))}.")
        if skip < 0:
            raise InputError(f"skip counts the times to let a task pass, so it cannot be {skip}.")
        name = service and self.members[str(service)].service.name
        self._planned.append(_PlannedCrash(point, step, name, skip))

    def advance(self, by: float | timedelta) -> None:
        """Move the services' clock ahead, and return once they have done what fell due."""
        seconds = by.total_seconds() if isinstance(by, timedelta) else by
        if not 0 <= seconds < math.inf:
            raise InputError(f"The clock moves only ahead, and not by {by!r}.")
        self._settle()
        self._ahead_s += seconds
        self._settle()

    def log(self, name: str) -> str:
        return "".join(self._log.lines[self.members[name].service.name])

    def close(self) -> None:
        for restart in self._restarts:
            restart.join()
        self.kill()
        hosts.pop(self._host, None)
        logging.getLogger().removeHandler(self._log)
        while self._killed:
            self._killed.pop().release()
        super().close()

    def _find(self, target: Service | str | Path) -> Service:
        # A service's file may read its variables as it is imported.
        (context := Context()).run(variables.set, self.env)
        return context.run(find_service, target)

    def _start(self, name: str) -> None:
        hosts[self._host] = self._connect
        logging.getLogger().addHandler(self._log)
        thread = ServiceThread(self.members[name], lambda: self._ahead_s)
        thread.context.run(crash_hook.set, partial(self._maybe_crash, thread))
        thread.context.run(self._log.service.set, name)
        # As with DEFAULT_PROVIDER, a service's own variable comes first.
        model = None if thread.member.env.get(f"{prefix(name)}_PROVIDER") else self._model
        try:
            thread.serve(InProcessTransport(thread), model)
        except Exception:
            thread.release()
            raise
        self._threads[name] = thread

    def _connect(self, call: HttpCall) -> None:
        for thread in list(self._threads.values()):
            if thread.member.port == call.request.url.port:
                # First, so that a kill at this very moment breaks the call or refuses it.
                self._calls[thread].add(call)
                if not thread.killed:
                    return call.open(thread)
        raise httpx2.ConnectError("No service runs at this address.")

    def _maybe_crash(self, thread: ServiceThread, point: CrashPoint, step_key: str) -> None:
        def restart() -> None:
            self._restarts.append(threading.current_thread())
            with self._lock:
                self.kill(thread.name)
                self._start(thread.name)

        if not thread.killed and self._take_due_crash(point, step_key, thread.name):
            # Outside the task's context, in which a wait may let the event loop go on.
            Context().run(threading.Thread(target=restart).start)
            Context().run(thread.freeze)
            raise asyncio.CancelledError

    def _take_due_crash(self, point: CrashPoint, step_key: str, service: str) -> bool:
        with self._planned_lock:
            for crash in self._planned:
                if crash.matches(point, step_key, service):
                    if not crash.skip:
                        self._planned.remove(crash)
                        return True
                    crash.skip -= 1
        return False

    def _send(
        self, method: str, path: str, headers: dict[str, str], *more: Any, **options: Any
    ) -> httpx2.Response:
        """A request that a planned crash broke is sent again, as a client should."""
        key = self.http.headers.get("Idempotency-Key", uuid.uuid4().hex)
        headers = headers | {"Idempotency-Key": key}
        while True:
            restarts = len(self._restarts)
            for restart in self._restarts[:restarts]:
                restart.join()
            try:
                return super()._send(method, path, headers, *more, **options)
            except httpx2.TransportError:
                if len(self._restarts) == restarts:
                    raise

    def _wait_until_ready(self, name: str) -> None:
        give_up_at = time.monotonic() + READY_S
        while trouble := trouble_of(self.http, self.members[name]):
            if isinstance(trouble, BrokenError) or time.monotonic() > give_up_at:
                raise SennitError(f"{name} did not get ready. {trouble}\n{self.log(name)}")
            time.sleep(0.01)

    def _settle(self) -> None:
        """Wait, though not for ever, until every service is idle a few times in a row."""
        for thread in list(self._threads.values()):
            # Has it look at its timers again.
            thread.loop.call_soon_threadsafe(int)
        idle, began = 0, time.monotonic()
        while idle < 5 and time.monotonic() < began + 2 * OUTSIDE_WORK_S:
            time.sleep(0.002)
            if restart := next((each for each in self._restarts if each.is_alive()), None):
                restart.join()
                idle, began = 0, time.monotonic()
            loops = [thread.loop for thread in list(self._threads.values())]
            outside = {work for loop in loops for work in loop.outside_work()}
            if time.monotonic() > began + OUTSIDE_WORK_S:
                self._hanging |= outside
            busy = outside - self._hanging or not all(loop.is_idle() for loop in loops)
            idle = 0 if busy else idle + 1


class _Members(dict[str, Member]):
    def __missing__(self, name: str) -> Member:
        raise InputError(f"This harness has no service {name!r}. It has {', '.join(self)}.")
