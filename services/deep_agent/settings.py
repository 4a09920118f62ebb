"""The deep agent's own settings. Token and time limits come from the task."""

import os

from sennit import InputError
from sennit.deep import Budget


def budget() -> Budget:
    turns = _number("SENNIT_DEEP_TURNS", Budget.turns)
    depth = _number("SENNIT_DEEP_DEPTH", Budget.depth)
    try:
        return Budget(turns=turns, tokens=None, depth=depth)
    except InputError as error:
        raise InputError(f"SENNIT_DEEP_TURNS is {turns}. {error}") from None


def check() -> list[str]:
    allowed = budget()
    return [f"A task may take {allowed.turns} turns, with sub-agents {allowed.depth} deep."]


def _number(variable: str, default: int) -> int:
    value = os.environ.get(variable, "").strip() or str(default)
    if not value.isdecimal() or int(value) == 0:
        raise InputError(f"{variable} is {value!r}. Set it to a whole number above zero.")
    return int(value)
