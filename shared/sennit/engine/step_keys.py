"""A step's key is its parent's key, a slash, its name, and `#` with its number of that name."""

import re
from collections.abc import Iterator

# The steps that the runtime names: a sleep, and the mark of a step that its own code cancelled.
SLEEP, GIVEN_UP = "sleep", "given-up"
# The scope of a parallel branch, from its first sleep on.
BRANCH = "after-sleep"

_KEY_END = re.compile(r"#\d+(?=/)")


def is_beside(key: str, other: str) -> bool:
    return parent_of(key) == parent_of(other)


def on_one_path(key: str, other: str) -> bool:
    """False for steps in separate branches, each within a step of its own."""
    return is_within(key, parent_of(other)) or is_within(other, parent_of(key))


def ancestors(key: str) -> Iterator[str]:
    return (key[: end.end()] for end in _KEY_END.finditer(key))


def parent_of(key: str) -> str:
    return max(ancestors(key), key=len, default="")


def is_within(key: str, outer: str) -> bool:
    return key.startswith(f"{outer}/")


def stem_of(key: str) -> str:
    return key.rpartition("#")[0]


def number_of(key: str) -> int:
    return int(key.rpartition("#")[2])


def name_of(key: str) -> str:
    return stem_of(key)[len(parent_of(key)) + 1 :]


def names_of(key: str) -> list[str]:
    """A tool's step is found by the tool, and by the digest that ends its name."""
    name = name_of(key)
    return name.rsplit(":", 1) if name.startswith(("tool:", "mcp:")) else [name]


def label_of(key: str) -> str:
    kind, _, name = names_of(key)[0].partition(":")
    if kind in ("tool", "mcp", "call"):
        return "the earlier call to " + name.strip("'")
    return f"the step {name or kind!r}"


def plain_name(key: str) -> str:
    """What its author calls a step: its own name, a tool's, a peer's, or "model"."""
    kind, _, name = names_of(key)[0].partition(":")
    if kind in ("model", "memory"):
        return kind
    if kind == "hook":
        return name.partition(":")[0]
    if kind in ("send", "reply"):
        return plain_name(parent_of(key))
    return name.rpartition(":")[2] if kind == "mcp" else name.strip("'") or kind
