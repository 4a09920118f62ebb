"""Refuses a misspelt variable. Ignored, it would leave a default where a setting was meant."""

import re
from collections.abc import Collection, Mapping

from sennit.launch.plan import PARENT_VARIABLE
from sennit.models.providers import ALLOWED_VARIABLE
from sennit.models.settings import SILENCE_VARIABLE
from sennit.registry import installed
from sennit.values.errors import InputError
from sennit.values.names import mcp_variable
from sennit.values.settings import Settings

PREFIX = "SENNIT_"
DATABASE = "SENNIT_DATABASE_URL"
# Pydantic reads these in any letter case.
_SETTINGS = {PREFIX + name.upper() for name in Settings.model_fields}
_RUNTIME = {*_SETTINGS, ALLOWED_VARIABLE, PARENT_VARIABLE, SILENCE_VARIABLE, "SENNIT_SANDBOX_IMAGE"}


def known_variables() -> set[str]:
    services = installed().values()
    own = {name for service in services for name in service.variables}
    return _RUNTIME | own | {mcp_variable(service.name) for service in services if service.mcp}


def check_variables(environment: Mapping[str, str]) -> None:
    """Refuse only near misses. Any other name may be the user's own, or one from Kubernetes."""
    for name, value in environment.items():
        if not (value and _may_be_ours(name)) or name in _RUNTIME or name.upper() in _SETTINGS:
            continue
        if name in (known := known_variables()):
            continue
        is_database = name.startswith(PREFIX) and re.match(r"postgres(ql)?(\+\w+)?://", value)
        unset_database = DATABASE if is_database and not environment.get(DATABASE) else None
        # Such as SENNIT_AUTH_MODE. Beside the setting itself, it is more likely the user's own.
        stem = re.sub(r"_(FILE|MODE|PATH|DIR)$", "", name)
        unset_stem = stem if stem in known and not environment.get(stem) else None
        if meant := _closest(name, value, known) or unset_database or unset_stem:
            raise InputError(
                f"{name} is not a setting, and would be ignored. Did you mean {meant}? "
                "Correct it, or unset it."
            )


def _may_be_ours(name: str) -> bool:
    """A cheap filter for every variable: whether it starts with most of the prefix's letters."""
    return len({*name[: len(PREFIX)].upper()} & {*PREFIX}) >= len({*PREFIX}) - 1


def _closest(name: str, value: str, known: Collection[str]) -> str | None:
    from rapidfuzz.distance import OSA

    name = re.sub(r"[\W_]+", "_", name.upper()).strip("_")
    if not name.startswith(PREFIX):
        return next((each for each in sorted(known) if OSA.distance(name, each) <= 1), None)
    # SENNIT_NAME_URL gives the address of any MCP server, so only a one-letter typo counts there.
    is_address = name.endswith("_URL") and value.lower().startswith(("http://", "https://"))
    for each in sorted(known, key=lambda each: (OSA.distance(name, each), each)):
        if is_address:
            if each != DATABASE and OSA.distance(name, each) <= 1:
                return each
        elif OSA.distance(name, each) <= 1 + (len(each) >= 15) or _same_words(name, each):
            return each
    return None


def _same_words(name: str, known: str) -> bool:
    """In another order, without the last, or with the last written out or cut short."""
    (*given, last), (*words, known_last) = name.split("_"), known.split("_")
    # Of a name of one word, too little is left when that is cut short.
    cut_short = len(words) > 1 and known_last.startswith(last)
    ending = given == words and (last.startswith(known_last) or cut_short)
    shuffled = sorted([*given, last]) == sorted([*words, known_last])
    return ending or [*given, last] == words != ["SENNIT"] or shuffled
