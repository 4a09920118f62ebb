"""The SDKs parse leniently, so here the server's events must fit their types strictly."""

import json

import httpx2
import pytest
from anthropic.types import ErrorResponse, RawMessageStreamEvent
from ollama import ChatResponse
from openai.types import ErrorObject
from openai.types.chat import ChatCompletionChunk
from pydantic import TypeAdapter

from sennit.testing.model_server import ModelServer
from sennit.testing.script import Reply, ToolCall

REQUEST = {
    "model": "any",
    "messages": [{"role": "user", "content": "Hi"}],
    "stream": True,
    "stream_options": {"include_usage": True},
}


def respond(path, reply):
    with ModelServer([reply]) as server:
        return httpx2.post(server.url + path, json=REQUEST)


@pytest.mark.parametrize(
    ("path", "event_type", "count"),
    [
        ("/v1/chat/completions", ChatCompletionChunk, 7),
        ("/v1/messages", RawMessageStreamEvent, 11),
        ("/api/chat", ChatResponse, 4),
    ],
)
def test_each_event_has_the_shape_that_the_sdk_declares(path, event_type, count):
    response = respond(path, Reply("Two words", tools=[ToolCall("add", {"a": 1})]))

    lines = [line.removeprefix("data: ") for line in response.text.splitlines()]
    events = [
        line for line in lines if line.startswith("{") and json.loads(line) != {"type": "ping"}
    ]
    assert len([TypeAdapter(event_type).validate_json(event) for event in events]) == count


@pytest.mark.parametrize("status", [400, 401, 403, 404, 429, 500, 529])
def test_each_error_has_the_shape_that_the_sdk_declares(status):
    openai, anthropic = (
        respond(path, Reply(status=status)) for path in ("/v1/chat/completions", "/v1/messages")
    )

    assert openai.status_code == anthropic.status_code == status
    assert ErrorObject.model_validate(openai.json()["error"]).message
    assert ErrorResponse.model_validate(anthropic.json()).error.message
