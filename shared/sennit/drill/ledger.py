"""Every model request and tool call, written where no kill can take it back."""

from pathlib import Path

from pydantic import BaseModel

LEDGER_VARIABLE = "SENNIT_DRILL_LEDGER"
LIFE_VARIABLE = "SENNIT_DRILL_LIFE"


class LedgerEntry(BaseModel):
    """A step began."""

    order: str
    step: str
    # Which process of its service ran it: 1 until the first kill, then 2, and so on.
    life: int
    # The idempotency key that a tool was given.
    key: str = ""


def append(ledger: Path, entry: LedgerEntry) -> None:
    # One unbuffered write, so that lines from several processes stay whole and in order.
    with ledger.open("ab", buffering=0) as file:
        file.write(f"{entry.model_dump_json()}\n".encode())


def read(ledger: Path) -> list[LedgerEntry]:
    return [LedgerEntry.model_validate_json(line) for line in ledger.read_text().splitlines()]
