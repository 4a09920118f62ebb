"""A service's own signing keys, in SENNIT_HOME/keys/<service>/."""

import json
import secrets
import time
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

import jwt
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from jwt.algorithms import OKPAlgorithm

from sennit.home import folder, reading, write_private
from sennit.values.errors import ConflictError, InputError

ALGORITHM = "EdDSA"
# A new key is published this long before it signs, so that every replica has it by then. A changed
# Secret can take two minutes to reach a pod.
PUBLISH_FIRST_S = 300
# And the one before it outlives the last token that it signed for a hop.
RETIRE_AFTER_S = PUBLISH_FIRST_S + 120


class Keyring:
    """Signs with one service's keys, and rotates and retires them."""

    def __init__(self, home: Path, service: str) -> None:
        self._home = home
        self._service = service
        self._folder = home / "keys" / service

    def sign(self, claims: dict[str, Any]) -> str:
        ids = self.ids() or [self.rotate()]
        settled = [key_id for key_id in ids if _age(key_id) >= PUBLISH_FIRST_S]
        key_id = settled[-1] if settled else ids[0]
        key = _private_key(self._folder / f"{key_id}.pem")
        claims = {"iss": f"sennit:{self._service}", "iat": int(time.time()), **claims}
        return jwt.encode(claims, key, ALGORITHM, headers={"kid": key_id})

    def ids(self) -> list[str]:
        """Oldest first."""
        with reading(self._folder):
            return sorted(path.stem for path in self._folder.glob("*.jwk"))

    def public_keys(self) -> list[dict[str, Any]]:
        keys = []
        for key_id in self.ids():
            # Another process may retire it at this very moment.
            with reading(self._folder), suppress(FileNotFoundError):
                keys.append(json.loads((self._folder / f"{key_id}.jwk").read_text()))
        return keys

    def rotate(self) -> str:
        """Add a key. The older ones stay valid until they are retired."""
        folder(self._home, "keys", self._service)
        key_id = f"{time.time_ns() // 1_000_000}-{secrets.token_hex(4)}"
        key = Ed25519PrivateKey.generate()
        private = key.private_bytes(
            serialization.Encoding.PEM,
            serialization.PrivateFormat.PKCS8,
            serialization.NoEncryption(),
        )
        public = OKPAlgorithm.to_jwk(key.public_key(), as_dict=True)
        public |= {"kid": key_id, "alg": ALGORITHM, "use": "sig"}
        write_private(self._folder / f"{key_id}.pem", private.decode())
        write_private(self._folder / f"{key_id}.jwk", json.dumps(public))
        return key_id

    def retire(self, *, now: bool = False) -> list[str]:
        """Remove every key but the newest; what they signed stops working."""
        ids = self.ids()
        if len(ids) > 1 and not now and (left := RETIRE_AFTER_S - _age(ids[-1])) > 0:
            raise ConflictError(
                f"Calls may still carry the old key of {self._service}. Retire it in "
                f"{left:.0f} seconds, or pass --now if it has leaked."
            )
        for key_id in ids[:-1]:
            (self._folder / f"{key_id}.jwk").unlink()
            (self._folder / f"{key_id}.pem").unlink(missing_ok=True)
        return ids[:-1]


def _age(key_id: str) -> float:
    return time.time() - int(key_id.partition("-")[0]) / 1000


@lru_cache(maxsize=8)
def _private_key(path: Path) -> Ed25519PrivateKey:
    try:
        key = serialization.load_pem_private_key(path.read_bytes(), password=None)
    except OSError as error:
        raise InputError(
            f"Cannot read the private key {path}: {error.strerror}. Only {path.parent.name}'s "
            "own SENNIT_HOME can sign for it."
        ) from None
    assert isinstance(key, Ed25519PrivateKey)
    return key
