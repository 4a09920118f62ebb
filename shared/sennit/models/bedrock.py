"""Amazon Bedrock's ConverseStream."""

import threading
from collections.abc import AsyncGenerator
from contextlib import suppress
from contextvars import ContextVar
from typing import Any

import boto3
from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError
from strands.models import BedrockModel
from strands.types.streaming import StreamEvent
from urllib3 import BaseHTTPResponse

from sennit.models.connection import CONNECT_TIMEOUT_S, Connection, setting
from sennit.models.failures import diagnose
from sennit.models.streams import guarded
from sennit.values.errors import ModelError


class _Call:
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
_call: ContextVar[_Call | None] = ContextVar("bedrock_call", default=None)


def _note_response(http_response: Any, **_: Any) -> None:
    if call := _call.get():
        call.began(http_response.raw)


class GuardedBedrockModel(BedrockModel):
    def stream(self, *args: Any, **kwargs: Any) -> AsyncGenerator[StreamEvent, None]:
        return guarded(_abandonable(super().stream(*args, **kwargs)), kwargs.get("cancel_signal"))


async def _abandonable(
    events: AsyncGenerator[StreamEvent, None],
) -> AsyncGenerator[StreamEvent, None]:
    call = _Call()
    _call.set(call)
    try:
        async for event in events:
            yield event
    finally:
        call.abandon()


def create(connection: Connection) -> BedrockModel:
    try:
        # boto3 itself reads only AWS_DEFAULT_REGION.
        session = boto3.Session(region_name=setting("AWS_REGION") or None)
        if not connection.key and session.get_credentials() is None:
            raise ModelError(
                "Bedrock needs AWS credentials. Set AWS_PROFILE, AWS_BEARER_TOKEN_BEDROCK, "
                "or AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY."
            )
        model = GuardedBedrockModel(
            model_id=connection.model_id,
            boto_session=session,
            endpoint_url=connection.url or None,
            api_key=connection.key or None,
            boto_client_config=Config(
                retries={"total_max_attempts": 1},
                connect_timeout=CONNECT_TIMEOUT_S,
                read_timeout=connection.silence_s,
                max_pool_connections=100,
            ),
        )
    except (BotoCoreError, ClientError) as error:
        raise ModelError(diagnose(error).message) from error
    model.client.meta.events.register("after-call.bedrock-runtime.ConverseStream", _note_response)
    return model
