"""What callers see of a task: its result, its events, and what it asks of a person."""

import hashlib
import json
from collections.abc import Iterator
from datetime import datetime
from typing import Any, Literal
from urllib.parse import quote

from pydantic import BaseModel, ConfigDict, Field
from pydantic.dataclasses import dataclass

from sennit.values import clock
from sennit.values.errors import SennitError, error_for
from sennit.values.redaction import redact

State = Literal["working", "input-required", "completed", "failed", "canceled", "rejected"]
ENDED: tuple[State, ...] = ("completed", "failed", "canceled", "rejected")
LONG_SLEEP_S = 30


def digest(*values: Any) -> str:
    """A short name for JSON values that is the same in every process and release."""
    return hashlib.sha256(json.dumps(values, sort_keys=True).encode()).hexdigest()[:32]


@dataclass(config=ConfigDict(ser_json_bytes="base64", val_json_bytes="base64"))
class File:
    name: str
    content: bytes
    media_type: str = "application/octet-stream"


@dataclass
class Attachment(File):
    """A file that a task returned. JSON lists it without its content."""

    content: bytes = Field(default=b"", exclude=True, repr=False)
    size: int = 0

    def path(self, task_id: str) -> str:
        return f"/tasks/{task_id}/files/{quote(self.name)}"


class Usage(BaseModel):
    """What model calls have used. A cost of None is not known."""

    model_config = ConfigDict(frozen=True)

    model_calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    cost_usd: float | None = 0

    @property
    def tokens(self) -> int:
        return self.input_tokens + self.output_tokens

    def __add__(self, other: "Usage") -> "Usage":
        mine, theirs = self.cost_usd, other.cost_usd
        return Usage(
            model_calls=self.model_calls + other.model_calls,
            input_tokens=self.input_tokens + other.input_tokens,
            output_tokens=self.output_tokens + other.output_tokens,
            cost_usd=None if mine is None or theirs is None else round(mine + theirs, 9),
        )


class TurnTime(BaseModel):
    """When a turn ran: from a message or a reply until the task ended or waited."""

    started_at: datetime = Field(default_factory=clock.utc_now)
    ended_at: datetime | None = None


class LateCall(BaseModel):
    """A call that was under way when its task ended, and that could not be stopped."""

    name: str
    # Its idempotency key, by which the system that it changes may know it.
    key: str
    state: Literal["running", "completed", "failed", "unknown"]
    # The class of what it raised. What it returned or said was not meant for the caller.
    error: str = ""

    def describe(self) -> str:
        since = {
            "running": "It still runs, and may yet take effect.",
            "completed": "It has since completed.",
            "failed": "It has since failed.",
            "unknown": "Whether it took effect is not known.",
        }
        return f"When the task ended, {self.name} was under way. {since[self.state]}"


class Hop(BaseModel):
    """One service's own share of a task, and the calls that it made."""

    agent: str
    task_id: str
    state: State = "working"
    usage: Usage = Usage()
    tool_calls: int = 0
    seconds: float = 0
    turns: list[TurnTime] = []
    # Calls to a model or a peer that failed and were tried again.
    retries: int = 0
    recoveries: int = 0
    # Why a working task can do nothing for now. Its deadline does not run meanwhile.
    paused: str = ""
    # While it sleeps, or its child does.
    wakes_at: datetime | None = None
    # It has ended, but work that it began, here or at a peer, is not yet known to have.
    stopping: bool = False
    late_calls: list[LateCall] = []
    calls: list["Hop"] = []

    @property
    def sleeps_long(self) -> bool:
        """Longer than a person or a model at the other end would wait for."""
        wakes_at = self.wakes_at if self.state == "working" else None
        return wakes_at is not None and wakes_at.timestamp() - clock.now() > LONG_SLEEP_S

    def walk(self) -> Iterator["Hop"]:
        yield self
        for call in self.calls:
            yield from call.walk()

    def total(self) -> Usage:
        return sum((call.total() for call in self.calls), self.usage)

    def describe_late_calls(self) -> str:
        """What the reader of a task that did not complete must know of its late calls."""
        calls = (call for hop in self.walk() for call in hop.late_calls)
        lines = dict.fromkeys(call.describe() for call in calls)
        return "\n".join(lines) if self.state in ("failed", "canceled") else ""


class Request(BaseModel):
    """What a waiting task needs from a person. It rises through every hop unchanged."""

    id: str
    kind: Literal["question", "approval"]
    agent: str
    text: str
    choices: list[str] = []
    tool: str | None = None
    arguments: dict[str, Any] | None = None
    # Choices that are ruled out this time, each with why.
    refused: dict[str, str] = {}
    # What whoever decides an approval must have, besides the approver role.
    role: str | None = None

    def role_line(self) -> str:
        """A line that names the role, if any. It is quoted, as a peer may put anything in it."""
        return "" if self.role is None else f"Needs an approver with the {self.role!r} role.\n"

    def read(self, reply: str) -> tuple[str, str]:
        """The choice that a reply to an approval names, and the reason after its colon."""
        named = {choice.casefold(): choice for choice in (*self.choices, *self.refused)}
        if reply.casefold() in named:
            return named[reply.casefold()], ""
        choice, _, reason = (part.strip() for part in reply.partition(":"))
        return named.get(choice.casefold(), reply), reason


class Decision(BaseModel):
    """Who answered a request, with what, and when."""

    request: Request
    text: str
    by: str
    at: datetime
    reason: str = ""


class DecisionRecord(Decision):
    """A decision on an approval, with all that is needed to account for it without its task."""

    id: str
    task_id: str
    requested_by: str
    asked_at: datetime
    # The SHA-256 of each file that the approver could download, by name.
    files: dict[str, str] = {}


class Approval(BaseModel):
    """All that an approver sees of someone else's task."""

    task_id: str
    requested_by: str
    since: datetime
    request: Request
    files: list[Attachment] = []


class Failure(BaseModel):
    """An error as it is stored and sent."""

    code: str
    message: str

    @classmethod
    def of(cls, error: BaseException) -> "Failure":
        if isinstance(error, SennitError):
            return cls(code=error.code, message=redact(str(error)))
        return cls(code=SennitError.code, message=redact(f"{type(error).__name__}: {error}"))

    def error(self) -> SennitError:
        return error_for(self.code, self.message)


def ending_of(hop: Hop | None, request: Request | None, error: Failure | None) -> str:
    """Why a task waits or did not complete, after what its late calls did."""
    why = request.text if request else error.message if error else ""
    return "\n\n".join(filter(None, [hop.describe_late_calls() if hop else "", why]))


class Result(BaseModel):
    """A task as its caller sees it, over any protocol."""

    task_id: str
    context_id: str
    agent: str
    state: State
    text: str = ""
    data: dict[str, Any] = {}
    files: list[Attachment] = []
    usage: Usage = Usage()
    question: str = ""
    sent_files: list[str] = []
    created_at: datetime | None = None
    request: Request | None = None
    error: Failure | None = None
    decisions: list[Decision] = []
    hop: Hop | None = None


class Conversation(BaseModel):
    context_id: str
    # The start of its first question.
    title: str
    tasks: int
    updated_at: datetime


class Event(BaseModel):
    """One entry of a task's log. Only the members of its `type` are set."""

    id: int = 0
    type: Literal["working", "agent", "progress", "text", "file", "usage", "result"]
    agent: str | None = None
    text: str = ""
    # False when `text` replaces the answer so far.
    append: bool = True
    file: Attachment | None = None
    hop: Hop | None = None
    result: Result | None = None
    # When it was stored, so that every A2A stream dates it alike.
    at: float | None = None

    def to_json(self, *left_out: str) -> str:
        unset = set(type(self).model_fields) - self.model_fields_set
        return self.model_dump_json(exclude={*unset, *left_out})
