"""What earlier runs of a task left, and how much of it the run under way has reached.

The code may have changed since. A stored step is found again where that is certain. Where a new
step might repeat a stored one, or get round a denial, it waits until the replay has reached that.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping

from sennit.errors import SennitError
from sennit.store.records import Place, Reply, Step, TaskRecord
from sennit.tasks.effects import Effect
from sennit.tasks.passages import Passage

_KEY_END = re.compile(r"#\d+(?=/)")


class Diverged(SennitError):
    """The code now does something else than the stored steps say that it did."""

    def __init__(self, agent: str, why: str) -> None:
        super().__init__(
            f"{agent} cannot resume this task, since its code has changed: {why}. It stopped "
            "there, and its finished steps are kept. Check what they did, then ask again."
        )


class Replay:
    """One run's view of the stored steps and decisions. A key is `parent/name#number`."""

    def __init__(self, record: TaskRecord, finished: Mapping[str, Step]) -> None:
        self.finished = finished
        # Counts up with everything stored that the run reaches.
        self.progress = 0
        self._record = record
        self._entered: set[str] = set()
        self._replayed: set[str] = set()
        self._signatures = {key: step.signature for key, step in finished.items()}
        self._signatures |= {key: call.fingerprint for key, call in record.calls.items()}
        self._by_name: dict[str, list[str]] = defaultdict(list)
        self._by_signature: dict[tuple[str, str], list[str]] = defaultdict(list)
        for key in sorted(self._signatures, key=_number, reverse=True):
            for name in _names_of(key):
                self._by_name[name].append(key)
            self._by_signature[_stem(key), self._signatures[key]].append(key)
        self._furthest: Counter[str] = Counter()
        self._taken_by_others: set[tuple[str, str]] = set()
        # A reply that a finished step has acted on is not met again.
        self._replies = [
            reply
            for reply in record.replies
            if reply.place and not any(outer in finished for outer in _outer(reply.place.key))
        ]

    def key_for(self, parent: Passage, name: str, signature: str) -> str:
        """The stored step of this name that did the same, or else the next of this name."""
        stem = f"{parent.key}/{name}"
        same = self._by_signature.get((stem, signature), [])
        while same:
            if (key := same.pop()) not in self._entered:
                self._furthest[stem] = max(self._furthest[stem], _number(key))
                return key
        if (stem, signature) in self._taken_by_others:
            raise self.diverged(f"a new step took the stored result of {_label(stem + '#1')}")
        key = parent.next_key(name)
        # A stored step that the run has passed over is one that the code no longer has.
        while key in self._entered or (
            key in self._signatures and _number(key) < self._furthest[stem]
        ):
            key = parent.next_key(name)
        if stored := self._signatures.get(key):
            self._taken_by_others.add((stem, stored))
        return key

    def enter(self, key: str) -> None:
        self._entered.add(key)
        self.progress += key in self._signatures
        if key in self.finished:
            self._replayed.add(key)

    def has_entered(self, key: str) -> bool:
        return key in self._entered

    def answered(self, place: Place) -> None:
        self._replies = [r for r in self._replies if r.place and r.place.key != place.key]
        self.progress += 1

    def ahead(self, name: str, counts: Callable[[str], bool]) -> str | None:
        """A stored step with this name, or this part of one, that the run has yet to reach."""
        if keys := self._by_name.get(name):
            keys[:] = [key for key in keys if not self._has_reached(key)]
        return next((_label(key) for key in keys or () if counts(key)), None)

    def moved(self, key: str, signature: str) -> str | None:
        """The same step, stored further out or further in: a step was put round it, or removed."""

        def is_same(other: str) -> bool:
            elsewhere = _parent(other) != _parent(key) and on_one_path(key, other)
            return self._signatures[other] == signature and elsewhere

        return self.ahead(_name(key), is_same) if self._signatures else None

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

    def unused_approval(self) -> Diverged | None:
        """For a handler that has returned: a call that a person approved, and that it left out."""
        for reply in self._replies:
            if reply.place and reply.place.covers != "all" and self._is_pending(reply):
                request = reply.decision.request
                if request.kind == "approval" and not _denies(reply):
                    call = request.tool or request.agent
                    return self.diverged(f"it no longer makes the approved call to {call}")
        return None

    @property
    def is_behind(self) -> bool:
        """Whether an earlier run got further than this one has."""
        last = self._record.replies[-1:]
        if last and any(reply is last[0] for reply in self._replies):
            return True
        recovered = self._record.hop.recoveries > 0
        return recovered and not all(map(self._has_reached, self.finished))

    def diverged(self, why: str) -> Diverged:
        return Diverged(self._record.hop.agent, why)

    def _has_reached(self, key: str) -> bool:
        return key in self._entered or not self._replayed.isdisjoint(_outer(key))

    def _is_pending(self, reply: Reply) -> bool:
        """Once the agent that asked runs again, its own tool step applies the decision."""
        assert reply.place
        run = _parent(_parent(reply.place.key))
        return reply.place.covers != "tool" or run not in self._entered

    def _forbids(self, reply: Reply, key: str, effect: Effect) -> bool:
        place, tool = reply.place, reply.decision.request.tool
        assert place
        if _is_within(place.key, key):
            # It runs again in order to reach the decision, unless it may no longer ask for it.
            return _parent(place.key) == key and place.code not in ("", effect.code)
        named = tool in (effect.name, effect.pool.rpartition(".")[2])
        return self._is_pending(reply) and (named or place.covers in ("all", effect.kind))


def on_one_path(key: str, other: str) -> bool:
    """False for steps in separate branches, each within a step of its own."""
    return _is_within(key, _parent(other)) or _is_within(other, _parent(key))


def _denies(reply: Reply) -> bool:
    """Only a handler knows what its own choices mean, so any but `approve` may be a denial."""
    return reply.decision.request.kind == "approval" and reply.decision.text != "approve"


def _outer(key: str) -> Iterator[str]:
    return (key[: end.end()] for end in _KEY_END.finditer(key))


def _parent(key: str) -> str:
    return max(_outer(key), key=len, default="")


def _is_within(key: str, outer: str) -> bool:
    return key.startswith(f"{outer}/")


def _stem(key: str) -> str:
    return key.rpartition("#")[0]


def _number(key: str) -> int:
    return int(key.rpartition("#")[2])


def _name(key: str) -> str:
    return _stem(key)[len(_parent(key)) + 1 :]


def _names_of(key: str) -> list[str]:
    """A tool's step is found by the tool, and by the digest that ends its name."""
    name = _name(key)
    return name.rsplit(":", 1) if name.startswith(("tool:", "mcp:")) else [name]


def _label(key: str) -> str:
    kind, _, name = _names_of(key)[0].partition(":")
    if kind in ("tool", "mcp", "call"):
        return "the earlier call to " + name.strip("'")
    return f"the finished step {name or kind!r}"
