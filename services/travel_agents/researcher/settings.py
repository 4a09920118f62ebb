"""The researcher's own settings."""

import os
from dataclasses import dataclass
from pathlib import Path

from pydantic import HttpUrl, ValidationError

from sennit import InputError
from travel_agents import researcher_service


@dataclass(frozen=True)
class ResearcherSettings:
    """The researcher's settings, read from the environment."""

    wikivoyage_api: str
    wikipedia_api: str
    contact: str
    cache: Path


def read() -> ResearcherSettings:
    contact = _variable("SENNIT_CONTACT")
    if not (contact.isascii() and contact.isprintable()):
        raise InputError(
            "SENNIT_CONTACT goes into a header, so it must be one line of ASCII. Set it to your "
            "email address or web page."
        )
    return ResearcherSettings(
        _api("SENNIT_WIKIVOYAGE_API", "https://en.wikivoyage.org/w/api.php"),
        _api("SENNIT_WIKIPEDIA_API", "https://en.wikipedia.org/w/api.php"),
        contact,
        researcher_service.folder / "pages.sqlite",
    )


def check() -> list[str]:
    """For `sennit doctor`. It sends nothing to the sources."""
    chosen = read()
    lines = [
        f"Sources: {HttpUrl(chosen.wikivoyage_api).host}, {HttpUrl(chosen.wikipedia_api).host}"
    ]
    if not chosen.contact:
        lines.append(
            "SENNIT_CONTACT is not set, so Wikimedia allows few requests a minute. Set it to your "
            "email address or web page."
        )
    return lines


def _variable(name: str) -> str:
    return os.environ.get(name, "").strip()


def _api(name: str, default: str) -> str:
    try:
        return str(HttpUrl(_variable(name) or default))
    except ValidationError:
        raise InputError(f"{name} is not an address. It should look like {default}.") from None
