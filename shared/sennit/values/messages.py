"""A message between agents: what it says, and how it is addressed."""

import hashlib
from dataclasses import dataclass, field
from typing import Any

from pydantic import BaseModel, Field

from sennit.values.caller import Caller
from sennit.values.results import File, digest


@dataclass(frozen=True)
class Content:
    """What a message says."""

    text: str
    data: dict[str, Any] = field(default_factory=dict)
    files: list[File] = field(default_factory=list)

    def fingerprint(self) -> str:
        files = [(file.name, hashlib.sha256(file.content).hexdigest()) for file in self.files]
        return digest(self.text, self.data, files)


class CallBudget(BaseModel):
    """What a caller allows a task and all of its children."""

    timeout_s: float | None = Field(None, gt=0, allow_inf_nan=False)
    max_tokens: int | None = Field(None, ge=0)
    depth: int = Field(0, ge=0)
    # A person has approved the work, so what it needs is waited for until the deadline.
    approved: bool = False


class Envelope(BaseModel):
    """Which task or conversation a message is for, and on what terms."""

    message_id: str = Field(min_length=1, max_length=255)
    context_id: str | None = None
    budget: CallBudget = CallBudget()
    # For the gateway: the specialist that the caller wants.
    agent: str | None = None
    # For a reply: its task, the request that it answers, and the gateway's word for a decision.
    task_id: str | None = None
    request_id: str | None = None
    voucher: str | None = None
    # How often the sender's task has been retried. A higher count has its child go on too.
    retries: int = Field(0, ge=0)
    # The sender has heard from this task. If it is gone, a new one would repeat its work.
    rejoins: bool = False


def task_id_for(caller: Caller, message_id: str) -> str:
    """Derived, so that a repeated message finds its task and a caller knows its child's id."""
    return digest("task", caller.subject, message_id)
