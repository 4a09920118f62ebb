"""Every error leaves as a problem document."""

import json

from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from sennit import problems
from sennit.errors import InputError, SennitError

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
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"][1:]))
        if first["type"] == "json_invalid" or not where:
            message = "The body must be a JSON object, sent with Content-Type: application/json."
            return problem(InputError(message))
        reason = first["msg"].removeprefix("Value error, ")
        return problem(InputError(f"{where}: {reason}."), 422)

    @app.exception_handler(HTTPException)
    async def routing(request: Request, error: HTTPException) -> Response:
        message = f"{request.method} {request.url.path}: {error.detail}. /docs lists the routes."
        response = problem(InputError(message), error.status_code)
        response.headers.update(error.headers or {})
        return response

    @app.exception_handler(Exception)
    async def unexpected(_: Request, error: Exception) -> Response:
        return problem(SennitError("Something went wrong in the service. Its log has the cause."))
