"""Steps as a tree of scopes. Each holds its part of the answer, so a replay can rebuild that."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from contextvars import ContextVar
from dataclasses import dataclass, field

from sennit.values.results import Event


@dataclass(eq=False)
class StepScope:
    """A handler or one of its steps: it names the steps within it, and keeps their text."""

    key: str = ""
    # What the task is waiting for while this is open, for the message of a time-out.
    doing: str = ""
    parent: StepScope | None = None
    pieces: list[str | StepScope] = field(default_factory=list)
    open: bool = True
    _seen: Counter[str] = field(default_factory=Counter)

    def next_key(self, name: str) -> str:
        """By name, not by position, so that parallel steps and new code find their own results."""
        self._seen[name] += 1
        return f"{self.key}/{name}#{self._seen[name]}"

    def peek_key(self, name: str) -> str:
        return f"{self.key}/{name}#{self._seen[name] + 1}"

    def begin(self, name: str, doing: str = "", key: str | None = None) -> StepScope:
        inner = StepScope(key or self.next_key(name), doing, self)
        self.pieces.append(inner)
        return inner

    def lineage(self) -> Iterator[StepScope]:
        yield self
        if self.parent:
            yield from self.parent.lineage()

    def text(self, *, whole: bool = False) -> str:
        """Unless `whole`, it ends with the first open scope: parallel steps never interleave."""
        said = []
        for piece in self.pieces:
            if isinstance(piece, str):
                said.append(piece)
                continue
            said.append(piece.text(whole=whole))
            if piece.open and not whole:
                break
        return "".join(said)


current_scope: ContextVar[StepScope] = ContextVar("current_scope")


def text_event(stored: str, written: str, *, final: bool = False) -> Event | None:
    """The event that takes readers from the stored answer to what this run has written.

    A replay or a retry writes the same words again; it is silent until it passes them or differs.
    """
    if written == stored or (stored.startswith(written) and not final):
        return None
    if written.startswith(stored):
        return Event(type="text", text=written[len(stored) :], append=True)
    return Event(type="text", text=written, append=False)
