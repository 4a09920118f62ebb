"""The three things that a key signs: a person's token, one hop's token, and a decision."""

import time
from collections.abc import Sequence

from sennit.access.keys import Keyring
from sennit.home import last_address
from sennit.values.caller import APPROVER, LOCAL, Caller
from sennit.values.errors import UnavailableError
from sennit.values.names import NAME
from sennit.values.results import Decision, Request, digest
from sennit.values.settings import Settings

PERSON_AUDIENCE = "sennit"
DECISION_AUDIENCE = "sennit:decision"
HOP_LIFETIME_S = 60


def is_subject(text: str) -> bool:
    return 0 < len(text) <= 255 and text.isprintable()


def request_digest(request: Request, owner: str) -> str:
    """Covers all that an approver was shown, so that no hop between can swap any of it."""
    # Vouchers are stored, so a member that a later release adds must not change their digests.
    shown = request.model_dump(mode="json", exclude_defaults=True)
    return digest(owner, {"choices": [], "tool": None, "arguments": None} | shown)


def person_token(keyring: Keyring, subject: str, roles: Sequence[str], lifetime_s: float) -> str:
    """It needs the front door's keyring."""
    return _token(keyring, subject, roles, PERSON_AUDIENCE, lifetime_s)


class NotInMeshError(UnavailableError):
    """A call needs the caller's name, and the operator has not let this address have it."""

    def __init__(self, name: str, url: str) -> None:
        super().__init__(
            f"{name} needs to know who asks, and is not told. If it is a service of your own "
            f"mesh, add {url} to SENNIT_MESH_PEERS."
        )


class Signer:
    """Signs what this service tells its peers: who asks, and what was decided."""

    def __init__(self, settings: Settings, service: str) -> None:
        self.keyring = Keyring(settings.home, service)
        self._local = settings.auth == "local"
        self._home = settings.home
        self._mesh = set(settings.mesh_peers)

    def is_in_mesh(self, name: str, url: str) -> bool:
        """Whether the operator lets this address know who asks. A card has no say in that."""
        if url in self._mesh:
            return True
        # Services that share a home trust each other.
        ours = last_address(self._home, name) if NAME.fullmatch(name) else None
        return url.replace("//localhost:", "//127.0.0.1:") == ours

    def hop_headers(self, caller: Caller, url: str) -> dict[str, str]:
        """A fresh token that names the caller and works at this address alone."""
        roles = [role for role in caller.roles if role != APPROVER]
        if self._local and caller.subject == LOCAL.subject and not roles:
            return {}
        token = _token(self.keyring, caller.subject, roles, url, HOP_LIFETIME_S)
        headers = {"Authorization": f"Bearer {token}"}
        # A cluster picks a replica for each connection, not for each request. One that was kept
        # open would go on reaching a replica that is stopping, and never reach a new one.
        return headers if self._local else headers | {"Connection": "close"}

    def vouch(self, decision: Decision, owner: str) -> str:
        """Proof of one decision on one request. It opens no route, so it may be stored."""
        return self.keyring.sign(
            {
                "aud": DECISION_AUDIENCE,
                "sub": decision.by,
                "request": request_digest(decision.request, owner),
                "decision": decision.text,
                "reason": decision.reason,
            }
        )


def _token(keyring: Keyring, subject: str, roles: Sequence[str], audience: str, life: float) -> str:
    expiry = int(time.time() + life)
    return keyring.sign({"sub": subject, "roles": list(roles), "aud": audience, "exp": expiry})
