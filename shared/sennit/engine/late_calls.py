"""After a task has ended: the calls that it could not stop, until each has ended too."""

import asyncio
from contextlib import suppress
from functools import partial

from sennit.engine.turn import Turn
from sennit.store import transitions
from sennit.values.errors import NotFoundError
from sennit.values.results import LateCall


def late_calls(turn: Turn) -> list[LateCall]:
    return [late for call in turn.under_way.values() if (late := call.as_late_call())]


async def await_late_calls(turn: Turn) -> None:
    """Tell the threads to stop, and store how each one ends."""
    loop, thread_ended = asyncio.get_running_loop(), asyncio.Event()
    runner = turn.saver.runner
    calls = [call for call in turn.under_way.values() if call.threads]
    for thread in (thread for call in calls for thread in call.threads):
        thread.add_done_callback(lambda _: loop.call_soon_threadsafe(thread_ended.set))
    # Not earlier, since Strands clears an agent's signal as its run unwinds.
    signals = [call.effect.cancel_signal for call in calls if call.effect.cancel_signal]
    for signal in signals:
        signal.set()
    with suppress(NotFoundError):
        while True:
            thread_ended.clear()
            report = partial(transitions.run_stopped, runner=runner, calls=late_calls(turn))
            if (await turn.saver.change(report)).stopped_runner != runner:
                break
            await thread_ended.wait()
    if not any(call.has_threads for call in calls):
        for signal in signals:
            signal.clear()
