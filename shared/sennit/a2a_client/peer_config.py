"""How each peer is reached: its address and, from SENNIT_PEERS_FILE, its credential."""

import os
import re
import tomllib
from pathlib import Path
from typing import Annotated, Self
from urllib.parse import urlsplit

from pydantic import BaseModel, ConfigDict, Field, SecretStr, ValidationError, model_validator

from sennit.access.addresses import host_and_port
from sennit.values.errors import InputError
from sennit.values.redaction import keep_secret
from sennit.values.settings import Url

_CREDENTIAL = re.compile(r"[!-~]([ -~]*[!-~])?")


class PeerConfig(BaseModel):
    """One `[[peer]]` table."""

    model_config = ConfigDict(extra="forbid")

    url: Url
    name: Annotated[str, Field(pattern=r"^\w([\w .-]*\w)?$", max_length=64)] | None = None
    token: SecretStr | None = None
    token_env: str | None = None
    header: Annotated[str, Field(pattern=r"^[A-Za-z0-9-]+$")] | None = None
    follow: list[Url] = []

    @model_validator(mode="after")
    def _has_a_usable_token(self) -> Self:
        if self.token_env is not None:
            if self.token is not None:
                raise ValueError("give token or token_env, not both")
            if not (value := os.environ.get(self.token_env, "").strip()):
                raise ValueError("the variable that token_env names is not set")
            self.token = SecretStr(value)
        if self.token is None and self.header:
            raise ValueError("header needs a token or a token_env")
        if self.token is not None and not _CREDENTIAL.fullmatch(self.token.get_secret_value()):
            raise ValueError("the token must be one line of ASCII")
        if self.token is not None:
            keep_secret(self.token.get_secret_value())
        return self

    def credential(self) -> dict[str, str]:
        if self.token is None:
            return {}
        token = self.token.get_secret_value()
        return {self.header: token} if self.header else {"Authorization": f"Bearer {token}"}

    @property
    def remedy(self) -> str:
        """What to do when the peer does not let us in."""
        return f"{'Correct its' if self.token else 'Give it a'} token in SENNIT_PEERS_FILE."

    def may_call(self, url: str) -> bool:
        return _origin(url) in map(_origin, [self.url, *self.follow])

    def endpoint(self, advertised: str) -> str:
        """Where to send calls. A card cannot send them to a place that nobody configured."""
        if self.may_call(advertised):
            return advertised
        # Usually the server only does not know its own address, and names 0.0.0.0 or localhost.
        path, prefix = urlsplit(advertised).path, urlsplit(self.url).path
        below = path.removeprefix(prefix) if f"{path}/".startswith(f"{prefix}/") else path
        return f"{self.url}/{below.lstrip('/')}" if below or not prefix else self.url


def read_peers_file(path: Path) -> list[PeerConfig]:
    where = f"SENNIT_PEERS_FILE ({path})"
    try:
        tables = tomllib.loads(path.expanduser().read_text(encoding="utf-8"))
    except OSError as error:
        raise InputError(f"{where} cannot be read: {error.strerror}.") from None
    except ValueError as error:
        raise InputError(f"{where} is not TOML: {error}.") from None
    peers = tables.pop("peer", [])
    if tables or not isinstance(peers, list):
        raise InputError(f"{where} must hold only [[peer]] tables, each with a url.")
    configs: list[PeerConfig] = []
    for number, table in enumerate(peers, 1):
        try:
            config = PeerConfig.model_validate(table)
        except ValidationError as error:
            # Pydantic's own message would quote the token.
            first = error.errors()[0]
            field = "".join(f"{part}: " for part in first["loc"][:1])
            reason = first["msg"].removeprefix("Value error, ")
            raise InputError(f"{where}, peer {number}: {field}{reason}.") from None
        if any(config.url == other.url for other in configs):
            raise InputError(f"{where}, peer {number}: {config.url} is listed twice.")
        configs.append(config)
    return configs


def _origin(url: str) -> tuple[str, str, int]:
    return url.partition(":")[0].lower(), *host_and_port(url)
