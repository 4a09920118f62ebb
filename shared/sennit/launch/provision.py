"""A deployment's secrets: one flat folder for each container, which mounts that and no other."""

import secrets
from base64 import b64encode
from collections.abc import Sequence
from pathlib import Path

from pydantic import JsonValue

from sennit.access.keys import Keyring
from sennit.access.roles import password_file, roles_sql
from sennit.access.trust import trust
from sennit.home import folder, write_private
from sennit.registry import callees, front_door
from sennit.service import Service

DATABASE = "postgres"


def provision(home: Path, services: Sequence[Service]) -> list[str]:
    """Make what is missing, and name it. No key or password that exists is changed."""
    made = []
    for service in services:
        keyring = Keyring(home, service.name)
        if not keyring.ids():
            keyring.rotate()
            made.append(f"{service.name}'s key")
    agents = [service.name for service in services if service.handler]
    passwords = {agent: password_file(home, agent) for agent in agents}
    passwords[DATABASE] = folder(home, DATABASE) / "password"
    for owner, path in passwords.items():
        if not path.exists():
            write_private(path, secrets.token_urlsafe(32))
            made.append(f"{owner}'s password")
    write_private(home / DATABASE / "roles.sql", roles_sql(home, agents))
    for service in services:
        trust(home, service.name, _trusted_by(service, services))
    return made


def kubernetes_secrets(home: Path, services: Sequence[Service]) -> JsonValue:
    folders = [*(home / "keys" / service.name for service in services), home / DATABASE]
    return {"apiVersion": "v1", "kind": "List", "items": [_secret(each) for each in folders]}


def _trusted_by(service: Service, services: Sequence[Service]) -> list[str]:
    callers = {other.name for other in services if service in callees(other, services)}
    # Only the gateway can vouch for a decision, however deep the agent that asked for it.
    if service.handler and service.name != front_door():
        callers.add(front_door())
    return sorted(callers)


def _secret(place: Path) -> JsonValue:
    # Not stringData: kubectl apply would leave a retired key in the Secret.
    files = sorted(place.glob("[!.]*"))
    return {
        "apiVersion": "v1",
        "kind": "Secret",
        "metadata": {"name": place.name, "labels": {"app.kubernetes.io/part-of": "sennit"}},
        "data": {path.name: b64encode(path.read_bytes()).decode() for path in files},
    }
