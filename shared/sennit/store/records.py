"""The stored documents. New members need defaults, since old documents must still open."""

import hashlib
import time
from datetime import UTC, datetime
from typing import Any, Literal

from pydantic import BaseModel, Field

from sennit.access.caller import Caller
from sennit.results import (
    ENDED,
    Attachment,
    Decision,
    DecisionRecord,
    Event,
    Failure,
    File,
    Hop,
    LateCall,
    Request,
    Result,
    State,
    Stretch,
    digest,
    ending_of,
)
from sennit.store.attachments import check_room


class Step(BaseModel):
    """A finished step: what it returned or raised, and the part of the answer that it wrote."""

    value: Any = None
    failure: Failure | None = None
    text: str = ""
    # A digest of its function and arguments, which tells it from other steps of its name.
    signature: str = ""
    # Tells the steps of one run, which the same code made, from those of another.
    run: int = 0


class Place(BaseModel):
    """Where in its handler a task asked a person."""

    key: str
    # What a denial there forbids: an agent's tool calls, calls to peers, or anything at all.
    covers: Literal["tool", "call", "all"] = "all"
    # A digest of the tool's or step's function, if it asked from within one.
    code: str = ""


class Reply(BaseModel):
    message_id: str
    decision: Decision
    voucher: str | None = None
    # The last event before the turn that this reply started.
    after_event: int = 0
    place: Place | None = None


class Call(BaseModel):
    """A child task, noted before it is sent so that no crash can orphan it."""

    peer: str
    url: str
    task_id: str | None
    context_id: str
    fingerprint: str
    run: int = 0
    open: bool = True


class Budget(BaseModel):
    """What a caller allows a task and all of its children."""

    timeout_s: float | None = Field(None, gt=0, allow_inf_nan=False)
    max_tokens: int | None = Field(None, ge=0)
    depth: int = Field(0, ge=0)
    # A person has approved the work, so what it needs is waited for until the deadline.
    approved: bool = False


class Remembered(BaseModel):
    """What one Strands agent added to a conversation during one task."""

    messages: list[Any]
    state: dict[str, Any] = {}


class Kept(BaseModel):
    """A returned file. Its content is in the table of files, at this position."""

    file: Attachment
    position: int
    sha256: str


class TaskRecord(BaseModel):
    # First, since that is how a migrated PostgreSQL store tells our writes from older replicas'.
    format: int = 2
    id: str
    caller: Caller
    context_id: str
    message_id: str
    fingerprint: str
    question: str
    input: dict[str, Any] = {}
    sent_files: list[str] = []
    requested_agent: str | None = None
    # The trace headers of the request that started it, so that every turn joins that trace.
    trace: dict[str, str] = {}

    depth: int
    max_tokens: int
    timeout_s: float
    approved: bool = False

    state: State = "working"
    agent: str
    text: str = ""
    data: dict[str, Any] = {}
    kept: dict[str, Kept] = {}
    memory: dict[str, Any] = {}
    remembered: dict[str, Remembered] = {}
    progress: list[str] = []
    request: Request | None = None
    asked_at: Place | None = None
    error: Failure | None = None
    replies: list[Reply] = []
    calls: dict[str, Call] = {}
    hop: Hop

    created_at: float = Field(default_factory=time.time)
    updated_at: float = Field(default_factory=time.time)
    history_at: float | None = None
    last_event: int = 0
    # The run that alone may write. None at work means that no run has claimed this turn yet.
    runner: str | None = None
    # Runs begun since a step last finished.
    attempts: int = 0
    # When it first had to pause, since a step last finished.
    paused_since: float | None = None
    # The run that the task's end cut short, until it has told how its late calls ended.
    stopped_runner: str | None = None

    @property
    def owes_cancels(self) -> bool:
        """It has ended, and a child or a run of its own has not yet been seen to stop."""
        open_calls = any(call.open for call in self.calls.values())
        return self.state in ENDED and (open_calls or self.stopped_runner is not None)

    @property
    def approvals(self) -> list[Reply]:
        return [reply for reply in self.replies if reply.decision.request.kind == "approval"]

    @property
    def is_patient(self) -> bool:
        """A person's decision is not to be wasted on a server that is away for a while."""
        return self.approved or bool(self.approvals)

    @property
    def awaits_approver(self) -> bool:
        """People decide where the task came in; deeper hops hear it from their caller."""
        return self.depth == 0 and self.request is not None and self.request.kind == "approval"

    @property
    def files(self) -> list[Attachment]:
        return [kept.file for kept in self.kept.values()]

    def keep(self, file: File) -> Kept | None:
        """List a returned file, in place of any with its name. None if nothing changes."""
        size, before = len(file.content), self.kept.get(file.name)
        check_room(file.name, size, [each.size for each in self.files if each.name != file.name])
        kept = self.kept[file.name] = Kept(
            file=Attachment(file.name, media_type=file.media_type, size=size),
            position=before.position if before else -1 - len(self.kept),
            sha256=hashlib.sha256(file.content).hexdigest(),
        )
        return None if kept == before else kept

    def idempotency_key(self, step: str) -> str:
        return digest(self.id, self.created_at, step)

    def result(self) -> Result:
        ending = ending_of(self.hop, self.request, self.error)
        return Result(
            task_id=self.id,
            context_id=self.context_id,
            agent=self.agent,
            state=self.state,
            text="\n\n".join(filter(None, [self.text.rstrip(), ending])) if ending else self.text,
            data=self.data,
            files=self.files,
            usage=self.hop.total(),
            question=self.question,
            sent_files=self.sent_files,
            created_at=datetime.fromtimestamp(self.created_at, UTC),
            request=self.request,
            error=self.error,
            decisions=[reply.decision for reply in self.replies],
            hop=self.hop,
        )

    def on_record(self, decision: Decision) -> DecisionRecord:
        return DecisionRecord(
            **dict(decision),
            id=digest(self.id, decision.request.id),
            task_id=self.id,
            requested_by=self.caller.subject,
            asked_at=datetime.fromtimestamp(self.created_at, UTC),
            files={name: kept.sha256 for name, kept in self.kept.items()},
        )

    def settle(
        self, state: State, *, request: Request | None = None, error: Failure | None = None
    ) -> list[Event]:
        """End the turn under way, or the wait."""
        if self.state == "working" and self.hop.turns:
            self.hop.turns[-1].ended_at = datetime.now(UTC)
        self.state = self.hop.state = state
        self.request, self.error, self.runner = request, error, None
        self.hop.paused, self.hop.stopping = "", self.owes_cancels
        if state in ENDED:
            for hop in self.hop.walk():
                hop.state, hop.paused = hop.state if hop.state in ENDED else "canceled", ""
        return [Event(type="result", result=self.result())]

    def end_from_outside(self, state: State, error: Failure | None = None) -> list[Event]:
        """A run that is under way learns of this afterwards, and then reports what it left."""
        if self.runner and not self.hop.paused:
            self.hop.seconds = round(self.hop.seconds + time.time() - self.updated_at, 3)
        self.stopped_runner = self.runner
        return self.settle(state, error=error)

    def hold(self, reason: str, seconds: float) -> list[Event]:
        """Leave the task at work with no run, for code that can resume it."""
        self.runner, self.attempts, self.hop.seconds = None, 0, seconds
        self.paused_since = self.paused_since or time.time()
        if self.hop.paused == reason:
            return []
        self.hop.paused = reason
        return [Event(type="progress", text=reason), Event(type="usage", hop=self.hop)]

    def resume(self, reply: Reply) -> list[Event]:
        located = {"after_event": self.last_event, "place": self.asked_at}
        self.replies.append(reply.model_copy(update=located))
        self.state = self.hop.state = "working"
        self.hop.turns.append(Stretch())
        self.request, self.attempts, self.paused_since = None, 0, None
        return [Event(type="working")]

    def child_reported(self, hop: Hop) -> None:
        calls = self.hop.calls
        at = next((i for i, call in enumerate(calls) if call.task_id == hop.task_id), len(calls))
        calls[at : at + 1] = [hop]

    def child_stopped(self, key: str, hop: Hop | None) -> list[Event]:
        """Take a cancelled child's word on what it still has under way."""
        if hop:
            self.child_reported(hop)
        self.calls[key].open = hop is not None and hop.stopping
        self.hop.stopping = self.owes_cancels
        return []

    def run_lost(self) -> list[Event]:
        for call in self.hop.late_calls:
            call.state = "unknown" if call.state == "running" else call.state
        return self.run_stopped(self.stopped_runner, self.hop.late_calls)

    def run_stopped(self, runner: str | None, calls: list[LateCall]) -> list[Event]:
        if self.stopped_runner == runner:
            self.hop.late_calls = calls
            if all(call.state != "running" for call in calls):
                self.stopped_runner = None
            self.hop.stopping = self.owes_cancels
        return []
