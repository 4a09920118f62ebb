"""Errors on the wire: RFC 9457 problem documents, written and read."""

from http import HTTPStatus
from typing import TYPE_CHECKING, Any

from sennit.values.errors import SennitError, UnavailableError, error_for
from sennit.values.redaction import redact

if TYPE_CHECKING:
    import httpx2

MEDIA_TYPE = "application/problem+json"
SCHEMA = {
    "type": "object",
    "required": ["type", "title", "status", "detail", "code"],
    "properties": {
        "type": {"type": "string", "examples": ["about:blank"]},
        "title": {"type": "string", "examples": ["Unprocessable Entity"]},
        "status": {"type": "integer", "examples": [422]},
        "detail": {"type": "string", "examples": ["'question' is empty."]},
        "code": {"type": "string", "examples": ["bad-input"]},
    },
}


def document(status: int, detail: str, code: str) -> dict[str, Any]:
    title = HTTPStatus(status).phrase
    detail = redact(detail)
    return {"type": "about:blank", "title": title, "status": status, "detail": detail, "code": code}


def error_in(response: "httpx2.Response", peer: str | None = None) -> SennitError:
    """The error that a response which has been read stands for."""
    try:
        problem = response.json()
        detail, code = str(problem["detail"]), str(problem["code"])
    except (ValueError, KeyError, TypeError):
        kind = UnavailableError if response.status_code in (502, 503, 504) else SennitError
        return kind(f"{peer or response.url} answered HTTP {response.status_code}.")
    if peer and response.status_code == HTTPStatus.UNAUTHORIZED:
        # The two services disagree; the user's own token is not at fault.
        return SennitError(f"{peer} does not accept calls from here. {detail}")
    return error_for(code, f"{peer} refused: {detail}" if peer and peer not in detail else detail)
