"""One life of one service, on an event loop of its own in the test's process."""

import asyncio
import os
import selectors
import threading
from collections.abc import Callable, Hashable
from concurrent.futures import Future
from contextlib import suppress
from contextvars import Context, ContextVar
from typing import Any

import httpx2
from strands.models import Model

from sennit.app import ServiceApp
from sennit.engine.threads import ToolThreads
from sennit.home import announce
from sennit.launch.plan import Member
from sennit.values import clock
from sennit.values.settings import load_settings

variables: ContextVar[dict[str, str] | None] = ContextVar("variables", default=None)


class _Environ(type(os.environ)):  # type: ignore[misc]
    """`os.environ`, in which each service of a harness sees its own variables."""

    def __getitem__(self, name: str) -> Any:
        return super().__getitem__(name) if (own := variables.get()) is None else own[name]

    def __iter__(self) -> Any:
        return super().__iter__() if (own := variables.get()) is None else iter(list(own))

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __setitem__(self, name: str, value: str) -> None:
        if (own := variables.get()) is None:
            super().__setitem__(name, value)
        else:
            own[name] = value

    def __delitem__(self, name: str) -> None:
        if (own := variables.get()) is None:
            super().__delitem__(name)
        else:
            del own[name]


os.environ.__class__ = _Environ


class _Selector(selectors.DefaultSelector):
    waiting = False

    def __init__(self) -> None:
        super().__init__()
        # A new token each time that a socket or pipe is waited on, since numbers are reused.
        self.waits: dict[Any, object] = {}

    def register(self, fileobj: Any, events: int, data: Any = None) -> Any:
        self.waits[fileobj] = object()
        return super().register(fileobj, events, data)

    def unregister(self, fileobj: Any) -> Any:
        self.waits.pop(fileobj, None)
        return super().unregister(fileobj)

    def select(self, timeout: float | None = None) -> Any:
        self.waiting = timeout != 0
        try:
            return super().select(timeout)
        finally:
            self.waiting = False


class _Loop(asyncio.SelectorEventLoop):
    """Its timers follow the harness's clock, and it can tell when it has nothing to do."""

    def __init__(self, ahead: Callable[[], float]) -> None:
        self._ahead, self._events = ahead, _Selector()
        self._store_calls: set[asyncio.Future[Any]] = set()
        self._tool_calls: set[asyncio.Future[Any]] = set()
        super().__init__(self._events)
        # The loop's own wake-up socket.
        self._events.waits.clear()

    def time(self) -> float:
        return super().time() + self._ahead()

    def is_idle(self) -> bool:
        return self._events.waiting and not self._store_calls

    def outside_work(self) -> list[Hashable]:
        """The threads, sockets and pipes that it waits for. Any of them may never end."""
        return [*self._tool_calls.copy(), *self._events.waits.copy().values()]

    def run_in_executor(self, executor: Any, func: Any, *args: Any) -> Any:  # type: ignore[override]
        future = super().run_in_executor(executor, func, *args)
        # The store has an executor of its own.
        calls = self._tool_calls if executor is None else self._store_calls
        calls.add(future)
        future.add_done_callback(calls.discard)
        return future

    def call_soon_threadsafe(self, *args: Any, **options: Any) -> Any:  # type: ignore[override]
        # A tool's thread may end after its service has.
        with suppress(RuntimeError):
            return super().call_soon_threadsafe(*args, **options)


class ServiceThread(threading.Thread):
    """A kill freezes the thread where it stands, so no `finally` runs, as after a SIGKILL."""

    app: ServiceApp

    def __init__(self, member: Member, ahead: Callable[[], float]) -> None:
        super().__init__(name=member.service.name, daemon=True)
        self.member = member
        self.loop = _Loop(ahead)
        self.killed = False
        self.context = Context()
        self.context.run(variables.set, dict(member.env))
        self.context.run(clock.ahead.set, ahead)
        self._frozen, self._released = threading.Event(), threading.Event()
        self._started_up: Future[None] = Future()

    def serve(self, transport: httpx2.AsyncBaseTransport, model: Model | None) -> None:
        async def serve() -> None:
            try:
                settings = load_settings()
                self.loop.set_default_executor(ToolThreads(settings.max_threads))
                self.app = ServiceApp(self.member.service, settings, transport, model)
                async with self.app.running():
                    self._announced = announce(settings.home, self.name, self.member.url)
                    self._started_up.set_result(None)
                    await asyncio.Future()
            except Exception as error:
                if not self._started_up.done():
                    self._started_up.set_exception(error)

        self._serving = self.loop.create_task(serve(), context=self.context.copy())
        self.start()
        self._started_up.result()

    def run(self) -> None:
        self.loop.run_forever()
        # The service is long dead. This only frees what it held.
        self.loop.set_exception_handler(lambda *_: None)
        for _ in range(20):
            if tasks := asyncio.all_tasks(self.loop):
                for task in tasks:
                    task.cancel()
                self.loop.run_until_complete(asyncio.wait(tasks, timeout=0.05))
        self.loop.close()

    def freeze(self) -> None:
        """Hold the calling thread until the test is over."""
        if threading.current_thread() is self:
            self._frozen.set()
        self._released.wait()

    def kill(self) -> None:
        self.killed = True
        self.loop.call_soon_threadsafe(self.freeze)
        # Code that blocks the loop may itself be waiting for a frozen thread.
        self._frozen.wait(5)
        self._announced.close()
        self.app.close()

    def release(self) -> None:
        self.loop.call_soon_threadsafe(self.loop.stop)
        self._released.set()
        self.join(5)
