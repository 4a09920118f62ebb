"""What one call of a deep agent may spend, together with all of its sub-agents."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from sennit.values.errors import InputError

if TYPE_CHECKING:
    from strands.types.agent import Limits

# Strands' loop recurses with each turn, and Python's stack ends a little above 300 of them.
MAX_TURNS = 250


@dataclass(frozen=True, kw_only=True)
class Budget:
    """A turn is one model call. `depth` is how many levels of sub-agents there may be."""

    turns: int = 100
    tokens: int | None = 1_000_000
    depth: int = 2

    def __post_init__(self) -> None:
        for name, least in ("turns", 1), ("tokens", 1), ("depth", 0):
            value = getattr(self, name)
            if (name, value) != ("tokens", None) and (type(value) is not int or value < least):
                raise InputError(f"A budget's {name} must be a whole number, {least} or more.")
        if self.turns > MAX_TURNS:
            raise InputError(f"A budget's turns must be at most {MAX_TURNS}. Split the job.")

    def limits(self) -> Limits:
        if self.tokens is None:
            return {"turns": self.turns}
        return {"turns": self.turns, "total_tokens": self.tokens}
