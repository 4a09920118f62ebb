"""Every error leaves as a problem document."""

import json
from collections.abc import Mapping
from typing import Any

from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from sennit.values import problems
from sennit.values.errors import InputError, NotFoundError, SennitError
from sennit.values.redaction import redact

MOST_FAULTS = 3
# For OpenAPI. It also takes the place of FastAPI's own 422 document, which is never sent.
RESPONSES: dict[int | str, dict[str, Any]] = {
    "default": {
        "description": "An RFC 9457 problem document",
        "content": {problems.MEDIA_TYPE: {"schema": problems.SCHEMA}},
    }
}

_NOT_JSON = "The body must be a JSON object in UTF-8, sent with Content-Type: application/json."
_FAULTS = {
    "missing": "is missing",
    "string_too_short": "is empty",
    "extra_forbidden": "is not a field of this request; /docs lists them",
}
_HEADERS = {
    401: {"WWW-Authenticate": "Bearer"},
    429: {"Retry-After": "1"},
    503: {"Retry-After": "1"},
}


def problem(error: SennitError, status: int | None = None) -> Response:
    status = status or error.status
    # json.dumps escapes what UTF-8 cannot carry, should a message quote such input.
    body = json.dumps(problems.document(status, str(error), error.code))
    return Response(body, status, _HEADERS.get(status), problems.MEDIA_TYPE)


def handle_errors(app: FastAPI) -> None:
    @app.exception_handler(SennitError)
    async def ours(_: Request, error: SennitError) -> Response:
        return problem(error)

    @app.exception_handler(RequestValidationError)
    async def invalid(_: Request, error: RequestValidationError) -> Response:
        faults = error.errors()[:MOST_FAULTS]
        if faults[0]["type"] == "json_invalid" or not faults[0]["loc"][1:]:
            return problem(InputError(_NOT_JSON))
        return problem(InputError(" ".join(map(_sentence, faults))), 422)

    @app.exception_handler(HTTPException)
    async def routing(request: Request, error: HTTPException) -> Response:
        if isinstance(error.__cause__, ValueError):
            return problem(InputError(_NOT_JSON))
        message = f"{request.method} {request.url.path}: {error.detail}. /docs lists the routes."
        kind = NotFoundError if error.status_code == NotFoundError.status else InputError
        response = problem(kind(message), error.status_code)
        response.headers.update(error.headers or {})
        return response

    @app.exception_handler(Exception)
    async def unexpected(_: Request, error: Exception) -> Response:
        return problem(SennitError("Something went wrong in the service. Its log has the cause."))


def _sentence(fault: Mapping[str, Any]) -> str:
    where = redact(".".join(map(str, fault["loc"][1:])))[:80]
    reason = fault["msg"].removeprefix("Value error, ").rstrip(".")
    return f"{where!r} {_FAULTS.get(fault['type'], f'is not valid: {reason}')}."
