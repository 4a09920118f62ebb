"""Reads CSV and TSV files as spreadsheets and people save them."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from sennit.values.errors import InputError

__all__ = ["Decoded", "decode", "is_delimited", "read_rows"]

_ENCODINGS = ("utf-8", "utf-16le", "utf-16be", "windows-1252")
_HEADER_ROWS = 30
_HEADER_CHARACTERS = 100_000
_SAMPLE_CHARACTERS = 20_000


class Decoded(NamedTuple):
    """A file's text, with `\\n` for every line ending, and the encoding that it was read in."""

    text: str
    encoding: str


def decode(name: str, content: bytes) -> Decoded:
    """Read UTF-8, UTF-16 with a byte order mark, or Windows-1252. Raises `InputError`."""
    # Slow to import, and a service may never be given a file.
    from bs4 import UnicodeDammit

    # This takes the first encoding that fits. A statistical detector, such as chardet, takes short
    # Windows-1252 files for Windows-1250 or 1251: "£200" becomes "Ł200".
    result = UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"])
    text, encoding = result.unicode_markup or "", result.original_encoding
    # A byte order mark says what the file is, so no other reading of it is right.
    marked = result.detector.sniffed_encoding
    is_damaged = text and (result.contains_replacement_characters or marked not in (None, encoding))
    if encoding not in _ENCODINGS or is_damaged:
        raise InputError(
            f"{name} is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8: in Excel, "
            'choose Save As and then "CSV UTF-8", or use the .xlsx file itself.'
        )
    return Decoded(text.replace("\r\n", "\n").replace("\r", "\n"), encoding)


def read_rows(
    name: str, text: str, *, header_score: Callable[[Sequence[str]], int] | None = None
) -> Iterator[list[str]]:
    """Yield every row, empty ones too, so that rows can be numbered. Raises `InputError`.

    Cells are separated by commas, semicolons, tabs or bars. Where a cell may itself hold a list,
    counting separators misleads: pass `header_score`, which rates how much a row looks like the
    header, and the separator that gives the best header is used.
    """
    if header_score:
        separator = max(",;\t|", key=lambda one: _header_fit(text, one, header_score))
    else:
        separator = _commonest_separator(_sample_lines(text))
    # Strict, or an unclosed quote would pull all the rows below it into one cell.
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True
    )
    count = 0
    try:
        for row in reader:
            count += 1
            yield row
    except csv.Error as error:
        raise InputError(
            f"{name}, row {count + 1} is not valid CSV ({error}). Look for a quote that is not "
            "closed, or for text after a closing quote."
        ) from error


def is_delimited(text: str) -> bool:
    """Whether the text is a table, as opposed to prose."""
    # In prose, a comma is followed by a space or groups thousands.
    lines = [re.sub(r"[,;] |(?<=\d),(?=\d{3}\b)", "", line) for line in _sample_lines(text)]
    separator = _commonest_separator(lines)
    return sum(separator in line.strip() for line in lines) > max(1, len(lines) * 0.6)


def _header_fit(
    text: str, separator: str, header_score: Callable[[Sequence[str]], int]
) -> tuple[int, int]:
    sample = io.StringIO(text[:_HEADER_CHARACTERS], newline="")
    reader = csv.reader(sample, delimiter=separator, skipinitialspace=True)
    rows = [row for row in islice(filter(any, reader), _HEADER_ROWS) if len(row) > 1]
    # With no known header, the best separator gives the most cells in rows of one width.
    widths = Counter(map(len, rows))
    cells = max((width * count for width, count in widths.items()), default=0)
    return max(map(header_score, rows), default=0), cells


def _sample_lines(text: str) -> list[str]:
    unquoted = re.sub(r'"[^"]*"', "", text[:_SAMPLE_CHARACTERS])
    return [line for line in unquoted.splitlines() if line.strip()]


def _commonest_separator(lines: list[str]) -> str:
    """The one on the most lines. Commas also occur in amounts and names, so they count less."""
    return max(
        "\t;|,", key=lambda one: sum(one in line for line in lines) * (0.6 if one == "," else 1)
    )
