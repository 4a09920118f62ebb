"""The providers, and their settings as read from the environment. This imports no SDK."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal
from urllib.parse import urlsplit

from sennit.values.errors import InputError, ModelError
from sennit.values.redaction import redact

CONNECT_TIMEOUT_S = 10
SILENCE_VARIABLE = "SENNIT_MODEL_SILENCE_S"


@dataclass(frozen=True, kw_only=True)
class Provider:
    """A provider's variables, and the advice to give when a call fails."""

    title: str
    sdk: str = ""
    model_variable: str
    default_model: str = ""
    url_variable: str
    default_url: str = ""
    # What to show for the address, if the SDK works it out.
    url_label: str = ""
    key_variable: str
    needs_key: Literal["always", "at its default url", "never"] = "never"
    # Further variables that hold a whole number, with their defaults.
    numbers: Mapping[str, int] = field(default_factory=dict)
    if_unreachable: str = "Check the network"
    if_unknown_model: str = "Check {variables}."
    if_bad_key: str = "Check {variable}."


# Each has a file of the same name in this package, which declares its `Adapter`.
PROVIDERS = {
    "anthropic": Provider(
        title="Anthropic",
        sdk="anthropic",
        model_variable="ANTHROPIC_MODEL",
        default_model="claude-sonnet-5-5",
        url_variable="ANTHROPIC_BASE_URL",
        default_url="https://api.anthropic.com",
        key_variable="ANTHROPIC_API_KEY",
        needs_key="always",
        numbers={"ANTHROPIC_MAX_TOKENS": 8192},
    ),
    "openai": Provider(
        title="OpenAI",
        sdk="openai",
        model_variable="OPENAI_MODEL",
        # The GPT-6 models refuse tools over chat completions, or take them only without reasoning.
        default_model="gpt-5.4",
        url_variable="OPENAI_BASE_URL",
        default_url="https://api.openai.com/v1",
        key_variable="OPENAI_API_KEY",
        needs_key="at its default url",
    ),
    "ollama": Provider(
        title="Ollama",
        sdk="ollama",
        model_variable="OLLAMA_MODEL",
        default_model="llama3.2",
        url_variable="OLLAMA_BASE_URL",
        default_url="http://localhost:11434",
        key_variable="OLLAMA_API_KEY",
        numbers={"OLLAMA_CONTEXT_LENGTH": 16_384},
        if_unreachable="Check that `ollama serve` runs",
        if_unknown_model="Fetch it with `ollama pull`, or check {variables}.",
    ),
    "bedrock": Provider(
        title="Bedrock",
        sdk="boto3",
        model_variable="BEDROCK_MODEL",
        default_model="us.amazon.nova-pro-v1:0",
        url_variable="AWS_ENDPOINT_URL_BEDROCK_RUNTIME",
        url_label="Amazon Bedrock",  # boto3 derives the address from the region.
        key_variable="AWS_BEARER_TOKEN_BEDROCK",
        if_bad_key="Check AWS_PROFILE, {variable} or AWS_ACCESS_KEY_ID, "
        "and that they may use the model in AWS_REGION.",
    ),
}
PROVIDER_CHOICES = " or ".join(", ".join(PROVIDERS).rsplit(", ", 1))


@dataclass(frozen=True)
class ProviderSettings:
    """The checked values from which one model is created."""

    provider: str
    model_id: str
    url: str = field(repr=False)
    key: str = field(repr=False)
    silence_s: int
    numbers: Mapping[str, int]


def checked_provider(name: str, source: str) -> str:
    if name.lower() not in PROVIDERS:
        raise InputError(f"{source} is {name!r}. Choose {', '.join(PROVIDERS)} or none.")
    return name.lower()


def read_settings(name: str, model_id: str | None = None) -> ProviderSettings:
    name = checked_provider(name, "The provider")
    provider = PROVIDERS[name]
    url = _url(provider.url_variable)
    key = read_variable(provider.key_variable)
    missing = f"{provider.title} needs a key. Set {provider.key_variable}"
    if not key and provider.needs_key == "always":
        raise ModelError(f"{missing}.")
    if not key and not url and provider.needs_key == "at its default url":
        raise ModelError(f"{missing}, or {provider.url_variable} for a server that needs none.")
    if not (key.isascii() and key.isprintable()):
        raise InputError(f"{provider.key_variable} has a character that no key has. Copy it again.")
    return ProviderSettings(
        provider=name,
        model_id=model_id or default_model(name),
        url=url or provider.default_url,
        key=key,
        silence_s=_count(SILENCE_VARIABLE, 300),
        numbers={each: _count(each, default) for each, default in provider.numbers.items()},
    )


def default_model(name: str) -> str:
    return read_variable(PROVIDERS[name].model_variable) or PROVIDERS[name].default_model


def read_variable(variable: str) -> str:
    return os.environ.get(variable, "").strip()


def without_secrets(text: str) -> str:
    """Redact, and drop the user and query of any URL too: a proxy may take its key there."""
    text = re.sub(r"(?<=://)[^/\s]*@", "", redact(text))
    return re.sub(r"(https?://[^?\s]*)\?\S*", r"\1", text)


def _url(variable: str) -> str:
    url = read_variable(variable)
    try:
        parts = urlsplit(url)
        valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        valid = False
    if url and not valid:
        raise InputError(f"{variable} must be a URL such as http://HOST:PORT or https://HOST.")
    return url


def _count(variable: str, default: int) -> int:
    value = read_variable(variable) or str(default)
    if not value.isdecimal() or int(value) == 0:
        raise InputError(f"{variable} is {value!r}. Set it to a whole number above zero.")
    return int(value)
