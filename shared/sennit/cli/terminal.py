"""Printing. Text from users, models and cards is never markup and never a control sequence."""

import json
import re
import sys
from collections.abc import Iterable, Sequence
from textwrap import indent
from typing import Any

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    return _CONTROL.sub("\ufffd", text.replace("\r\n", "\n"))


def write(text: str) -> None:
    print(printable(text), end="", flush=True)


def note(text: str) -> None:
    """Print to stderr, so that a pipe gets only the answer."""
    shown = printable(text)
    print(f"\x1b[2m{shown}\x1b[0m" if sys.stderr.isatty() else shown, file=sys.stderr, flush=True)


def print_json(value: Any) -> None:
    from pydantic_core import to_jsonable_python

    # json.dumps escapes every control character, the C1 ones too.
    print(json.dumps(to_jsonable_python(value), indent=2))


def print_table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """The first column, an id or a name that people copy, is never wrapped."""
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=None, pad_edge=False)
    for position, heading in enumerate(headings):
        table.add_column(heading, no_wrap=position == 0, overflow="fold")
    for row in rows:
        table.add_row(*(Text(printable(cell)) for cell in row))
    console = Console(width=None if sys.stdout.isatty() else 200)
    with console.capture() as captured:
        console.print(table)
    print("\n".join(line.rstrip() for line in captured.get().splitlines()), flush=True)


def quoted(text: str) -> str:
    """Prefix each line, so that none can be mistaken for a command that the CLI suggests."""
    return indent(text, "  | ", lambda _: True)
