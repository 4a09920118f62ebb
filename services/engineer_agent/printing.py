"""Printing. Text from models and files is never markup, and never a control sequence."""

import re
import shutil
import sys
from collections.abc import Iterable, Sequence


def say(text: str) -> None:
    print(_printable(text), flush=True)


def say_on_stderr(text: str) -> None:
    print(_printable(text), file=sys.stderr, flush=True)


def print_table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """Where the terminal is too narrow, each row is a block, so that no figure is cut."""
    lines = [headings, *rows]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    table = ["  ".join(map(str.ljust, line, widths)).rstrip() for line in lines]
    if not sys.stdout.isatty() or max(map(len, table)) <= shutil.get_terminal_size().columns:
        say("\n".join(table))
        return
    for name, *cells in lines[1:]:
        say(name)
        for heading, cell in zip(headings[1:], cells, strict=True):
            say(f"  {heading:<{max(map(len, headings))}}  {cell}")


def _printable(text: str) -> str:
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]", "\ufffd", text)
