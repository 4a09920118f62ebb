"""Bedrock's ConverseStream: JSON in the binary frames of an AWS event stream."""

import json
import struct
from collections.abc import Iterable
from urllib.parse import unquote
from zlib import crc32

from sennit.testing import converse
from sennit.testing.script import ModelRequest, Reply, Token
from sennit.testing.wire.exchange import Exchange, Json

_ERRORS = {
    400: ("ValidationException", "The request is not valid."),
    403: ("UnrecognizedClientException", "The security token included in the request is invalid."),
    404: ("ResourceNotFoundException", "Could not resolve the model from its identifier."),
    429: ("ThrottlingException", "Too many requests, please wait before trying again."),
    500: ("InternalServerException", "The server encountered an internal error."),
    503: ("ServiceUnavailableException", "Bedrock is unable to process your request."),
}
_STRING_HEADER = 7


class BedrockExchange(Exchange):
    content_type = "application/vnd.amazon.eventstream"

    @staticmethod
    def env(url: str) -> dict[str, str]:
        return {
            "AWS_ENDPOINT_URL_BEDROCK_RUNTIME": url,
            "AWS_REGION": "us-east-1",
            "AWS_ACCESS_KEY_ID": "scripted-id",
            "AWS_SECRET_ACCESS_KEY": "scripted-key",
        }

    def read(self, path: str, body: Json) -> ModelRequest:
        tools = body.get("toolConfig", {}).get("tools", ())
        return ModelRequest(
            converse.text_of(body.get("system", ())),
            list(converse.read_messages(body["messages"])),
            [tool["toolSpec"]["name"] for tool in tools if "toolSpec" in tool],
            unquote(path.split("/")[-2]),
        )

    def opening(self) -> bytes:
        return _frames([converse.opening()])

    def token(self, token: Token) -> bytes:
        return _frames(converse.events_of(token))

    def closing(self, reply: Reply, output_tokens: int) -> bytes:
        input_tokens = self.request.input_tokens
        return _frames(converse.closing(bool(reply.tools), input_tokens, output_tokens))

    def error_body(self, reply: Reply) -> Json:
        return {"message": reply.error or _error(reply)[1]}

    def error_headers(self, reply: Reply) -> dict[str, str]:
        return {"x-amzn-ErrorType": _error(reply)[0]}

    def error_event(self, reply: Reply) -> bytes:
        name = _error(reply)[0]
        return _frame("exception", name[0].lower() + name[1:], self.error_body(reply))


def _error(reply: Reply) -> tuple[str, str]:
    return _ERRORS.get(reply.status) or _ERRORS[reply.status // 100 * 100]


def _frames(events: Iterable[converse.Event]) -> bytes:
    return b"".join(_frame("event", *item) for event in events for item in event.items())


def _frame(kind: str, name: str, data: Json) -> bytes:
    fields = {":message-type": kind, f":{kind}-type": name, ":content-type": "application/json"}
    headers = b"".join(
        bytes([len(key)])
        + key.encode()
        + struct.pack("!BH", _STRING_HEADER, len(value))
        + value.encode()
        for key, value in fields.items()
    )
    payload = json.dumps(data).encode()
    # The total counts the two lengths and the two checksums.
    lengths = struct.pack("!II", len(headers) + len(payload) + 16, len(headers))
    frame = lengths + struct.pack("!I", crc32(lengths)) + headers + payload
    return frame + struct.pack("!I", crc32(frame))
