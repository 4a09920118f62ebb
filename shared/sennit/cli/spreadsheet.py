"""`--csv`: rows that a spreadsheet opens as text, and the whole of a result's table."""

import csv
import io
import re
import sys
from collections.abc import Iterable

from pydantic import BaseModel, ValidationError

from sennit.cli.client import ApiClient
from sennit.cli.terminal import printable
from sennit.values.errors import InputError, SennitError
from sennit.values.results import Result

Cell = str | int | float | None

# Where a spreadsheet would start a formula. Some locales also split a row at ";" or a tab.
_FORMULA = re.compile(r"(^|[;\t\n])(?=[\s\"]*[=+\-@＝＋－＠])")


class _Column(BaseModel):
    name: str


class _Table(BaseModel):
    columns: list[_Column]
    rows: list[list[Cell]]
    offset: int = 0
    more: str | None = None


def export(client: ApiClient, result: Result) -> None:
    """Prints nothing unless it has every row."""
    table = _table_of(result)
    rows = table.rows
    if table.offset:
        raise InputError("That is a later page of a list. Add --csv to the question itself.")
    while table.more:
        body = {"question": table.more, "agent": result.agent, "context_id": result.context_id}
        table = _table_of(next(e.result for e in client.stream("/inquire", body) if e.result))
        if table.offset > len(rows) or (table.more and not table.rows):
            raise SennitError(f"{result.agent} left out rows of its table. Ask again.")
        rows[table.offset :] = table.rows
    print_csv([[column.name for column in table.columns], *rows])


def print_csv(rows: Iterable[Iterable[Cell]]) -> None:
    sheet = io.StringIO()
    csv.writer(sheet).writerows(map(_as_text, row) for row in rows)
    # Without the mark, Excel does not read the file as UTF-8.
    sys.stdout.buffer.write(sheet.getvalue().encode("utf-8-sig", errors="replace"))
    sys.stdout.buffer.flush()


def _table_of(result: Result) -> _Table:
    if result.error:
        raise SennitError(result.error.message)
    try:
        return _Table.model_validate(result.data.get("table"))
    except ValidationError:
        why = "asked back" if result.request else "gave no table"
        raise InputError(f"There is nothing for --csv to print: {result.agent} {why}.") from None


def _as_text(cell: Cell) -> Cell:
    return _FORMULA.sub(r"\1'", printable(cell)) if isinstance(cell, str) else cell
