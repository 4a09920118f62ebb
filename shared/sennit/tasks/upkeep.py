"""The chores that keep the promises when no request is under way."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Coroutine, Iterable
from contextlib import suppress
from functools import partial
from typing import Any

from sennit.errors import BudgetError, NotFoundError, SennitError, UnavailableError
from sennit.results import Event, Failure
from sennit.store.database import OUTAGES
from sennit.store.decisions import prune_decisions
from sennit.store.query import Query
from sennit.store.records import Call, TaskRecord
from sennit.store.replica import replica_of
from sennit.store.tasks import TaskStore
from sennit.tasks.runner import Runner
from sennit.tasks.surroundings import Surroundings

log = logging.getLogger(__name__)

DAY_S = 86_400
BATCH = 500
# A task this quiet that no process runs, and that no other claims, lost its run to an outage.
STRANDED_AFTER_S = 2
# A cancel can overtake the message that it is about.
IN_FLIGHT_S = 5
CANCEL_RETRY_S = 1
LONGEST_RETRY_S = 60


class _Retries:
    """Spaces the tries at each of many things by a tenth of the time that it has been tried."""

    def __init__(self) -> None:
        self._times: dict[str, tuple[float, float]] = {}

    def due(self, task_ids: Iterable[str]) -> set[str]:
        """Takes all that still need a try."""
        now = time.monotonic()
        self._times = {each: self._times.get(each, (now, now)) for each in task_ids}
        due = {each for each, (_, next_at) in self._times.items() if next_at <= now}
        for each in due:
            first = self._times[each][0]
            self._times[each] = first, now + min((now - first) / 10, LONGEST_RETRY_S)
        return due


class Upkeep:
    def __init__(self, store: TaskStore, runner: Runner, around: Surroundings) -> None:
        self._store = store
        self._runner = runner
        self._around = around
        self._cancels_due = asyncio.Event()
        self._cancels, self._resumes = _Retries(), _Retries()
        self._retry: asyncio.TimerHandle | None = None

    def cancel_children_soon(self) -> None:
        self._cancels_due.set()

    def chores(self) -> list[Coroutine[Any, Any, None]]:
        settings = self._around.settings
        days = settings.wait_days, settings.keep_days, settings.keep_decisions_days
        shortest = min(filter(None, days)) * DAY_S
        shared = self._store.database.shared
        # With SQLite, all that these two look for is there at the start or is announced.
        chores = [
            _repeat(self._cancel_children, 1 if shared else 10, self._cancels_due),
            _repeat(self._take_up_abandoned, 0.5 if shared else 5),
            _repeat(self._tidy, max(min(60, shortest / 2), 0.1)),
        ]
        if shared:
            chores.append(_repeat(self._notice_cancels, 0.25))
        return chores

    async def _notice_cancels(self) -> None:
        """Stop the turns here that were cancelled, erased or taken over at another replica."""
        if turns := dict(self._runner.turns):
            runners = await self._store.runners(list(turns))
            for task_id, turn in turns.items():
                still_here = self._runner.turns.get(task_id) is turn
                if still_here and runners.get(task_id) != turn.record.runner:
                    self._runner.interrupt(task_id)

    async def _take_up_abandoned(self) -> None:
        """Those of a process that has died, this one's predecessor included, and stranded ones."""
        runner, replica = self._runner, self._runner.replica
        await replica.show_life()
        working = await self._store.working()
        dead = await replica.dead({replica_of(task.runner) for task in working if task.runner})
        # Those that the code could not resume are among them, and may stay so for days.
        unclaimed = self._resumes.due(task.id for task in working if not task.runner)
        for task in working:
            if not task.runner and task.id not in unclaimed:
                continue
            owner = replica_of(task.runner or replica.id)
            stranded = owner == replica.id and task.updated_at < time.time() - STRANDED_AFTER_S
            if (owner in dead or stranded) and not (runner.works_on(task.id) or runner.draining):
                runner.take_up(task.id, task.runner)

    async def _cancel_children(self) -> None:
        owing = await self._store.ids(Query(owes_cancels=True))
        due = []
        for task_id in self._cancels.due(owing):
            with suppress(NotFoundError):
                due.append(await self._store.get(task_id))
        await self._close_lost_runs(due)
        await asyncio.gather(
            *(
                self._cancel(record, key, call)
                for record in due
                for key, call in record.calls.items()
                if call.open
            )
        )
        if self._retry:
            self._retry.cancel()
        if owing:
            loop = asyncio.get_running_loop()
            self._retry = loop.call_later(CANCEL_RETRY_S, self.cancel_children_soon)

    async def _close_lost_runs(self, owing: list[TaskRecord]) -> None:
        """No one will tell how the late calls of a process that has died ended."""
        runner, stopped = self._runner, {r.id: r.stopped_runner for r in owing if r.stopped_runner}
        dead = await runner.replica.dead(set(map(replica_of, stopped.values())))
        for task_id, run in stopped.items():
            lost = replica_of(run) == runner.replica.id and not runner.works_on(task_id)
            if lost or replica_of(run) in dead:
                with suppress(NotFoundError):
                    await self._store.change(task_id, TaskRecord.run_lost)

    async def _cancel(self, record: TaskRecord, key: str, call: Call) -> None:
        hop = None
        try:
            if call.task_id and (peer := self._around.peers.configured(call.peer, call.url)):
                hop = await peer.cancel(record.caller, call.task_id)
        except NotFoundError:
            if time.time() - record.updated_at < IN_FLIGHT_S:
                return
        except SennitError as error:
            if error.status in (429, 503):
                return
        if not (hop and hop.stopping and hop in record.hop.calls):
            with suppress(NotFoundError):
                stopped = partial(TaskRecord.child_stopped, key=key, hop=hop)
                await self._store.change(record.id, stopped)

    async def _tidy(self) -> None:
        settings, database = self._around.settings, self._store.database
        await self._expire(settings.wait_days)
        await _prune("tasks", self._store.prune, settings.keep_days)
        await _prune("decisions", partial(prune_decisions, database), settings.keep_decisions_days)
        await database.empty_log()

    async def _expire(self, days: float) -> None:
        overdue = time.time() - days * DAY_S

        def expire(record: TaskRecord) -> list[Event]:
            if record.state == "input-required" and record.updated_at < overdue:
                why = f"No one replied within {days:g} days."
            elif record.hop.paused and (record.paused_since or overdue) < overdue:
                why = f"The task could not go on for {days:g} days ({record.hop.paused})."
            else:
                return []
            return record.end_from_outside("failed", Failure.of(BudgetError(f"{why} Ask again.")))

        waiting = await self._store.ids(Query(state="input-required", changed_before=overdue))
        working = await self._store.find(Query(state="working", created_before=overdue))
        for task_id in (*waiting, *(record.id for record in working if record.hop.paused)):
            with suppress(NotFoundError):
                if (await self._store.change(task_id, expire)).state == "failed":
                    self._runner.interrupt(task_id)
                    self.cancel_children_soon()


async def _prune(
    what: str, prune: Callable[[float, int], Awaitable[list[str]]], days: float | None
) -> None:
    while days and (removed := await prune(time.time() - days * DAY_S, BATCH)):
        log.info("Removed %s older than %g days: %s", what, days, ", ".join(removed))
        await asyncio.sleep(0.1)


async def _repeat(
    chore: Callable[[], Awaitable[None]], every_s: float, sooner: asyncio.Event | None = None
) -> None:
    sooner = sooner or asyncio.Event()
    while True:
        sooner.clear()
        try:
            await chore()
        except (UnavailableError, *OUTAGES):
            log.debug("The database is not available for upkeep")
        except Exception:
            log.exception("Upkeep failed, and will be tried again")
        with suppress(TimeoutError):
            async with asyncio.timeout(every_s):
                await sooner.wait()
