"""What a section is given, and the rows that it reports."""

from dataclasses import dataclass
from pathlib import Path

from people import Company


@dataclass(frozen=True)
class Bench:
    folder: Path
    quick: bool
    # A PostgreSQL server. None means SQLite.
    database: str | None = None

    def company(self, size: int = 100) -> Company:
        return Company(size, self.folder)

    def repeats(self, full: int, quick: int) -> int:
        return quick if self.quick else full


@dataclass(frozen=True)
class Row:
    measure: str
    value: str
    against: str = ""
    ratio: str = ""
    target: str = ""
    met: bool | None = None
    numbers: tuple[float, ...] = ()


def gain(
    measure: str, unit: str, value: float, against: float, word: str, at_least: float | None = None
) -> Row:
    """`value` should be so many times "higher" than `against`, or "lower", or "sooner"."""
    ratio = value / against if word == "higher" else against / value
    amounts = amount(value, unit), amount(against, unit)
    if at_least is None:
        return Row(measure, *amounts, f"{ratio:.2f}× {word}")
    verdict = f"{at_least:g}×", ratio >= at_least
    return Row(measure, *amounts, f"{ratio:.2f}× {word}", *verdict, (value, against))


def cost(measure: str, unit: str, value: float, against: float, at_most: float | None) -> Row:
    """`value` should be no more than so many times `against`."""
    ratio = value / against
    amounts = amount(value, unit), amount(against, unit)
    if at_most is None:
        return Row(measure, *amounts, f"{ratio:.2f}×")
    verdict = f"≤ {at_most:g}×", ratio <= at_most
    return Row(measure, *amounts, f"{ratio:.2f}×", *verdict, (value, against))


def bounded(measure: str, unit: str, value: float, under: float) -> Row:
    return Row(measure, amount(value, unit), target=f"< {amount(under, unit)}", met=value < under)


def amount(value: float, unit: str) -> str:
    return f"{value:,.0f} {unit}" if value >= 100 else f"{value:.3g} {unit}"
