"""A call to a peer: sent once, rejoined after any crash, its questions passed up to a person."""

import asyncio
import math
import time
from collections.abc import Callable, Sequence
from contextlib import aclosing
from dataclasses import dataclass
from functools import partial
from typing import Any

from opentelemetry.trace import SpanKind
from pydantic_core import to_json

from sennit.access.tokens import NotInMesh
from sennit.errors import (
    BrokenError,
    BudgetError,
    BusyError,
    InputError,
    SennitError,
    UnavailableError,
)
from sennit.results import ENDED, Attachment, File, Hop, Result, digest
from sennit.store.records import Budget, Call, Place, Reply
from sennit.tasks.effects import Effect
from sennit.tasks.passages import Passage
from sennit.tasks.replay_guard import is_main_line, wait_until_safe
from sennit.tasks.signatures import Signature
from sennit.tasks.surroundings import Surroundings
from sennit.tasks.turn import Turn
from sennit.telemetry.traces import span
from sennit.wire.messages import Content, Envelope
from sennit.wire.peer import Dropped, Peer

FIRST_RETRY_S = 0.05
LONGEST_RETRY_S = 5
# A child's deadline falls this much earlier, so that a time-out names the hop that was slow.
HOP_MARGIN_S = 0.25

Adopt = Callable[[dict[str, Any]], None]


async def call_peer(
    turn: Turn,
    around: Surroundings,
    name: str,
    content: Content,
    *,
    say: bool,
    adopt: Adopt | None = None,
) -> Result:
    """With `adopt`, the peer's result becomes this task's own."""
    fingerprint = content.fingerprint()
    key = await turn.key_for(f"call:{name}", Signature(fingerprint, is_whole=True))
    with turn.scope(f"call:{name}", key=key) as scope, span(f"call {name[:64]}", SpanKind.CLIENT):
        if key not in turn.record.calls:
            moved = partial(turn.replay.moved, key, fingerprint, is_main_line())
            await wait_until_safe(turn, Effect("call", name, behind=moved))
        forwarded = adopt is not None
        call = _PeerCall(turn, around, name, content, fingerprint, scope, say, forwarded)
        reply = None
        while True:
            step = "send" if reply is None else "reply"
            exchange = partial(call.exchange, reply)
            stored = await turn.step(step, exchange, doing=name, rejoins=True)
            result = _Outcome.model_validate_json(to_json(stored)).result()
            call.show(result.text)
            if adopt:
                adopt(result.data)
            if result.request is None:
                break
            place = Place(key=scope.next_key("request"), covers="call")
            reply = await turn.ask(result.request, place)
    if result.state == "completed":
        return result
    error = (
        result.error.error() if result.error else SennitError(f"{name} {result.state} the task.")
    )
    if isinstance(error, BudgetError):
        turn.stop(error)
    raise error


class _Outcome(Result):
    """A result as its step stores it: with the content of its files, for a replay."""

    contents: Sequence[File] = ()

    def result(self) -> Result:
        files = [Attachment(f.name, f.content, f.media_type, len(f.content)) for f in self.contents]
        members = {name: value for name, value in self if name != "contents"}
        return Result(**members | {"files": files})


@dataclass
class _PeerCall:
    turn: Turn
    around: Surroundings
    name: str
    content: Content
    fingerprint: str
    scope: Passage
    say: bool
    forwarded: bool
    adopted: list[Attachment] | None = None

    def show(self, text: str) -> None:
        if self.say and text and self.scope.pieces != [text]:
            self.scope.pieces = [text]
            self.turn.touch()

    async def exchange(self, reply: Reply | None) -> _Outcome:
        """Send the message or the reply until the child ends or waits."""
        record = self.turn.record
        # A call noted by an earlier run may have been accepted, so it is never given up.
        accepted = self.scope.key in record.calls
        taken = accepted and any(
            hop.task_id == record.calls[self.scope.key].task_id for hop in record.hop.calls
        )
        at_once = self.forwarded and not record.hop.recoveries
        wait_s = 0 if at_once else self.around.settings.peer_wait_s
        give_up_at = time.monotonic() + (math.inf if record.is_patient else wait_s)
        away_since = None
        while True:
            why = f"Waiting for {self.name} to come back"
            try:
                peer = await self.around.peers.named(self.name)
                call = await self._noted(peer)
                envelope = self._envelope(call, reply)
                content = Content(reply.decision.text) if reply else self.content
                known = call.task_id if accepted else None
                updates = peer.exchange(record.caller, content, envelope, known)
                async with aclosing(updates):
                    async for result, progress in updates:
                        accepted, taken, away_since = True, True, None
                        await self._heard(call, result, progress)
                # A forwarded task's files are already this task's own.
                contents = [] if self.forwarded else result.files
                return _Outcome(**dict(result), contents=contents)
            except Dropped:
                accepted = taken = True
            except (UnavailableError, BrokenError, BusyError) as error:
                if isinstance(error, BrokenError | NotInMesh):
                    why = str(error)
                if not accepted and time.monotonic() >= give_up_at:
                    record.calls.pop(self.scope.key, None)
                    raise
            except InputError:
                # A peer that has the task, but is not among this process's peers, may come back.
                if not accepted or await self.around.peers.find(self.name):
                    raise
            if away_since is None:
                away_since = time.monotonic()
                record.hop.retries += 1
            self.turn.note(why)
            if taken:
                # The peer has the work, and spends none of its time on it either.
                self.turn.pause(why)
            away_s = time.monotonic() - away_since
            await asyncio.sleep(min(FIRST_RETRY_S + away_s / 10, LONGEST_RETRY_S))

    async def _noted(self, peer: Peer) -> Call:
        record, fingerprint = self.turn.record, self.fingerprint
        if call := record.calls.get(self.scope.key):
            if call.fingerprint != fingerprint:
                why = f"it now sends {self.name} something else than it did"
                await self.turn.abort(self.turn.replay.diverged(why))
            return call
        call = record.calls[self.scope.key] = Call(
            peer=self.name,
            url=peer.url,
            task_id=peer.task_id_for(record.caller, self._message_id()),
            context_id=digest(record.hop.agent, record.caller.subject, record.context_id),
            fingerprint=fingerprint,
            run=self.turn.replay.run,
        )
        await self.turn.save()
        return call

    def _message_id(self, *more: str) -> str:
        record = self.turn.record
        return digest(record.id, record.created_at, self.scope.key, *more)

    def _envelope(self, call: Call, reply: Reply | None) -> Envelope:
        record = self.turn.record
        if reply:
            request_id = reply.decision.request.id
            return Envelope(
                message_id=self._message_id(request_id),
                context_id=call.context_id,
                task_id=call.task_id,
                request_id=request_id,
                voucher=reply.voucher,
            )
        budget = Budget(
            timeout_s=max(self.turn.seconds_left - HOP_MARGIN_S, 0.01),
            max_tokens=max(self.turn.tokens_left, 0),
            depth=record.depth + 1,
            approved=record.is_patient,
        )
        return Envelope(message_id=self._message_id(), context_id=call.context_id, budget=budget)

    async def _heard(self, call: Call, result: Result, progress: str) -> None:
        call.open = result.state not in ENDED or bool(result.hop and result.hop.stopping)
        if self.forwarded:
            self.turn.record.agent = self.name
            if result.files is not self.adopted:
                self.adopted = result.files
                for file in result.files:
                    self.turn.attach(file)
        if progress:
            self.turn.note(progress)
        self.show(result.text)
        self.turn.child_reported(
            result.hop or Hop(agent=self.name, task_id=result.task_id, state=result.state)
        )
        if (call.task_id, call.context_id) != (result.task_id, result.context_id):
            call.task_id, call.context_id = result.task_id, result.context_id
            await self.turn.save()
