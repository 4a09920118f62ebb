"""CSV and TSV."""

import csv
import io
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from employee_mcp.reading.overrides import Overrides
from employee_mcp.reading.table import HEADER_SEARCH_ROWS, Table, as_text, from_grid, header_score
from sennit import InputError

_SEPARATORS = ",;\t|"
_SAMPLE_CHARACTERS = 100_000


def read_delimited(name: str, text: str, overrides: Overrides) -> list[Table]:
    sample = text[:_SAMPLE_CHARACTERS]
    separator = max(_SEPARATORS, key=lambda one: _fit(sample, one, overrides))
    table = from_grid(name, _rows(name, text, separator), overrides)
    return [table] if table else []


def _fit(sample: str, separator: str, overrides: Overrides) -> tuple[int, int]:
    """Go by the header. Counting separators, as csv.Sniffer does, is misled by lists of skills."""
    reader = csv.reader(io.StringIO(sample, newline=""), delimiter=separator, skipinitialspace=True)
    rows = [row for row in islice(filter(any, reader), HEADER_SEARCH_ROWS) if len(row) > 1]
    score = max((header_score(row, overrides) for row in rows), default=0)
    # With no known header, the best separator gives the most cells in rows of one width.
    widths = Counter(map(len, rows))
    return score, max((width * count for width, count in widths.items()), default=0)


def _rows(name: str, text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    # Strict, or an unclosed quote would pull the rows below it, salaries and all, into one cell.
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True
    )
    number = 0
    try:
        for number, row in enumerate(reader, 1):
            yield number, [as_text(cell) for cell in row]
    except csv.Error as error:
        raise InputError(
            f"{name}, row {number + 1} is not valid CSV ({error}). Look for a quote that is not "
            "closed, or for text after a closing quote."
        ) from error
