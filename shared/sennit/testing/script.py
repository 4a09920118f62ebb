"""What a scripted model is asked, and what it replies."""

import json
import re
import threading
import uuid
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal


@dataclass(frozen=True)
class ToolCall:
    name: str
    arguments: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Reply:
    """One answer of the model. `Reply()` is an empty one.

    A word of text is one token, and so are four characters of a tool call's arguments.
    """

    text: str = ""
    tools: Sequence[ToolCall] = ()
    status: int = 200
    """Another HTTP status fails the call. With `cut_after`, it fails within the stream."""
    error: str | None = None
    """What that failure says, in place of the provider's usual words."""
    retry_after_s: float | None = None
    cut_after: int | None = None
    """The stream ends after this many tokens, as a well-formed HTTP response."""
    drop_connection: bool = False
    """At the cut, the connection drops instead."""
    first_token_s: float | None = None
    word_s: float | None = None


@dataclass(frozen=True)
class Message:
    role: Literal["user", "assistant", "tool"]
    text: str = ""
    tools: tuple[ToolCall, ...] = ()


@dataclass
class ModelRequest:
    """A call that the model received, the same for every provider."""

    system: str
    messages: list[Message]
    tools: list[str]
    model_id: str = "scripted"
    finished: bool = False
    """Whether a whole answer was sent: not after an error, a cut or a hang-up."""

    @property
    def question(self) -> str:
        """The user's last text."""
        return next((m.text for m in reversed(self.messages) if m.role == "user"), "")

    @property
    def tool_results(self) -> list[str]:
        """The text of each tool result since the question."""
        results: list[str] = []
        for message in self.messages:
            if message.role == "user":
                results.clear()
            elif message.role == "tool":
                results.append(message.text)
        return results

    @property
    def input_tokens(self) -> int:
        return sum(len(text.split()) for text in (self.system, *(m.text for m in self.messages)))


Script = Sequence[Reply | str] | Callable[[ModelRequest], Reply | str]


class ScriptError(Exception):
    """The model was called more often than its script allows for."""


class Player:
    """Plays a script, and keeps the requests."""

    def __init__(self, script: Script) -> None:
        self.requests: list[ModelRequest] = []
        self._lock = threading.Lock()
        self.script = script

    @property
    def script(self) -> Script:
        """Assign another to play it from its start."""
        return self._script

    @script.setter
    def script(self, script: Script) -> None:
        with self._lock:
            # A string is a sequence too, but no one means a reply per letter.
            self._script = [script] if isinstance(script, str) else script
            self._played = 0

    def reply_to(self, request: ModelRequest) -> Reply:
        with self._lock:
            self.requests.append(request)
            script, position = self._script, self._played
            self._played += 1
        if callable(script):
            reply = script(request)
        elif position < len(script):
            reply = script[position]
        else:
            raise ScriptError(f"The script has no reply for call {position + 1}.")
        return Reply(reply) if isinstance(reply, str) else reply


@dataclass(frozen=True)
class Token:
    """A piece of one block of a reply: of its text, or of a tool call's arguments."""

    text: str
    block: int
    first: bool
    last: bool
    tool: ToolCall | None = None
    tool_id: str = ""


def tokens_of(reply: Reply) -> Iterator[Token]:
    blocks: list[tuple[ToolCall | None, list[str]]] = []
    if reply.text:
        blocks.append((None, re.findall(r"\s*\S+\s*|\s+", reply.text)))
    blocks += [
        (tool, re.findall(".{1,4}", json.dumps(dict(tool.arguments)))) for tool in reply.tools
    ]
    for block, (tool, pieces) in enumerate(blocks):
        tool_id = uuid.uuid4().hex[:24] if tool else ""
        for index, piece in enumerate(pieces):
            yield Token(piece, block, index == 0, index == len(pieces) - 1, tool, tool_id)
