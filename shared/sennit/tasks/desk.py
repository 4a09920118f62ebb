"""What a caller can do with tasks, by whichever protocol."""

import asyncio
import logging
import re
from collections.abc import AsyncGenerator, Iterator
from contextlib import aclosing, contextmanager, suppress
from dataclasses import replace
from datetime import UTC, datetime

from sennit.access.caller import APPROVER, OPERATOR, Caller
from sennit.access.verifier import Verifier
from sennit.errors import (
    BudgetError,
    BusyError,
    ConflictError,
    ForbiddenError,
    InputError,
    NotFoundError,
    TooLargeError,
    UnavailableError,
)
from sennit.results import (
    ENDED,
    Approval,
    Conversation,
    Decision,
    DecisionRecord,
    Event,
    Hop,
    Stretch,
    digest,
)
from sennit.store.conversations import conversations
from sennit.store.decisions import find_decisions
from sennit.store.query import Query
from sennit.store.records import Reply, TaskRecord
from sennit.store.tasks import TaskStore, no_such_task
from sennit.tasks.replies import ReplyRules, already_answered, require_approver
from sennit.tasks.runner import Runner
from sennit.tasks.surroundings import Surroundings
from sennit.tasks.upkeep import Upkeep
from sennit.telemetry.traces import trace_headers
from sennit.wire.messages import Content, Envelope, task_id_for

log = logging.getLogger(__name__)

# How long a cancel waits to hear what could not be stopped.
STOPPING_S = 1
# A context id is sent back in a header and used in a path.
CONTEXT_ID = re.compile(r"[A-Za-z0-9_][A-Za-z0-9_.:@=+-]{0,127}")


class Desk:
    def __init__(self, store: TaskStore, around: Surroundings, verifier: Verifier) -> None:
        self.around = around
        self._arriving = 0
        self._store = store
        self._rules = ReplyRules(around, verifier)
        self._name = around.service.name
        self._settings = around.settings
        self.runner = Runner(store, around, on_debt=lambda: self.upkeep.cancel_children_soon())
        self.upkeep: Upkeep = Upkeep(store, self.runner, around)

    @property
    def at_work(self) -> int:
        """The tasks that run here, and those that are being stored in order to."""
        return self.runner.at_work + self._arriving

    async def submit(self, caller: Caller, content: Content, envelope: Envelope) -> TaskRecord:
        """Start a task, or join the one that this message already started."""
        fresh = self._new_record(caller, content, envelope)
        self._check_room(fresh.id)
        self._store.check_moving(fresh.id)
        with self._counted():
            record = await self._store.add(fresh, content.files, self._admit)
        if record is fresh:
            self.runner.begin(record, content.files)
        elif record.fingerprint != fresh.fingerprint:
            raise ConflictError(
                "This message id or Idempotency-Key was already used for something else. "
                "Send a new one with each new question."
            )
        return record

    async def get(self, caller: Caller, task_id: str) -> TaskRecord:
        record = await self._store.get(task_id)
        if record.caller.subject != caller.subject:
            raise no_such_task(task_id)
        return record

    async def find(self, caller: Caller, query: Query, limit: int) -> list[TaskRecord]:
        return await self._store.find(_owned(query, caller), limit)

    async def count(self, caller: Caller, query: Query) -> int:
        return await self._store.count(replace(_owned(query, caller), after=None))

    async def conversations(self, caller: Caller, limit: int) -> list[Conversation]:
        return await conversations(self._store.database, caller.subject, limit)

    def follow(self, record: TaskRecord, after: int) -> AsyncGenerator[Event]:
        """Takes a record, which only its owner can have got."""
        # A calling agent must hear of an outage here, or its own deadline would run on.
        return self._store.follow(record.id, after, through_outages=record.depth == 0)

    async def settled(self, record: TaskRecord) -> TaskRecord:
        """The task once it has ended or waits for a person."""
        if record.state != "working":
            return record
        async with aclosing(self._store.follow(record.id, record.last_event)) as events:
            async for _ in events:
                pass
        return await self._store.get(record.id)

    async def withdraw(self, record: TaskRecord) -> None:
        """Forget a task that no specialist accepted, so that the same request can be retried."""
        await self._store.delete([record.id])

    async def cancel(self, caller: Caller, task_id: str) -> TaskRecord:
        def cancel(record: TaskRecord) -> list[Event]:
            if record.state == "canceled":
                return []
            if record.state in ENDED:
                raise ConflictError(f"The task has already {record.state}; nothing to cancel.")
            return record.end_from_outside("canceled")

        # A parent asks again and again, for as long as the task has calls that it could not stop.
        if (record := await self.get(caller, task_id)).state == "canceled":
            return record
        await self._store.change(task_id, cancel)
        self.runner.interrupt(task_id)
        self.upkeep.cancel_children_soon()
        with suppress(TimeoutError):
            async with asyncio.timeout(STOPPING_S):
                return await self._store.until(task_id, _knows_its_late_calls, poll_s=0.05)
        return await self._store.get(task_id)

    async def approvals(self, caller: Caller, limit: int) -> list[Approval]:
        require_approver(caller)
        return [
            Approval(
                task_id=record.id,
                requested_by=record.caller.subject,
                since=datetime.fromtimestamp(record.updated_at, UTC),
                request=record.request,
                files=record.files,
            )
            for record in await self._store.find(
                Query(state="input-required", awaits_approver=True), limit
            )
            if record.request and not self._rules.is_own_request(caller, record)
        ]

    async def decisions(
        self, caller: Caller, before: str | None, limit: int
    ) -> list[DecisionRecord]:
        # A service may name any role but approver, so only a person's own token counts.
        if caller.via or not {APPROVER, OPERATOR} & {*caller.roles}:
            raise ForbiddenError(
                "This needs a token with the approver role, for your own decisions, or the "
                "operator role, for all: sennit token NAME --role operator"
            )
        by = None if OPERATOR in caller.roles else caller.subject
        return await find_decisions(self._store.database, by, before, limit)

    async def reply(
        self, caller: Caller, text: str, envelope: Envelope
    ) -> tuple[TaskRecord, Reply]:
        """Answer a waiting task. The caller may be an approver who must not see the record."""
        self._check_length(text)
        record = await self._store.get(envelope.task_id or "")
        message_id = digest(caller.subject, envelope.message_id)
        if earlier := _reply_with(record, message_id):
            if not _repeats(earlier.decision, text.strip()):
                raise ConflictError("This message id was already used for another reply.")
            self._store.check_moving(record.id)
            return record, earlier
        decision, voucher = await self._rules.decide(caller, record, text.strip(), envelope)

        def resume(record: TaskRecord) -> list[Event]:
            if _reply_with(record, message_id):
                return []
            if record.request != decision.request:
                raise already_answered(record)
            return record.resume(Reply(message_id=message_id, decision=decision, voucher=voucher))

        if self.runner.draining:
            raise self._stopping()
        await self.around.check_agent()
        for call in record.calls.values():
            if call.open and self.around.peers.configured(call.peer, call.url) is None:
                raise UnavailableError(
                    f"This task waits at {call.peer}, which is not part of the running mesh. "
                    "Start the mesh with it, and reply again."
                )
        with self._counted():
            record = await self._store.change(record.id, resume)
        self.runner.take_up(record.id, None)
        return record, next(reply for reply in record.replies if reply.message_id == message_id)

    async def erase(self, caller: Caller, context_id: str) -> None:
        """Children first: if one is down, nothing is forgotten that is needed to try again."""
        query = _owned(Query(context_id=context_id), caller)
        for record in await self._store.find(query):
            if record.state not in ENDED:
                with suppress(ConflictError, NotFoundError):
                    await self.cancel(caller, record.id)
        records = await self._store.find(query)
        if not records:
            raise NotFoundError(f"There is no conversation {context_id!r}.")
        calls = {(c.peer, c.url, c.context_id) for r in records for c in r.calls.values()}
        for name, url, child_context in calls:
            if peer := self.around.peers.configured(name, url):
                await peer.erase(caller, child_context)
            else:
                log.warning("%s is no peer any more, and keeps its part of what is erased", name)
        task_ids = [record.id for record in records]
        await self._store.delete(task_ids)
        log.info("%s erased a conversation, with the tasks %s", caller.subject, ", ".join(task_ids))
        await self._store.database.empty_log()

    def _new_record(self, caller: Caller, content: Content, envelope: Envelope) -> TaskRecord:
        settings, budget = self._settings, envelope.budget
        if not (content.text.strip() or content.data or content.files):
            raise InputError("The message is empty. Send a question.")
        self._check_length(content.text)
        if budget.depth > settings.max_depth:
            raise BudgetError(
                f"The calls went more than {settings.max_depth} agents deep at {self._name}. "
                "Look for agents that call each other in a loop, or raise SENNIT_MAX_DEPTH."
            )
        task_id = task_id_for(caller, envelope.message_id)
        context_id = _checked_context(envelope.context_id or digest("context", task_id))
        tokens = settings.max_tokens if budget.max_tokens is None else budget.max_tokens
        return TaskRecord(
            id=task_id,
            caller=caller,
            context_id=context_id,
            message_id=envelope.message_id,
            fingerprint=digest(content.fingerprint(), context_id, envelope.agent),
            question=content.text,
            input=content.data,
            sent_files=[file.name[:255] for file in content.files],
            requested_agent=envelope.agent,
            trace=trace_headers(),
            depth=budget.depth,
            max_tokens=min(tokens, settings.max_tokens),
            timeout_s=min(budget.timeout_s or settings.timeout_s, settings.timeout_s),
            approved=budget.approved,
            agent=self._name,
            hop=Hop(agent=self._name, task_id=task_id, turns=[Stretch()]),
            runner=self.runner.replica.new_runner(),
            attempts=1,
        )

    def _check_length(self, text: str) -> None:
        if len(text) > (most := self._settings.max_text_chars):
            raise TooLargeError(
                f"The text has more than {most:,} characters. Send it as a file, or raise "
                f"SENNIT_MAX_TEXT_CHARS at {self._name}."
            )

    @contextmanager
    def _counted(self) -> Iterator[None]:
        self._arriving += 1
        try:
            yield
        finally:
            self._arriving -= 1

    def _admit(self, running: int) -> None:
        if self.runner.draining:
            raise self._stopping()
        if running > self._settings.max_running:
            raise BusyError(
                f"You already have {self._settings.max_running} tasks running at {self._name}. "
                "Wait for one to end, or raise SENNIT_MAX_RUNNING."
            )

    def _check_room(self, task_id: str) -> None:
        """Asks nothing of the database, which has no time to spare when this refuses."""
        most = self._settings.max_tasks
        if self.at_work >= most and not self.runner.works_on(task_id):
            raise BusyError(
                f"{self._name} is full, with {most} tasks at work. "
                "Try again in a moment, add a replica, or raise SENNIT_MAX_TASKS."
            )

    def _stopping(self) -> UnavailableError:
        return UnavailableError(f"{self._name} is stopping. Try again in a moment.")


def _knows_its_late_calls(record: TaskRecord) -> bool:
    return not record.hop.stopping or bool(record.hop.aftermath())


def _owned(query: Query, caller: Caller) -> Query:
    if query.context_id is not None:
        _checked_context(query.context_id)
    return replace(query, owner=caller.subject)


def _checked_context(context_id: str) -> str:
    if not CONTEXT_ID.fullmatch(context_id):
        raise InputError(
            "A context id is up to 128 letters, digits and _.:@=+- characters. Use the one "
            "from an earlier answer, or a name such as 'staffing-1'."
        )
    return context_id


def _repeats(decision: Decision, text: str) -> bool:
    if decision.request.kind == "approval":
        text, _ = decision.request.read(text)
    return decision.text.casefold() == text.casefold()


def _reply_with(record: TaskRecord, message_id: str) -> Reply | None:
    return next((reply for reply in record.replies if reply.message_id == message_id), None)
