"""The runtime's settings: every SENNIT_* variable that is not one service's own."""

from pathlib import Path
from typing import Annotated, Literal, Self
from urllib.parse import urlsplit

from platformdirs import user_data_path
from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    PositiveFloat,
    PositiveInt,
    ValidationError,
    model_validator,
)
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from sennit.values.errors import InputError
from sennit.values.origins import bare_origin, webhook_url


def base_url(text: str) -> str:
    """An http(s) address without its trailing slash."""
    parts = urlsplit(text.strip())
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0:
        raise ValueError("each address must look like http://host:port")
    if parts.username or parts.query or parts.fragment:
        raise ValueError("an address must have no password, query or fragment")
    return parts.geturl().rstrip("/")


def _items(value: object) -> object:
    if isinstance(value, str):
        return list(dict.fromkeys(item.strip() for item in value.split(",") if item.strip()))
    return value


def _pairs(value: object) -> object:
    items = _items(value)
    if isinstance(items, list):
        return {name.strip(): url for name, _, url in (item.partition("=") for item in items)}
    return value


Url = Annotated[str, AfterValidator(base_url)]
Origin = Annotated[str, AfterValidator(bare_origin)]


class Settings(BaseSettings):
    """docs/configuration.md explains each one."""

    model_config = SettingsConfigDict(env_prefix="SENNIT_", env_ignore_empty=True, frozen=True)

    home: Annotated[Path, AfterValidator(lambda path: path.expanduser().absolute())] = Field(
        default_factory=lambda: user_data_path("sennit")
    )
    database_url: str | None = Field(None, repr=False)
    peers: Annotated[list[Url] | None, NoDecode, BeforeValidator(_items)] = None
    mesh_peers: Annotated[list[Url], NoDecode, BeforeValidator(_items)] = []
    peers_file: Path | None = None
    public_url: Url | None = None
    log_level: Annotated[
        Literal["DEBUG", "INFO", "WARNING", "ERROR"], BeforeValidator(str.upper)
    ] = "INFO"
    log_format: Annotated[Literal["text", "json"], BeforeValidator(str.lower)] = "text"
    metrics_port: int | None = Field(None, ge=0, le=65535)
    trace_text: bool = False

    auth: Annotated[Literal["local", "token"], BeforeValidator(str.lower)] = "local"
    token: str | None = Field(None, repr=False)
    allowed_hosts: Annotated[list[str], NoDecode, BeforeValidator(_items)] = []
    trust: Annotated[dict[str, Url], NoDecode, BeforeValidator(_pairs)] = {}
    oidc_issuer: str | None = None
    oidc_audience: str | None = None
    oidc_roles_claim: str = "roles"
    self_approval: bool = False

    webhook_origins: Annotated[list[Origin], NoDecode, BeforeValidator(_items)] = []
    approval_webhook: Annotated[str, AfterValidator(webhook_url)] | None = Field(None, repr=False)

    max_body_bytes: PositiveInt = 16 * 1024 * 1024
    max_text_chars: PositiveInt = 200_000
    rate_limit: PositiveInt = 6000
    max_running: PositiveInt = 100
    max_tasks: PositiveInt = 600
    max_queued: PositiveInt = 10_000
    max_threads: PositiveInt = 64

    timeout_s: PositiveFloat = 600
    max_tokens: PositiveInt = 500_000
    max_depth: PositiveInt = 8
    max_attempts: PositiveInt = 5
    history_tokens: PositiveInt = 8000
    peer_wait_s: PositiveFloat = 30
    keepalive_s: PositiveFloat = 15
    takeover_s: float = Field(10, ge=1, allow_inf_nan=False)
    drain_s: float = Field(20, ge=0)
    wait_days: PositiveFloat = 30
    keep_days: PositiveFloat | None = None
    keep_decisions_days: PositiveFloat | None = None

    @property
    def peer_silence_s(self) -> float | None:
        """With replicas: how long a peer may be silent before its call is sent again."""
        return self.takeover_s if self.database_url else None

    @model_validator(mode="after")
    def _oidc_is_whole(self) -> Self:
        if bool(self.oidc_issuer) != bool(self.oidc_audience):
            raise ValueError("set SENNIT_OIDC_ISSUER and SENNIT_OIDC_AUDIENCE together")
        return self


def load_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        first = error.errors()[0]
        variable = f"SENNIT_{str(first['loc'][0]).upper()}" if first["loc"] else "A setting"
        reason = first["msg"].removeprefix("Value error, ")
        raise InputError(f"{variable} is not valid: {reason}.") from None
