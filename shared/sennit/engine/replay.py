"""What earlier runs of a task left, and how much of it the run under way has reached.

The code may have changed since. A stored step is found again where that is certain. Where a new
step might repeat a stored one, or get round a denial, it waits until the replay has reached that.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping
from typing import Any, NamedTuple

from sennit.engine.effects import Effect
from sennit.engine.scopes import StepScope
from sennit.engine.signatures import Signature, logic_of
from sennit.engine.step_keys import (
    BRANCH,
    ancestors,
    is_beside,
    is_within,
    label_of,
    name_of,
    names_of,
    number_of,
    on_one_path,
    parent_of,
    stem_of,
)
from sennit.store import transitions
from sennit.store.records import ReplyRecord, RequestPlace, StepRecord, TaskRecord
from sennit.values.errors import SennitError
from sennit.values.results import digest


class DivergedError(SennitError):
    """The code now does something else than the stored steps say that it did."""

    def __init__(self, agent: str, why: str) -> None:
        super().__init__(
            f"{agent} cannot resume this task, since it now does something else: {why}. It "
            "stopped there, and its finished steps are kept. Roll the code back and run "
            "`sennit retry`, or check what they did and ask again."
        )


class _StoredStep(NamedTuple):
    signature: str
    run: int


class Replay:
    """Finds each step's stored result for one run, and tracks which it has yet to reach."""

    def __init__(self, record: TaskRecord, finished: Mapping[str, StepRecord]) -> None:
        self.finished = finished
        # Counts up with everything stored that the run reaches.
        self.progress = 0
        self._record = record
        self._entered: set[str] = set()
        self.aftermath = frozenset(record.aftermath)
        self._replayed = set(self.aftermath)
        self._stored = {
            key: _StoredStep(step.signature, step.run) for key, step in finished.items()
        }
        self._stored |= {key: _StoredStep(c.fingerprint, c.run) for key, c in record.calls.items()}
        # Numbers this run: every earlier run that stored something began with fewer steps.
        # A retry removes some, so the highest number so far counts too.
        self.run = max([len(self._stored), *(step.run + 1 for step in self._stored.values())])
        self._by_name: dict[str, list[str]] = defaultdict(list)
        self._by_signature: dict[tuple[str, str], list[str]] = defaultdict(list)
        for key in sorted(self._stored, key=number_of, reverse=True):
            for name in names_of(key):
                self._by_name[name].append(key)
            self._by_signature[stem_of(key), self._stored[key].signature].append(key)
        # For each key that a step took out of order, the key that it would otherwise have had.
        self._swaps: dict[str, str] = {}
        # For each name, the signature that this run last gave with it.
        self._latest: dict[str, str] = {}
        self._taken_by_others: set[tuple[str, str]] = set()
        # Leaves out replies within a finished step, since a replay does not enter that.
        self._replies = [
            reply
            for reply in record.replies
            if reply.place
            and reply.place.key not in self.aftermath
            and not any(outer in finished for outer in ancestors(reply.place.key))
        ]
        # Format 0001 did not store where a request was made.
        self._unplaced = [reply for reply in record.replies if not reply.place]
        self._locate_requests("")

    def key_for(self, parent: StepScope, name: str, signature: Signature) -> str:
        """The next key of this name, or that of a later stored step with the same signature."""
        key, stem = parent.next_key(name), f"{parent.key}/{name}"
        # A replay skips what steps changed in memory, so a repeated signature is to be expected.
        is_repeat = signature.is_mutable and self._latest.get(stem) == signature.digest
        self._latest[stem] = signature.digest
        swapped = key in self._swaps
        while key in self._swaps:
            key = self._swaps.pop(key)
        here = self._stored.get(key)
        # What followed a failure keeps its key and its result, for that very step alone.
        while here and key in self.aftermath and here.signature != signature.digest:
            here = self._stored.get(key := parent.next_key(name))
        if here and here.signature in ("", signature.digest):
            return key
        same = self._by_signature.get((stem, signature.digest), [])
        while same and same[-1] in self._entered:
            same.pop()
        # Signatures from different runs may differ only because the code was upgraded.
        if same and (here.run == self._stored[same[-1]].run if here else signature.is_whole):
            self._swaps[same[-1]] = key
            return same.pop()
        if (stem, signature.digest) in self._taken_by_others:
            raise self.diverged(f"a new step took the stored result of {label_of(key)}")
        if here and swapped:
            raise self.diverged(f"{label_of(key)} has other arguments, or has been replaced")
        if here and not is_repeat:
            self._taken_by_others.add((stem, here.signature))
        return key

    def enter(self, key: str) -> None:
        self._entered.add(key)
        self.progress += key in self._stored
        if key in self.finished:
            self._replayed.add(key)
        else:
            self._locate_requests(key)

    def has_entered(self, key: str) -> bool:
        return key in self._entered

    def answered(self, reply: ReplyRecord, place: RequestPlace) -> None:
        """A request that was asked anew replaces the one that was made in its place."""
        transitions.locate_reply(reply, place)
        self._replies = [r for r in self._replies if r.place and r.place.key != place.key]
        self.progress += 1

    def ahead(self, name: str, counts: Callable[[str], bool]) -> str | None:
        """A stored step with this name, or this part of one, that the run has yet to reach."""
        if keys := self._by_name.get(name):
            keys[:] = [key for key in keys if not self.has_reached(key)]
        return next((label_of(key) for key in keys or () if counts(key)), None)

    def moved(self, key: str, signature: str, sequential: bool) -> str | None:
        """The same step, stored elsewhere: a step around it was added, removed or renamed."""

        def is_same(other: str) -> bool:
            if is_beside(key, other):
                return False
            # A finished step may be renamed so that it runs anew, with all that it holds.
            unfinished = self.finished.keys().isdisjoint(ancestors(other))
            alike = self._stored[other].signature in ("", signature)
            # In an agent or a graph that code starts, it cannot be told what runs in sequence.
            in_branch = any(part in other for part in ("/invoke:", "/team:", f"/{BRANCH}#"))
            return on_one_path(key, other) or ((sequential or in_branch) and unfinished and alike)

        return self.ahead(name_of(key), is_same) if self._stored else None

    def obstacle(self, key: str, effect: Effect) -> str | None:
        """Why this new step may not run yet."""
        for reply in self._replies:
            if _denies(reply) and self._forbids(reply, key, effect):
                subject = reply.decision.request.tool or "a request"
                return (
                    f"{effect} would run without regard to the decision "
                    f"{reply.decision.text!r} on {subject}"
                )
        stored = effect.behind()
        return stored and f"{effect} is new, and might repeat or contradict {stored}"

    def denial_passed_in(self, key: str) -> DivergedError | None:
        """For a step whose work has returned: a denial that it asked for once, and not again."""
        for reply in self._replies:
            place = reply.place
            if place and place.covers == "all" and parent_of(place.key) == key and _denies(reply):
                return self.diverged(
                    f"{label_of(key)} ran again without asking for the decision "
                    f"{reply.decision.text!r}, and may have done what that refused"
                )
        return None

    def unused_approval(self) -> DivergedError | None:
        """For a handler that has returned: a call that a person approved, and that it left out."""
        for reply in self._replies:
            place, request = reply.place, reply.decision.request
            if not place or place.covers == "all" or request.kind != "approval" or _denies(reply):
                continue
            if self._is_pending(reply) or self._ended_short(place):
                call = request.tool or request.agent
                return self.diverged(f"it no longer makes the approved call to {call}")
        return None

    @property
    def is_behind(self) -> bool:
        """Whether an earlier run got further than this one has."""
        for last in self._record.replies[-1:]:
            if not last.place or any(reply is last for reply in self._replies):
                return True
        recovered = self._record.hop.recoveries > 0 or self._record.has_slept
        return recovered and not all(map(self.has_reached, self.finished))

    def pass_over(self, key: str) -> None:
        """The run will not enter this scope, so the steps within it are not ahead."""
        self._replayed.add(key)

    def diverged(self, why: str) -> DivergedError:
        return DivergedError(self._record.hop.agent, why)

    def _locate_requests(self, step: str) -> None:
        """Find where replies of format 0001 were asked for, by trying each place against the id."""
        record = self._record
        for reply in (reply for reply in self._unplaced if not reply.place):
            request = reply.decision.request
            about = subject_of(request.text, request.tool, request.arguments, request.refused)
            for number in range(1, len(record.replies) + 1):
                key = f"{step}/approval#{number}"
                if digest(record.idempotency_key(step), key, about) == request.id:
                    by_agent = step and names_of(step)[0] == f"tool:{request.tool!a}"
                    place = RequestPlace(key=key, covers="tool" if by_agent else "all")
                    transitions.locate_reply(reply, place)
                    self._replies.append(reply)

    def has_reached(self, key: str) -> bool:
        return key in self._entered or not self._replayed.isdisjoint((*ancestors(key), key))

    def _is_pending(self, reply: ReplyRecord) -> bool:
        """False once the agent that asked runs again, since its tool step applies the decision."""
        assert reply.place
        run = parent_of(parent_of(reply.place.key))
        return reply.place.covers != "tool" or run not in self._entered

    def _ended_short(self, place: RequestPlace) -> bool:
        """Whether the agent that asked has ended short of its stored replies, as by a hook."""
        call = parent_of(place.key)
        replies = (key for key in self.finished if stem_of(key) == f"{parent_of(call)}/model")
        return not self.has_reached(call) and not all(map(self.has_reached, replies))

    def _forbids(self, reply: ReplyRecord, key: str, effect: Effect) -> bool:
        place, tool = reply.place, reply.decision.request.tool
        assert place
        if is_within(place.key, key):
            # It runs again in order to reach the decision, unless it may no longer ask for it.
            return parent_of(place.key) == key and place.code not in ("", logic_of(effect.function))
        named = tool in (effect.name, getattr(effect.function, "__name__", effect.name))
        return self._is_pending(reply) and (named or place.covers in ("all", effect.kind))


def subject_of(text: str, tool: str | None, arguments: Any, refused: Collection[str]) -> list[Any]:
    """What an approval is about. Stored ids derive from it, so its shape cannot change."""
    subject = [tool or text, arguments]
    return [*subject, sorted(refused)] if refused else subject


def _denies(reply: ReplyRecord) -> bool:
    """Only a handler knows what its own choices mean, so any but `approve` may be a denial."""
    return reply.decision.request.kind == "approval" and reply.decision.text != "approve"
