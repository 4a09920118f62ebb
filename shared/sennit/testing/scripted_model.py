"""A Strands model that plays a script, in the test's own process."""

import asyncio
from collections.abc import AsyncGenerator
from types import SimpleNamespace
from typing import Any, TypeVar, cast

from pydantic import BaseModel
from strands.models import Model
from strands.types.content import Messages
from strands.types.streaming import StreamEvent
from strands.types.tools import ToolSpec

from sennit.models.failures import CutStreamError
from sennit.testing import converse
from sennit.testing.script import ModelRequest, Player, Reply, Script, tokens_of

T = TypeVar("T", bound=BaseModel)


class ScriptedStatusError(Exception):
    """Shaped like the SDKs' errors, so that it is diagnosed as theirs are."""

    def __init__(self, reply: Reply) -> None:
        super().__init__(reply.error or "scripted failure")
        self.status_code = reply.status
        wait = reply.retry_after_s
        self.response = SimpleNamespace(headers={} if wait is None else {"retry-after": str(wait)})


class ScriptedModel(Player, Model):
    """`Agent(model=ScriptedModel(["Hello there."]))` streams that word by word."""

    def __init__(self, script: Script) -> None:
        super().__init__(script)
        self._config: dict[str, Any] = {"model_id": "scripted", "context_window_limit": 200_000}

    def get_config(self) -> dict[str, Any]:
        return self._config

    def update_config(self, **model_config: Any) -> None:
        self._config.update(model_config)

    async def stream(
        self,
        messages: Messages,
        tool_specs: list[ToolSpec] | None = None,
        system_prompt: str | None = None,
        **kwargs: Any,
    ) -> AsyncGenerator[StreamEvent, None]:
        request = self._request(messages, tool_specs or [], system_prompt)
        reply = self.reply_to(request)
        if reply.status != 200 and reply.cut_after is None:
            await asyncio.sleep(reply.first_token_s or 0)
            raise ScriptedStatusError(reply)
        yield cast(StreamEvent, converse.opening())
        await asyncio.sleep(reply.first_token_s or 0)
        tokens = list(tokens_of(reply))
        for index, token in enumerate(tokens[: reply.cut_after]):
            if index:
                await asyncio.sleep(reply.word_s or 0)
            for event in converse.events_of(token):
                yield cast(StreamEvent, event)
        if reply.cut_after is not None:
            raise CutStreamError if reply.status == 200 else ScriptedStatusError(reply)
        request.finished = True
        for event in converse.closing(bool(reply.tools), request.input_tokens, len(tokens)):
            yield cast(StreamEvent, event)

    async def structured_output(
        self,
        output_model: type[T],
        prompt: Messages,
        system_prompt: str | None = None,
        **kwargs: Any,
    ) -> AsyncGenerator[dict[str, T | Any], None]:
        """The next reply's text, read as JSON."""
        request = self._request(prompt, [], system_prompt)
        output = output_model.model_validate_json(self.reply_to(request).text)
        request.finished = True
        yield {"output": output}

    def _request(
        self, messages: Messages, tools: list[ToolSpec], system: str | None
    ) -> ModelRequest:
        return ModelRequest(
            system or "",
            list(converse.read_messages(messages)),
            [tool["name"] for tool in tools],
            self._config["model_id"],
        )
