"""What a failed model call means: what to tell the user, and whether to try again.

Errors are recognised by their names and attributes, so that no SDK has to be imported.
"""

import math
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from textwrap import shorten
from typing import Literal

from sennit.models.connection import PROVIDERS, SILENCE_VARIABLE, Provider, setting, without_secrets
from sennit.values.errors import SennitError


@dataclass(frozen=True)
class Diagnosis:
    message: str
    retryable: bool
    retry_after_s: float | None = None
    # Where the fault is not in the request or its answer, and so may pass with time.
    cause: Literal["busy", "unreachable"] | None = None


class CutStreamError(Exception):
    """A model's stream ended before its answer did."""


@dataclass(frozen=True)
class _Refusal:
    """An error that the provider itself sent."""

    status: int
    code: str
    said: str
    headers: Mapping[str, str]


# Ollama's SDK and boto3 let their HTTP library's errors through, and each has a different one.
_PACKAGES = {
    "anthropic": "anthropic",
    "openai": "openai",
    "ollama": "ollama",
    "httpx": "ollama",
    "botocore": "bedrock",
    "urllib3": "bedrock",
}
_ANY_PROVIDER = Provider("The model provider", "the model's name", "", "its address", "", "its key")

_UNREACHABLE = {
    "ConnectError",
    "ConnectTimeout",
    "ConnectTimeoutError",
    "EndpointConnectionError",
    "ProxyError",
    "ProxyConnectionError",
    "SSLError",
}
_TIMED_OUT = {"APITimeoutError", "TimeoutException", "TimeoutError", "ReadTimeoutError"}
_CUT = {
    "CutStreamError",
    "APIConnectionError",
    "TransportError",
    "ProtocolError",
    "ConnectionError",
    "ConnectionClosedError",
    "ChecksumMismatch",
    "JSONDecodeError",  # Half a line of JSON.
}
_NO_CREDENTIALS = {
    "NoCredentialsError",
    "PartialCredentialsError",
    "CredentialRetrievalError",
    "ProfileNotFound",
    "SSOError",
    "TokenRetrievalError",
}
_NO_TOOLS = re.compile(
    r"(does not|doesn't) (support|accept) (tool|function)|tool.{0,30}not supported"
    r"|enable-auto-tool-choice|requires --jinja",
    re.IGNORECASE,
)
_NO_MODEL = re.compile(r"model identifier is invalid|on-demand throughput|invalid model", re.I)
# Most of these come as a 429, which no wait cures.
_NO_CREDIT = re.compile(
    r"insufficient_quota|credit.balance|(spend|usage)_limit_(exceeded|reached)|API usage limits"
)

# A model may stop for these reasons in a stream that ends well. Its answer is not whole.
_FILTERED = Diagnosis("The provider's safety filter stopped the answer. Reword the request.", False)
_MALFORMED = Diagnosis("The model's answer was malformed.", True)
BAD_STOPS = {
    "content_filtered": _FILTERED,
    "refusal": _FILTERED,
    "malformed_model_output": _MALFORMED,
    "malformed_tool_use": _MALFORMED,
    "schema_enforcement_failed": _MALFORMED,
    "model_context_window_exceeded": Diagnosis(
        "The model's window filled up before it finished. Start a new conversation, or ask for "
        "less.",
        False,
    ),
}

# An error within a stream comes after the status 200, so its code stands in for one.
_STATUS_OF_CODE = {
    "throttlingexception": 429,
    "rate_limit_error": 429,
    "rate_limit_exceeded": 429,
    "validationexception": 400,
    "invalid_request_error": 400,
}


def diagnose(error: BaseException) -> Diagnosis:
    failure = _diagnose(_causes(error))
    return replace(failure, message=without_secrets(failure.message))


def _diagnose(causes: list[BaseException]) -> Diagnosis:
    if ours := next((cause for cause in causes if isinstance(cause, SennitError)), None):
        return Diagnosis(str(ours), False)
    provider = _provider(causes)
    kinds = {kind.__name__ for cause in causes for kind in type(cause).__mro__}
    who = provider.title
    if "ContextWindowOverflowException" in kinds:
        return Diagnosis(
            "The conversation is too long for the model. Start a new one, or ask for less.", False
        )
    if kinds & _NO_CREDENTIALS:
        return Diagnosis(
            f"{who} has no credentials ({_brief(causes[-1])}). {_keys(provider)}", False
        )
    if refusal := next(filter(None, map(_refusal, causes)), None):
        return _refused(refusal, provider)
    if kinds & _UNREACHABLE:
        url = setting(provider.url_variable) or provider.default_url or "its address"
        first = "that `ollama serve` runs" if who == "Ollama" else "the network"
        return Diagnosis(
            f"{who} cannot be reached at {url} ({_brief(causes[-1])}). "
            f"Check {first}, and {provider.url_variable}.",
            True,
            cause="unreachable",
        )
    if kinds & _TIMED_OUT:
        return Diagnosis(
            f"{who} timed out: it was silent for too long. Try again, or raise {SILENCE_VARIABLE}.",
            True,
        )
    if kinds & _CUT:
        return Diagnosis(
            "The model's stream was cut before the end of its answer. Try again.", True
        )
    if "ModelThrottledException" in kinds:
        return _refused(_Refusal(429, "", str(causes[-1]), {}), provider)
    return Diagnosis(
        f"The model call failed: {type(causes[-1]).__name__}: {_brief(causes[-1])}", False
    )


def _refused(refusal: _Refusal, provider: Provider) -> Diagnosis:
    who, status, said = provider.title, refusal.status, _brief(refusal.said)
    wait = _retry_after_s(refusal.headers)
    if status == 402 or _NO_CREDIT.search(f"{refusal.code} {said}"):
        return Diagnosis(
            f"{who} says that the account is out of credit, or at its spending limit. "
            "Check its billing.",
            False,
        )
    if status == 413 or (status == 429 and said.startswith("Request too large")):
        # OpenAI's 429 for a request that alone is over the account's tokens for a minute.
        return Diagnosis(f"{who} takes no request this large ({said}). Ask for less.", False)
    if status == 429:
        return Diagnosis(
            f"{who} is rate limiting requests (429). Wait, or raise the account's limit.",
            True,
            wait,
            "busy",
        )
    if _NO_TOOLS.search(said):
        return Diagnosis(
            f"The model cannot call tools ({said}). Set {provider.model_variable} to one that can.",
            False,
        )
    if status == 401:
        # What the provider said is left out, as it may quote part of the key.
        return Diagnosis(f"{who} refused the key (401). {_keys(provider)}", False)
    if status == 403:
        return Diagnosis(f"{who} refused access (403: {said}). {_keys(provider)}", False)
    if status == 404 or _NO_MODEL.search(said):
        pull = "Fetch it with `ollama pull`, or check" if who == "Ollama" else "Check"
        return Diagnosis(
            f"{who} does not know the model ({said}). "
            f"{pull} {provider.model_variable} and {provider.url_variable}.",
            False,
        )
    if status >= 500 or status in (408, 424):
        state = "is overloaded" if status in (503, 529) else "had a server error"
        return Diagnosis(f"{who} {state} ({status}: {said}). Try again later.", True, wait, "busy")
    return Diagnosis(f"{who} refused the request ({status}: {said}).", False)


def _causes(error: BaseException) -> list[BaseException]:
    causes: list[BaseException] = []
    link: BaseException | None = error
    while link is not None and link not in causes:
        causes.append(link)
        link = link.__cause__
    return causes


def _provider(causes: list[BaseException]) -> Provider:
    for cause in causes:
        if name := _PACKAGES.get(type(cause).__module__.partition(".")[0]):
            return PROVIDERS[name]
    return _ANY_PROVIDER


def _refusal(error: BaseException) -> _Refusal | None:
    # Ollama's SDK keeps the response only on the error that it replaced.
    response = getattr(error, "response", None) or getattr(error.__context__, "response", None)
    body = getattr(error, "body", None)
    if isinstance(response, dict) and "Error" in response:  # boto3
        metadata = response.get("ResponseMetadata", {})
        status, headers = metadata.get("HTTPStatusCode"), metadata.get("HTTPHeaders", {})
        code, said = response["Error"].get("Code"), response["Error"].get("Message")
    elif hasattr(error, "status_code") or isinstance(body, dict):
        status, headers = getattr(error, "status_code", None), getattr(response, "headers", {})
        details = body.get("error", body) if isinstance(body, dict) else None
        if isinstance(details, dict):
            code, said = _code(details), details.get("message")
        else:
            code, said = "", details or getattr(error, "error", None)
    else:
        return None
    code = str(code or "").lower()
    if not isinstance(status, int) or status < 300:
        status = int(code) if code.isdecimal() else _STATUS_OF_CODE.get(code, 500)
    return _Refusal(status, code, str(said or error), headers)


def _code(error: Mapping[str, object]) -> object:
    """The most exact one. Anthropic puts it among the details."""
    details = error.get("details")
    exact = details.get("error_code") if isinstance(details, dict) else None
    return exact or error.get("code") or error.get("type")


def _retry_after_s(headers: Mapping[str, str]) -> float | None:
    value = headers.get("retry-after", "")
    with suppress(ValueError):
        return max(0.0, float(value)) if math.isfinite(float(value)) else None
    with suppress(ValueError, TypeError):
        return max(0.0, (parsedate_to_datetime(value) - datetime.now(UTC)).total_seconds())
    return None


def _keys(provider: Provider) -> str:
    if provider.title == "Bedrock":
        return (
            "Check AWS_PROFILE, AWS_BEARER_TOKEN_BEDROCK or AWS_ACCESS_KEY_ID, "
            "and that they may use the model in AWS_REGION."
        )
    return f"Check {provider.key_variable}."


def _brief(said: object) -> str:
    # Masked first, or shortening could leave half of a secret.
    return shorten(without_secrets(str(said)), 300, placeholder="…").rstrip(".") or "no details"
