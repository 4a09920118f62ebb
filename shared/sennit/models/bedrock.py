"""Amazon Bedrock's ConverseStream."""

import threading
from collections.abc import AsyncGenerator
from contextlib import suppress
from contextvars import ContextVar
from functools import partial
from typing import Any

import boto3
from botocore import exceptions as boto
from botocore.config import Config
from botocore.eventstream import ChecksumMismatch, ParserError
from strands.models import BedrockModel
from strands.types.streaming import StreamEvent
from urllib3 import BaseHTTPResponse
from urllib3 import exceptions as http

from sennit.models.adapter import Adapter, ErrorResponse
from sennit.models.failures import diagnose
from sennit.models.prices import list_price
from sennit.models.settings import CONNECT_TIMEOUT_S, ProviderSettings, read_variable
from sennit.models.streams import guarded
from sennit.values.errors import ModelError


class _OpenResponse:
    """Lets the event loop end a response that a thread is reading.

    Strands looks at its cancel signal only between chunks, so a silent model would hold the
    thread and the connection. Shutting the socket down wakes the read.
    """

    def __init__(self) -> None:
        self._abandoned = threading.Event()
        self._response: BaseHTTPResponse | None = None

    def began(self, response: BaseHTTPResponse) -> None:
        self._response = response
        if self._abandoned.is_set():
            self.abandon()

    def abandon(self) -> None:
        self._abandoned.set()
        if self._response is not None:
            # It refuses once the response is closed, or its connection is back in the pool.
            with suppress(ValueError, RuntimeError, OSError):
                self._response.shutdown()


# Strands' thread inherits the context of the task that starts it.
_call: ContextVar[_OpenResponse | None] = ContextVar("bedrock_call", default=None)


def _note_response(http_response: Any, **_: Any) -> None:
    if call := _call.get():
        call.began(http_response.raw)


class GuardedBedrockModel(BedrockModel):
    """Strands' model, with a stream that raises when cut and closes when cancelled."""

    def stream(self, *args: Any, **kwargs: Any) -> AsyncGenerator[StreamEvent, None]:
        return guarded(_abandonable(super().stream(*args, **kwargs)), kwargs.get("cancel_signal"))


async def _abandonable(
    events: AsyncGenerator[StreamEvent, None],
) -> AsyncGenerator[StreamEvent, None]:
    call = _OpenResponse()
    _call.set(call)
    try:
        async for event in events:
            yield event
    finally:
        call.abandon()


def create(settings: ProviderSettings) -> BedrockModel:
    try:
        # boto3 itself reads only AWS_DEFAULT_REGION.
        session = boto3.Session(region_name=read_variable("AWS_REGION") or None)
        if not settings.key and session.get_credentials() is None:
            raise ModelError(
                "Bedrock needs AWS credentials. Set AWS_PROFILE, AWS_BEARER_TOKEN_BEDROCK, "
                "or AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY."
            )
        model = GuardedBedrockModel(
            model_id=settings.model_id,
            boto_session=session,
            endpoint_url=settings.url or None,
            api_key=settings.key or None,
            boto_client_config=Config(
                retries={"total_max_attempts": 1},
                connect_timeout=CONNECT_TIMEOUT_S,
                read_timeout=settings.silence_s,
                max_pool_connections=100,
            ),
        )
    except (boto.BotoCoreError, boto.ClientError) as error:
        raise ModelError(diagnose(error).message) from error
    model.client.meta.events.register("after-call.bedrock-runtime.ConverseStream", _note_response)
    return model


def _read_response(error: BaseException) -> ErrorResponse | None:
    if not isinstance(error, boto.ClientError) or "Error" not in error.response:
        return None
    details, metadata = error.response["Error"], error.response.get("ResponseMetadata", {})
    return ErrorResponse(
        metadata.get("HTTPStatusCode"),
        details.get("Code") or "",
        details.get("Message") or str(error),
        metadata.get("HTTPHeaders", {}),
    )


ADAPTER = Adapter(
    create,
    BedrockModel,
    cost_usd=partial(list_price, "bedrock"),
    # Within a stream, boto3 lets the errors of urllib3 through.
    errors=(boto.BotoCoreError, boto.ClientError, ParserError, http.HTTPError),
    error_kinds={
        "no credentials": (
            boto.NoCredentialsError,
            boto.PartialCredentialsError,
            boto.CredentialRetrievalError,
            boto.ProfileNotFound,
            boto.SSOError,
            boto.TokenRetrievalError,
        ),
        "unreachable": (
            boto.ConnectionError,
            http.ConnectTimeoutError,
            http.ProxyError,
            http.SSLError,
        ),
        "timed out": (boto.ReadTimeoutError, http.TimeoutError),
        "cut": (boto.ConnectionClosedError, ChecksumMismatch, http.ProtocolError),
    },
    read_response=_read_response,
)
