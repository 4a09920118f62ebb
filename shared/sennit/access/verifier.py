"""Checks tokens and vouched decisions."""

import time
from collections.abc import Callable
from datetime import UTC, datetime
from typing import Any

import httpx2
import jwt

from sennit.access.issuers import DISCOVERY_PATH, JWKS_PATH, RemoteKeys
from sennit.access.tokens import DECISION_AUDIENCE, PERSON_AUDIENCE, is_subject, request_digest
from sennit.access.trust import trusted_keys
from sennit.values.caller import APPROVER, Caller
from sennit.values.errors import ForbiddenError, UnauthorizedError
from sennit.values.names import NAME
from sennit.values.results import Decision, Request
from sennit.values.settings import Settings

# Public-key algorithms only: with a shared secret, whoever can check a token can also make one.
ALGORITHMS = [
    *(f"{family}{bits}" for family in ("RS", "PS", "ES") for bits in (256, 384, 512)),
    "EdDSA",
]
# An issuer's clock that runs a little ahead must not make a fresh token invalid.
CLOCK_SKEW_S = 60


class Verifier:
    """Checks tokens and vouchers. Only `front_door` vouches for people and their decisions."""

    def __init__(self, settings: Settings, http: httpx2.AsyncClient, front_door: str) -> None:
        self.front_door = front_door
        self._settings = settings
        self._remote = {
            f"sennit:{name}": RemoteKeys(http, url + JWKS_PATH)
            for name, url in settings.trust.items()
        }
        if issuer := settings.oidc_issuer:
            self._remote[issuer] = RemoteKeys(http, issuer.rstrip("/") + DISCOVERY_PATH)

    async def caller(self, token: str, is_own_address: Callable[[str], bool]) -> Caller:
        claims = await self._claims(token, require=["exp", "sub", "aud"])
        issuer, subject, audience = claims["iss"], claims["sub"], claims["aud"]
        if not is_subject(subject):
            raise _refused("its subject is empty, too long or not printable")
        if issuer == self._settings.oidc_issuer:
            if self._settings.oidc_audience in _strings(audience):
                roles = _strings(_claim(claims, self._settings.oidc_roles_claim))
                return Caller(subject=subject, roles=roles)
        elif issuer == f"sennit:{self.front_door}" and audience == PERSON_AUDIENCE:
            return Caller(subject=subject, roles=_strings(claims.get("roles")))
        elif isinstance(audience, str) and is_own_address(audience):
            # A service speaks for a person, but never decides for one.
            roles = tuple(role for role in _strings(claims.get("roles")) if role != APPROVER)
            return Caller(subject=subject, roles=roles, via=issuer.removeprefix("sennit:"))
        elif str(audience).startswith("http"):
            raise _refused(
                f"it was made for another audience, {audience}. If that is this service, add "
                "its host:port to SENNIT_ALLOWED_HOSTS"
            )
        raise _refused("it was made for another audience")

    async def decision(self, voucher: str, request: Request, owner: str) -> Decision:
        """The decision that the gateway vouches for, if it is about exactly this request."""
        try:
            claims = await self._claims(voucher, require=["sub", "aud", "iat"])
        except UnauthorizedError as error:
            raise ForbiddenError(f"The decision cannot be trusted. {error}") from None
        if (
            claims["iss"] != f"sennit:{self.front_door}"
            or claims["aud"] != DECISION_AUDIENCE
            or claims.get("request") != request_digest(request, owner)
        ):
            raise ForbiddenError("The gateway does not vouch for a decision on this request.")
        at = datetime.fromtimestamp(claims["iat"], UTC)
        text, reason = claims["decision"], claims.get("reason", "")
        return Decision(request=request, text=text, by=claims["sub"], at=at, reason=reason)

    async def _claims(self, token: str, require: list[str]) -> dict[str, Any]:
        try:
            unchecked = jwt.decode_complete(token, options={"verify_signature": False})
            issuer, header = unchecked["payload"].get("iss"), unchecked["header"]
            if header.get("alg") not in ALGORITHMS:
                raise _refused("it is not signed with a public-key algorithm")
            key = await self._key(str(issuer), header.get("kid"))
            claims = jwt.decode(
                token,
                key,
                algorithms=ALGORITHMS,
                options={"require": require, "verify_aud": False, "verify_iat": False},
                leeway=CLOCK_SKEW_S,
            )
            # The leeway is for a token's start only.
            if "exp" in claims and int(claims["exp"]) <= time.time():
                raise jwt.ExpiredSignatureError
            return claims
        except jwt.ExpiredSignatureError:
            raise _refused("it has expired") from None
        except jwt.ImmatureSignatureError:
            raise _refused("it is not valid yet") from None
        except jwt.PyJWTError:
            raise _refused("it is malformed, incomplete or wrongly signed") from None

    async def _key(self, issuer: str, key_id: str | None) -> jwt.PyJWK:
        scheme, _, service = issuer.partition(":")
        if scheme == "sennit" and NAME.fullmatch(service):
            for public in trusted_keys(self._settings.home, service):
                if public["kid"] == key_id:
                    return jwt.PyJWK(public)
        if issuer in self._remote and (key := await self._remote[issuer].get(key_id)):
            return key
        raise _refused("its key is unknown here (see SENNIT_TRUST and SENNIT_OIDC_ISSUER)")


def _refused(reason: str) -> UnauthorizedError:
    return UnauthorizedError(f"The token is refused: {reason}.")


def _claim(claims: Any, path: str) -> Any:
    """A claim by its name, which may hold dots, or by a path such as realm_access.roles."""
    for name in [path] if path in claims else path.split("."):
        claims = claims.get(name) if isinstance(claims, dict) else None
    return claims


def _strings(value: Any) -> tuple[str, ...]:
    items = value if isinstance(value, list) else [value]
    return tuple(item for item in items if isinstance(item, str))
