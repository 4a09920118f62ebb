"""Each agent's own PostgreSQL role, which owns its schema and reaches no others."""

import hashlib
import hmac
from base64 import b64encode
from collections.abc import Iterable
from pathlib import Path

from sennit.home import reading
from sennit.values.errors import InputError
from sennit.values.names import prefix
from sennit.values.redaction import keep_secret

_ROUNDS = 4096
# The membership lets an administrator who is no superuser, as on a managed server, give the
# schema away and back it up.
_ROLE = """\
DO $$ BEGIN CREATE ROLE {role}; EXCEPTION WHEN duplicate_object THEN NULL; END $$;
ALTER ROLE {role} LOGIN PASSWORD '{password}';
GRANT {role} TO CURRENT_USER;
CREATE SCHEMA IF NOT EXISTS {role} AUTHORIZATION {role};
"""


def role_of(service: str) -> str:
    """Also the name of its schema."""
    return f"sennit_{prefix(service).lower()}"


def password_file(home: Path, service: str) -> Path:
    return home / "keys" / service / "database-password"


def has_password(path: Path) -> bool:
    with reading(path):
        return path.exists()


def read_password(path: Path) -> str:
    with reading(path):
        password = path.read_text().strip()
    if not password:
        raise InputError(f"{path} is empty. Delete it, and make the secrets again.")
    keep_secret(password)
    return password


def roles_sql(home: Path, agents: Iterable[str], *, hashed: bool = True) -> str:
    """Safe to run again. Some hosts, such as Neon, refuse a hashed password."""
    statements = ["BEGIN;\nSET LOCAL client_min_messages = warning;\n"]
    for agent in agents:
        role, password = role_of(agent), read_password(password_file(home, agent))
        given = _scram(role, password) if hashed else password.replace("'", "''")
        statements.append(_ROLE.format(role=role, password=given))
    return "\n".join([*statements, "COMMIT;\n"])


def _scram(role: str, password: str) -> str:
    """What PostgreSQL stores in place of a password (RFC 5802), so that no log shows one."""
    # The passwords are random, so a fixed salt costs nothing, and the file stays the same.
    salt = hashlib.sha256(role.encode()).digest()[:16]
    salted = hashlib.pbkdf2_hmac("sha256", password.encode(), salt, _ROUNDS)
    stored = hashlib.sha256(hmac.digest(salted, b"Client Key", "sha256")).digest()
    server = hmac.digest(salted, b"Server Key", "sha256")
    parts = (b64encode(part).decode() for part in (salt, stored, server))
    return "SCRAM-SHA-256${}:{}${}:{}".format(_ROUNDS, *parts)
