"""After a task has ended: the calls that it could not stop, until each has ended too."""

import asyncio
from contextlib import suppress
from functools import partial

from sennit.errors import NotFoundError
from sennit.results import LateCall
from sennit.store.records import TaskRecord
from sennit.tasks.turn import Turn


def late_calls(turn: Turn) -> list[LateCall]:
    return [late for call in turn.under_way.values() if (late := call.as_late())]


async def see_out(turn: Turn) -> None:
    """Tell the threads to stop, and keep the stored task true about them."""
    loop, thread_ended = asyncio.get_running_loop(), asyncio.Event()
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
            report = partial(TaskRecord.run_stopped, runner=turn.runner, calls=late_calls(turn))
            if (await turn.change(report)).stopped_runner != turn.runner:
                break
            await thread_ended.wait()
    if not any(call.has_threads for call in calls):
        for signal in signals:
            signal.clear()
