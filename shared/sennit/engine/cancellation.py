"""Stops the children of tasks that have ended, however long their peers are down."""

import asyncio
from contextlib import suppress
from functools import partial
from typing import Protocol

from sennit.engine.periodic import repeat
from sennit.store import transitions
from sennit.store.filters import TaskFilter
from sennit.store.records import CallRecord, TaskRecord
from sennit.store.task_store import TaskStore
from sennit.store.transitions import Transition
from sennit.values import clock
from sennit.values.caller import Caller
from sennit.values.errors import NotFoundError, SennitError
from sennit.values.results import Hop
from sennit.values.retry import RetryPolicy

# A cancel can overtake the message that it is about.
IN_FLIGHT_S = 5
CANCEL_RETRY = RetryPolicy(first_s=0, longest_s=60)


class Children(Protocol):
    """The tasks that ours started at other agents. The A2A client fills this."""

    def is_known(self, call: CallRecord) -> bool:
        """False if the operator has removed that agent from the peers."""

    async def cancel(self, caller: Caller, call: CallRecord) -> Hop | None:
        """Gives the child's account of what it could not stop, if it has one."""

    async def erase(self, caller: Caller, call: CallRecord) -> None:
        """Erase the child's conversation."""


class Canceller:
    """The background job that follows each ended task up until all of its work has stopped."""

    def __init__(
        self,
        store: TaskStore,
        children: Children,
        due: asyncio.Event,
    ) -> None:
        self._store = store
        self._children = children
        self._due = due
        # By task: when it was first tried, and when it is to be tried next.
        self._tries: dict[str, tuple[float, float]] = {}
        self._timer: asyncio.TimerHandle | None = None

    async def watch(self) -> None:
        # All that it looks for is announced, unless the process that knew of it has died.
        await repeat(self._cancel_all, 10, self._due)

    async def _cancel_all(self) -> None:
        owing, now = await self._store.reader.ids(TaskFilter(owes_cancels=True)), clock.monotonic()
        self._tries = {each: self._tries.get(each, (now, now)) for each in owing}
        due = []
        for task_id, (first_at, next_at) in self._tries.items():
            if next_at <= now:
                self._tries[task_id] = first_at, now + CANCEL_RETRY.delay(now - first_at)
                with suppress(NotFoundError):
                    due.append(await self._store.reader.get(task_id))
        # One may have been retried since it was listed, and then needs its children.
        due = [record for record in due if record.owes_cancels]
        calls = ((record, key) for record in due for key in record.calls if record.calls[key].open)
        await asyncio.gather(*(self._cancel(*call) for call in calls))
        if self._timer:
            self._timer.cancel()
        if owing:
            self._timer = asyncio.get_running_loop().call_later(1, self._due.set)

    async def _cancel(self, record: TaskRecord, key: str) -> None:
        hop = None
        try:
            hop = await self._children.cancel(record.caller, record.calls[key])
        except NotFoundError:
            if clock.now() - record.updated_at < IN_FLIGHT_S:
                return
        except SennitError as error:
            if error.status in (429, 503):
                return
        if not (hop and hop.stopping and hop in record.hop.calls):
            await self._change(record.id, partial(transitions.child_stopped, key=key, hop=hop))

    async def _change(self, task_id: str, transition: Transition) -> None:
        with suppress(NotFoundError):
            await self._store.writer.change(task_id, transition)
