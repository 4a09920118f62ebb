"""Globs and regular expressions that a model wrote, matched in linear time."""

import re
from collections.abc import Callable

from pydantic_core import SchemaError, SchemaValidator, core_schema

from sennit.values.errors import InputError

_GLOB_PART = re.compile(r"\*\*/|\*\*|\*|\?|\[!?[^\]\[\\]+\]|\{[^{}]*,[^{}]*\}|.", re.DOTALL)
_WILDCARDS = {"**/": "(?:.*/)?", "**": ".*", "*": "[^/]*", "?": "[^/]"}


def regex(pattern: str) -> Callable[[str], bool]:
    """Whether a text contains a match."""
    # Python's engine backtracks, so one bad pattern could hold the process for hours.
    try:
        schema = core_schema.str_schema(pattern=pattern, regex_engine="rust-regex")
        return SchemaValidator(schema).isinstance_python
    except SchemaError as error:
        reason = str(error).rpartition("error: ")[2].strip()
        raise InputError(
            f"{pattern!r} is not a valid pattern: {reason}. "
            "Put a backslash before a character that is meant literally."
        ) from None


def glob(pattern: str) -> Callable[[str], bool]:
    """Whether a path fits. A pattern with no slash fits a name in any folder."""
    anywhere = "" if "/" in pattern else "(?:.*/)?"
    return regex(f"^{anywhere}{_translate(pattern.removeprefix('./').lstrip('/'))}$")


def _translate(pattern: str) -> str:
    return "".join(_part(part) for part in _GLOB_PART.findall(pattern))


def _part(part: str) -> str:
    if part in _WILDCARDS:
        return _WILDCARDS[part]
    if len(part) == 1:
        return rf"\x{{{ord(part):x}}}"
    if part[0] == "{":
        return f"(?:{'|'.join(_translate(choice) for choice in part[1:-1].split(','))})"
    return f"[^/{part[2:]}" if part[1] == "!" else part
