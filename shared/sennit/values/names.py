"""A service's name, and the variables that are named after it."""

import re

from sennit.values.errors import InputError

# A name becomes a folder, a database schema, a variable's prefix and a host name.
NAME = re.compile(r"[a-z]([a-z0-9-]{0,38}[a-z0-9])?")


def check_name(name: str) -> None:
    if not NAME.fullmatch(name):
        raise InputError(
            f"{name!r} cannot name a service. Use up to 40 lower-case letters, digits and "
            "hyphens, such as 'order-desk'."
        )


def prefix(name: str) -> str:
    """A service's name as environment variables spell it: ORDER_DESK."""
    return name.upper().replace("-", "_")


def mcp_variable(name: str) -> str:
    return f"SENNIT_{prefix(name)}_URL"
