"""Stores a large record in parts while its turn runs, so that a step writes only what it added.

The task's row then leaves out the members that grow. The table of parts has them: the first part
in full, and each later one what has changed since. The write that ends the turn stores the record
whole again, as does any change from outside the turn.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple, TypeVar

import sqlalchemy as sa
from pydantic import BaseModel, TypeAdapter
from pydantic_core import from_json

from sennit.store.records import AgentMemory, CallRecord, FileRecord, TaskRecord
from sennit.store.tables import parts, tasks
from sennit.values.results import Hop

K = TypeVar("K")
V = TypeVar("V")

# A record this small is always written whole. A larger one is until the turn has written
# `WHOLE_BYTES`, so that a short task needs no further statement.
SMALL_BYTES = 4096
WHOLE_BYTES = 128 * 1024
# What it costs to read one more row, in bytes of text.
ROW_BYTES = 256

_PARTS = (
    sa.select(sa.func.aggregate_strings(parts.c.document, ","))
    .where(parts.c.task_id == tasks.c.id)
    .scalar_subquery()
)
# In one statement, or a write could come between the row and its parts.
RECORD = (tasks.c.document, sa.case((tasks.c.in_parts, _PARTS)).label("parts"))


class Part(BaseModel):
    """What to add to the members that grow. A call of None is removed."""

    number: int
    question: str = ""
    input: dict[str, Any] = {}
    text: str = ""
    calls: dict[str, CallRecord | None] = {}
    kept: dict[str, FileRecord] = {}
    remembered: dict[str, AgentMemory] = {}
    # `hop.calls`, by position.
    hops: dict[int, Hop] = {}


_PART_LIST = TypeAdapter(list[Part])
_MEMBERS = ("question", "input", "text", "calls", "kept", "remembered")
_LEFT_OUT: dict[str, Any] = dict.fromkeys(_MEMBERS, True) | {"hop": {"calls"}}


def join(document: str, stored_parts: str | None) -> TaskRecord:
    """The record, from the columns of `RECORD`."""
    if stored_parts is None:
        return TaskRecord.model_validate_json(document)
    found = sorted(_PART_LIST.validate_json(f"[{stored_parts}]"), key=lambda part: part.number)

    def merged(member: str) -> dict[Any, Any]:
        latest = {key: value for part in found for key, value in getattr(part, member).items()}
        return {key: value for key, value in latest.items() if value is not None}

    members = from_json(document) | {name: merged(name) for name in ("calls", "kept", "remembered")}
    members["hop"]["calls"] = [*merged("hops").values()]
    members["question"], members["input"] = found[0].question, found[0].input
    return TaskRecord.model_validate(members | {"text": "".join(part.text for part in found)})


class Split(NamedTuple):
    """One write of a record."""

    document: str
    in_parts: bool = False
    drops_parts: bool = False
    new_part: dict[str, Any] | None = None


class _Grown(NamedTuple):
    """The members that grow, at one moment. An entry that changes is always a new object."""

    text: str
    calls: dict[str, CallRecord]
    kept: dict[str, FileRecord]
    remembered: dict[str, AgentMemory]
    hops: list[Hop]

    @classmethod
    def of(cls, record: TaskRecord) -> "_Grown":
        dicts = record.calls.copy(), record.kept.copy(), record.remembered.copy()
        return cls(record.text, *dicts, record.hop.calls.copy())

    def since(self, old: "_Grown", number: int) -> Part:
        part = Part(number=number, text=self.text[len(old.text) :])
        if self.calls != old.calls:
            removed = dict.fromkeys(old.calls.keys() - self.calls.keys())
            part.calls = {**_changed(self.calls, old.calls), **removed}
        if self.hops != old.hops:
            part.hops = _changed(dict(enumerate(self.hops)), dict(enumerate(old.hops)))
        part.kept = _changed(self.kept, old.kept)
        part.remembered = _changed(self.remembered, old.remembered)
        return part


_NOTHING = _Grown("", {}, {}, {}, [])


class Splitter:
    """Decides, for each write of one turn's record, what goes into the row and into a part."""

    def __init__(self) -> None:
        self._whole_bytes = 0
        self._parts = 0
        # The later parts may grow as large as the first. Then one replaces them all, so that a
        # read stays in step with the record's size, and the writes with what was added.
        self._room = 0
        self._stored: _Grown | None = None
        self._on_its_way: _Grown | None = None

    def split(self, record: TaskRecord) -> Split:
        if record.runner is None:
            return Split(record.model_dump_json(), drops_parts=self._parts > 0)
        if not self._parts:
            whole = record.model_dump_json()
            is_cheap = len(whole) <= SMALL_BYTES or self._whole_bytes < WHOLE_BYTES
            self._whole_bytes += len(whole)
            if is_cheap:
                return Split(whole)
        head = record.model_dump_json(exclude=_LEFT_OUT)
        old, self._stored = self._stored, None
        now = self._on_its_way = _Grown.of(record)
        if old is None or self._room < 0 or not now.text.startswith(old.text):
            first = now.since(_NOTHING, 0)
            first.question, first.input = record.question, record.input
            row = self._row(record, first)
            self._room = len(row["document"])
            return Split(head, in_parts=True, drops_parts=True, new_part=row)
        if (part := now.since(old, self._parts)) == Part(number=part.number):
            return Split(head, in_parts=True)
        row = self._row(record, part)
        self._room -= len(row["document"]) + ROW_BYTES
        return Split(head, in_parts=True, new_part=row)

    def confirm(self) -> None:
        """The last split was stored. Without this, the next builds on no earlier part."""
        self._stored = self._on_its_way

    def _row(self, record: TaskRecord, part: Part) -> dict[str, Any]:
        self._parts = part.number + 1
        document = part.model_dump_json(include={"number", *(name for name, has in part if has)})
        return {"task_id": record.id, "number": part.number, "document": document}


def _changed(now: Mapping[K, V], old: Mapping[K, V]) -> dict[K, V]:
    return {key: value for key, value in now.items() if old.get(key) is not value}
