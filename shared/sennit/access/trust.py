"""Copies of others' public keys, kept beside a service's own so that it need not fetch them."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ValidationError

from sennit.access.keys import Keyring
from sennit.home import folder, write_private
from sennit.values.errors import UnavailableError

FILE = "trusted.json"


class _Trusted(BaseModel):
    version: Literal[1] = 1
    services: dict[str, list[dict[str, Any]]]


def trusted_keys(home: Path, service: str) -> Iterator[dict[str, Any]]:
    """That service's public keys: its own if it lives in this home, and otherwise the copies."""
    if own := Keyring(home, service).public_keys():
        yield from own
        return
    for _, trusted in _lists(home):
        yield from trusted.services.get(service, [])


def trust(home: Path, service: str, others: Iterable[str]) -> None:
    trusted = _Trusted(services={name: Keyring(home, name).public_keys() for name in others})
    write_private(folder(home, "keys", service) / FILE, trusted.model_dump_json())


def renew_trust(home: Path) -> None:
    """Bring the copies up to date, after a key was added or retired."""
    for service, trusted in _lists(home):
        trust(home, service, trusted.services)


def _lists(home: Path) -> Iterator[tuple[str, _Trusted]]:
    for path in sorted(home.glob(f"keys/*/{FILE}")):
        try:
            yield path.parent.name, _Trusted.model_validate_json(path.read_bytes())
        except (OSError, ValidationError):
            raise UnavailableError(
                f"{path} cannot be read. Check its permissions, or make the secrets again."
            ) from None
