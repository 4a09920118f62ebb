"""A provider's settings, read from the environment and checked."""

import os
import re
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from sennit.values.errors import InputError, ModelError
from sennit.values.redaction import redact

CONNECT_TIMEOUT_S = 10
SILENCE_VARIABLE = "SENNIT_MODEL_SILENCE_S"


@dataclass(frozen=True)
class Provider:
    title: str
    model_variable: str
    default_model: str
    url_variable: str
    default_url: str
    key_variable: str


PROVIDERS = {
    "anthropic": Provider(
        "Anthropic",
        "ANTHROPIC_MODEL",
        "claude-sonnet-5-5",
        "ANTHROPIC_BASE_URL",
        "https://api.anthropic.com",
        "ANTHROPIC_API_KEY",
    ),
    "openai": Provider(
        "OpenAI",
        "OPENAI_MODEL",
        # The GPT-6 models refuse tools over chat completions, or take them only without reasoning.
        "gpt-5.4",
        "OPENAI_BASE_URL",
        "https://api.openai.com/v1",
        "OPENAI_API_KEY",
    ),
    "ollama": Provider(
        "Ollama",
        "OLLAMA_MODEL",
        "llama3.2",
        "OLLAMA_BASE_URL",
        "http://localhost:11434",
        "OLLAMA_API_KEY",
    ),
    "bedrock": Provider(
        "Bedrock",
        "BEDROCK_MODEL",
        "us.amazon.nova-pro-v1:0",
        "AWS_ENDPOINT_URL_BEDROCK_RUNTIME",
        "",  # boto3 derives it from the region.
        "AWS_BEARER_TOKEN_BEDROCK",
    ),
}


@dataclass(frozen=True)
class Connection:
    provider: str
    model_id: str
    url: str = field(repr=False)
    key: str = field(repr=False)
    silence_s: int
    max_tokens: int | None
    window_tokens: int | None


def checked_provider(name: str, source: str) -> str:
    if name.lower() not in PROVIDERS:
        raise InputError(f"{source} is {name!r}. Choose {', '.join(PROVIDERS)} or none.")
    return name.lower()


def read_connection(name: str, model_id: str | None = None) -> Connection:
    name = checked_provider(name, "The provider")
    provider = PROVIDERS[name]
    url = _url(provider.url_variable)
    key = setting(provider.key_variable)
    if not key and (name == "anthropic" or (name == "openai" and not url)):
        other_way = ", or OPENAI_BASE_URL for a server that needs none" if name == "openai" else ""
        raise ModelError(f"{provider.title} needs a key. Set {provider.key_variable}{other_way}.")
    if not (key.isascii() and key.isprintable()):
        raise InputError(f"{provider.key_variable} has a character that no key has. Copy it again.")
    return Connection(
        provider=name,
        model_id=model_id or default_model(name),
        url=url or provider.default_url,
        key=key,
        silence_s=_count(SILENCE_VARIABLE, 300),
        max_tokens=_count("ANTHROPIC_MAX_TOKENS", 8192) if name == "anthropic" else None,
        window_tokens=_count("OLLAMA_CONTEXT_LENGTH", 16_384) if name == "ollama" else None,
    )


def default_model(name: str) -> str:
    return setting(PROVIDERS[name].model_variable) or PROVIDERS[name].default_model


def setting(variable: str) -> str:
    return os.environ.get(variable, "").strip()


def without_secrets(text: str) -> str:
    """Redact, and drop the user and query of any URL too: a proxy may take its key there."""
    text = re.sub(r"(?<=://)[^/\s]*@", "", redact(text))
    return re.sub(r"(https?://[^?\s]*)\?\S*", r"\1", text)


def _url(variable: str) -> str:
    url = setting(variable)
    try:
        parts = urlsplit(url)
        valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        valid = False
    if url and not valid:
        raise InputError(f"{variable} must be a URL such as http://HOST:PORT or https://HOST.")
    return url


def _count(variable: str, default: int) -> int:
    value = setting(variable) or str(default)
    if not value.isdecimal() or int(value) == 0:
        raise InputError(f"{variable} is {value!r}. Set it to a whole number above zero.")
    return int(value)
