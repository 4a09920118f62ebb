"""Public keys that are fetched: another service's, or an OIDC provider's."""

import asyncio
import logging

import httpx2
import jwt

from sennit.values import clock
from sennit.values.errors import UnavailableError

log = logging.getLogger(__name__)

JWKS_PATH = "/.well-known/jwks.json"
DISCOVERY_PATH = "/.well-known/openid-configuration"
FRESH_S = 300
# Made-up key ids must not turn into a flood of requests at the issuer.
SPACING_S = 1
_UNREADABLE = (httpx2.HTTPError, httpx2.InvalidURL, jwt.PyJWTError, ValueError, KeyError, TypeError)


class RemoteKeys:
    """One issuer's public keys, fetched again when they are old or a token names a new one."""

    def __init__(self, http: httpx2.AsyncClient, url: str) -> None:
        self._http = http
        self._url = url
        self._keys: dict[str | None, jwt.PyJWK] = {}
        self._tried_at = float("-inf")
        self._reached: bool | None = None
        self._fetching = asyncio.Lock()

    async def get(self, key_id: str | None) -> jwt.PyJWK | None:
        """Known keys keep working while their issuer is down."""
        asked_at = clock.monotonic()
        if self._known(key_id) is None or asked_at - self._tried_at > FRESH_S:
            async with self._fetching:
                if self._tried_at < asked_at:
                    await asyncio.sleep(max(0, self._tried_at + SPACING_S - clock.monotonic()))
                    await self._fetch()
        if self._known(key_id) is None and not self._reached:
            raise UnavailableError(f"The keys at {self._url} cannot be read. Try again shortly.")
        return self._known(key_id)

    def _known(self, key_id: str | None) -> jwt.PyJWK | None:
        # OIDC lets a token leave out the id of its issuer's only key.
        if key_id is None and len(self._keys) == 1:
            return next(iter(self._keys.values()))
        return self._keys.get(key_id)

    async def _fetch(self) -> None:
        self._tried_at = clock.monotonic()
        try:
            document = (await self._http.get(self._url, timeout=5)).raise_for_status().json()
            if self._url.endswith(DISCOVERY_PATH):
                listed = await self._http.get(document["jwks_uri"], timeout=5)
                document = listed.raise_for_status().json()
            keys = jwt.PyJWKSet.from_dict(document).keys if document["keys"] else []
        except _UNREADABLE as error:
            if self._reached is not False:
                log.warning("The keys at %s cannot be read: %r", self._url, error)
            self._reached = False
        else:
            self._keys = {key.key_id: key for key in keys if key.public_key_use != "enc"}
            self._reached = True
