"""Steps as a tree of scopes. Each holds its part of the answer, so a replay can rebuild that."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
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
    # Its place among its parent's pieces.
    _position: int = 0
    _pieces: list[str | StepScope] = field(default_factory=list)
    _open: bool = True
    # The asyncio task that opened it. Any other within it is a parallel branch.
    owner: object = None
    _seen: Counter[str] = field(default_factory=Counter)
    # How many of the first pieces hold no open scope, and their text. They are not walked again.
    _settled: tuple[int, str] = (0, "")

    @property
    def pieces(self) -> Sequence[str | StepScope]:
        return self._pieces

    def next_key(self, name: str) -> str:
        """By name, not by position, so that parallel steps and new code find their own results."""
        self._seen[name] += 1
        return f"{self.key}/{name}#{self._seen[name]}"

    def peek_key(self, name: str) -> str:
        return f"{self.key}/{name}#{self._seen[name] + 1}"

    def begin(self, name: str, doing: str = "", key: str | None = None) -> StepScope:
        inner = StepScope(key or self.next_key(name), doing, self, len(self._pieces))
        self._pieces.append(inner)
        self._unsettle_outer()
        return inner

    def say(self, text: str) -> None:
        self._pieces.append(text)
        self._unsettle_outer()

    def replace(self, text: str) -> None:
        """Put this text in the place of all that the scope holds."""
        (_, before), self._settled = self._settled, (0, "")
        self._pieces = [text] if text else []
        if self._settle()[1] != before:
            self._unsettle_outer()

    def close(self) -> None:
        self._open = False

    def lineage(self) -> Iterator[StepScope]:
        yield self
        if self.parent:
            yield from self.parent.lineage()

    def text(self, *, whole: bool = False) -> str:
        """Unless `whole`, it ends with the first open scope: parallel steps never interleave."""
        start, settled = (0, "") if whole else self._settle()
        said = [settled]
        for position in range(start, len(self._pieces)):
            if isinstance(piece := self._pieces[position], str):
                said.append(piece)
                continue
            said.append(piece.text(whole=whole))
            if piece._open and not whole:
                break
        return "".join(said)

    def _settle(self) -> tuple[int, str]:
        count, said = self._settled[0], [self._settled[1]]
        while count < len(self._pieces):
            if isinstance(piece := self._pieces[count], StepScope):
                if piece._open or piece._settle()[0] < len(piece._pieces):
                    break
                piece = piece._settled[1]
            said.append(piece)
            count += 1
        self._settled = count, "".join(filter(None, said))
        return self._settled

    def _unsettle_outer(self) -> None:
        """A closed scope may still change, as when a step leaves an asyncio task behind."""
        if self.parent and self._position < self.parent._settled[0]:
            self.parent._settled = 0, ""
            self.parent._unsettle_outer()


current_scope: ContextVar[StepScope] = ContextVar("current_scope")
# The key of the step that ended last in this branch of the code.
last_step: ContextVar[str] = ContextVar("last_step", default="")


def text_event(stored: str, written: str, *, final: bool = False) -> Event | None:
    """The event that takes readers from the stored answer to what this run has written.

    A replay or a retry writes the same words again; it is silent until it passes them or differs.
    """
    if written == stored or (stored.startswith(written) and not final):
        return None
    if written.startswith(stored):
        return Event(type="text", text=written[len(stored) :], append=True)
    return Event(type="text", text=written, append=False)
