"""What an audit finds, and what it could not check."""

from decimal import Decimal

from pydantic import BaseModel, ConfigDict


class Discrepancy(BaseModel):
    """One finding of the audit."""

    model_config = ConfigDict(frozen=True)

    kind: str
    """A fixed name in lower case, such as `row_total`, for programs to match on."""
    where: str
    """The file, and the place in it."""
    expected: str | None = None
    found: str | None = None
    """Money is written as a plain decimal, such as `9000.00`."""
    amount: Decimal | None = None
    """The money in question, never negative."""
    blocking: bool
    message: str
    """A sentence for a person, complete without the other fields but for `where`."""
    blames_contractor: bool = True
    """False where the fault may be in our reading, so no correction is asked for."""


class NotChecked(BaseModel):
    """A check that could not be made, and why."""

    model_config = ConfigDict(frozen=True)

    what: str
    why: str
