"""Keeps the threads that a task starts within that task, and lets its async code wait for them.

Strands' blocking calls, such as `agent("…")`, run in a new thread and wait for it. Made from async
code, that would hold the very event loop on which the thread's steps must run. So each of a turn's
asyncio tasks has a greenback portal, through which such a wait gives the loop back.
"""

import asyncio
import math
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from contextvars import Context, copy_context
from functools import cache, partial
from typing import Any

import greenback

from sennit.engine.patching import wrap_in_task
from sennit.engine.turn import Turn, current_turn

POLL_S = 0.005


async def follow_threads() -> None:
    _wrap_threading()
    asyncio.get_running_loop().set_task_factory(_new_task)


def _new_task(loop: Any, work: Any, /, **options: Any) -> asyncio.Task[Any]:
    task = asyncio.Task(work, loop=loop, **options)
    if (turn := current_turn.get()) and not task.done():
        turn.loop.tasks.add(task)
        turn.failures.spawned(task)
        greenback.bestow_portal(task)
    return task


@cache
def _wrap_threading() -> None:
    wrap_in_task(threading.Thread, "start", _start)
    wrap_in_task(ThreadPoolExecutor, "submit", _submit)
    wrap_in_task(Future, "result", partial(_wait, Future.done))
    # `as_completed` and `wait` use this one.
    wrap_in_task(threading.Event, "wait", partial(_wait, threading.Event.is_set))
    wrap_in_task(threading.Thread, "join", partial(_wait, lambda thread: not thread.is_alive()))


def _start(_: Turn, start: Callable[[], None], thread: Any) -> None:
    thread.run = partial(copy_context().run, thread.run)
    Context().run(start)


def _submit(
    _: Turn, submit: Callable[..., Any], __: object, work: Any, /, *args: Any, **kwargs: Any
) -> Any:
    # The job is the task's. The pool's thread is not, since it goes on to serve others.
    return Context().run(submit, copy_context().run, work, *args, **kwargs)


def _wait(
    is_over: Callable[[Any], bool],
    turn: Turn,
    wait: Callable[[float | None], Any],
    awaited: Any,
    timeout: float | None = None,
) -> Any:
    if threading.get_ident() != turn.loop.thread or is_over(awaited) or not greenback.has_portal():
        return wait(timeout)
    until = time.monotonic() + (math.inf if timeout is None else timeout)
    while not is_over(awaited) and time.monotonic() < until:
        # Only once a thread needs the loop: other code may count on a wait that blocks.
        if turn.loop.has_guests:
            greenback.await_(asyncio.sleep(POLL_S))
        else:
            with suppress(TimeoutError):
                wait(POLL_S)
    return wait(0)
