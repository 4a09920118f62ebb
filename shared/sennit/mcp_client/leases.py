"""Stops each Strands MCPClient that a task started, and its server, once no task uses it.

Code may keep a client for later tasks, so one that was stopped here starts again on demand.
"""

import asyncio
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import Context, ContextVar
from dataclasses import dataclass, field
from functools import wraps
from typing import Any
from weakref import WeakKeyDictionary


@dataclass(eq=False)
class _Lease:
    """The clients that one turn, or one check of `build`, has used."""

    clients: set[Any] = field(default_factory=set)
    ended: bool = False


@dataclass
class _Users:
    leases: set[_Lease] = field(default_factory=set)
    lock: threading.RLock = field(default_factory=threading.RLock)
    stopped: bool = False
    restarted: bool = False


_lease: ContextVar[_Lease | None] = ContextVar("lease", default=None)
_users: WeakKeyDictionary[Any, _Users] = WeakKeyDictionary()


@contextmanager
def leased() -> Iterator[None]:
    token = _lease.set(lease := _Lease())
    try:
        yield
    finally:
        _lease.reset(token)
        lease.ended = True
        for client in [*lease.clients]:
            _release(client, lease)


def track(client_class: type[Any]) -> None:
    start = client_class.start

    @wraps(start)
    def started(client: Any) -> Any:
        if _lease.get() is None:
            return start(client)
        users = _users.setdefault(client, _Users())
        with users.lock:
            # Strands does not know of a restart, and refuses to start a client that runs.
            if not (users.restarted and client._is_session_active()):
                start(client)
            users.stopped = False
            _use(client)
        return client

    def used(method: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(method)
        def call(client: Any, /, *args: Any, **kwargs: Any) -> Any:
            _use(client)
            return method(client, *args, **kwargs)

        return call

    client_class.start = started
    for name in "add_consumer", "list_tools_sync", "call_tool_sync":
        setattr(client_class, name, used(getattr(client_class, name)))


async def keep_running(tool: object) -> None:
    if (client := getattr(tool, "mcp_client", None)) is not None and client in _users:
        await asyncio.to_thread(_use, client)


def _use(client: Any) -> None:
    if (users := _users.get(client)) is None or (lease := _lease.get()) is None:
        return
    with users.lock:
        users.leases.add(lease)
        lease.clients.add(client)
        if users.stopped:
            client.start()
            users.restarted = True
    if lease.ended:
        # A thread went on building after its task had ended.
        _release(client, lease)


def _release(client: Any, lease: _Lease) -> None:
    def stop() -> None:
        with (users := _users[client]).lock:
            users.leases.discard(lease)
            if not users.leases and client._is_session_active():
                users.stopped, users.restarted = True, False
                client.stop(None, None, None)

    # A server may take seconds to exit.
    Context().run(threading.Thread(target=stop).start)
