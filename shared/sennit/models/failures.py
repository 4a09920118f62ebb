"""What a failed model call means: what to tell the user, and whether to try again."""

import math
import re
import sys
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from json import JSONDecodeError
from ssl import SSLError
from textwrap import shorten
from typing import Literal

from sennit.models.adapter import ErrorKinds, ErrorResponse, adapters_in_use
from sennit.models.settings import (
    PROVIDERS,
    SILENCE_VARIABLE,
    Provider,
    read_variable,
    without_secrets,
)
from sennit.values.errors import SennitError


@dataclass(frozen=True)
class Diagnosis:
    """What to tell the user about a failed call, and whether to try it again."""

    message: str
    retryable: bool
    retry_after_s: float | None = None
    # Set when the fault is the provider's or the network's, so that waiting may cure it.
    cause: Literal["busy", "unreachable"] | None = None


class CutStreamError(Exception):
    """A model's stream ended before its answer did."""


_ANY_PROVIDER = Provider(
    title="The model provider",
    model_variable="the model's name",
    url_variable="its address",
    key_variable="its key",
)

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

# Stop reasons which mean that the answer is incomplete, although the stream ended normally.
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
    kinds = {
        kind
        for known in _error_kinds()
        for kind, classes in known.items()
        if any(isinstance(cause, classes) for cause in causes)
    }
    who = provider.title
    if "too long" in kinds:
        return Diagnosis(
            "The conversation is too long for the model. Start a new one, or ask for less.", False
        )
    if "no credentials" in kinds:
        return Diagnosis(
            f"{who} has no credentials ({_brief(causes[-1])}). {_keys(provider)}", False
        )
    if response := next(filter(None, map(_response, causes)), None):
        return _refused(response, provider)
    if "unreachable" in kinds:
        url = read_variable(provider.url_variable) or provider.default_url or "its address"
        return Diagnosis(
            f"{who} cannot be reached at {url} ({_brief(causes[-1])}). "
            f"{provider.if_unreachable}, and {provider.url_variable}.",
            True,
            cause="unreachable",
        )
    if "timed out" in kinds:
        return Diagnosis(
            f"{who} timed out: it was silent for too long. Try again, or raise {SILENCE_VARIABLE}.",
            True,
        )
    if "cut" in kinds:
        return Diagnosis(
            "The model's stream was cut before the end of its answer. Try again.", True
        )
    if "throttled" in kinds:
        return _refused(ErrorResponse(429, "", str(causes[-1]), {}), provider)
    return Diagnosis(
        f"The model call failed: {type(causes[-1]).__name__}: {_brief(causes[-1])}", False
    )


def _refused(response: ErrorResponse, provider: Provider) -> Diagnosis:
    who, status, said = provider.title, response.status, _brief(response.message)
    code, wait = response.code.lower(), _retry_after_s(response.headers)
    if not isinstance(status, int) or status < 300:
        status = int(code) if code.isdecimal() else _STATUS_OF_CODE.get(code, 500)
    if status == 402 or _NO_CREDIT.search(f"{code} {said}"):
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
        variables = f"{provider.model_variable} and {provider.url_variable}"
        advice = provider.if_unknown_model.format(variables=variables)
        return Diagnosis(f"{who} does not know the model ({said}). {advice}", False)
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
        for name, adapter in adapters_in_use():
            if isinstance(cause, adapter.errors):
                return PROVIDERS[name]
    return _ANY_PROVIDER


def _error_kinds() -> Iterator[ErrorKinds]:
    """What the errors of Python, and of each library that this process has imported, mean."""
    yield {
        "unreachable": (SSLError,),
        "timed out": (TimeoutError,),
        # A cut can leave half a line of JSON.
        "cut": (CutStreamError, ConnectionError, JSONDecodeError),
    }
    if strands := sys.modules.get("strands.types.exceptions"):
        yield {
            "too long": (strands.ContextWindowOverflowException,),
            "throttled": (strands.ModelThrottledException,),
        }
    # Most SDKs are built on one of these two, which have the same errors.
    for http in filter(None, map(sys.modules.get, ("httpx", "httpx2"))):
        yield {
            "unreachable": (http.ConnectError, http.ConnectTimeout, http.ProxyError),
            "timed out": (http.TimeoutException,),
            "cut": (http.TransportError,),
        }
    yield from (adapter.error_kinds for _, adapter in adapters_in_use())


def _response(error: BaseException) -> ErrorResponse | None:
    for _, adapter in adapters_in_use():
        if response := adapter.read_response(error):
            return response
    # Most SDKs' errors have these attributes, even those of a provider that Sennit does not list.
    body = getattr(error, "body", None)
    if not hasattr(error, "status_code") and not isinstance(body, dict):
        return None
    details = body.get("error", body) if isinstance(body, dict) else None
    if isinstance(details, dict):
        code, said = _code(details), details.get("message")
    else:
        code, said = "", details or getattr(error, "error", None)
    # Ollama's SDK keeps the HTTP response only on the error that it replaced.
    http = getattr(error, "response", None) or getattr(error.__context__, "response", None)
    status, headers = getattr(error, "status_code", None), getattr(http, "headers", {})
    return ErrorResponse(status, str(code or ""), str(said or error), headers)


def _code(error: Mapping[str, object]) -> object:
    """The most specific error code. Anthropic puts it among the details."""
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
    return provider.if_bad_key.format(variable=provider.key_variable)


def _brief(said: object) -> str:
    # Masked first, or shortening could leave half of a secret.
    return shorten(without_secrets(str(said)), 300, placeholder="…").rstrip(".") or "no details"
