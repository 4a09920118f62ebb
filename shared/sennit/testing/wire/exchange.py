"""What a wire format has to provide."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, ClassVar

from sennit.testing.script import ModelRequest, Reply, Token

Json = Mapping[str, Any]


class Exchange(ABC):
    """One request, and the bytes of each part of its response."""

    content_type: ClassVar[str]

    def __init__(self, path: str, body: Json) -> None:
        self.body = body
        self.request = self.read(path, body)

    @staticmethod
    @abstractmethod
    def env(url: str) -> dict[str, str]:
        """The variables that point this provider's client at `url`."""

    @abstractmethod
    def read(self, path: str, body: Json) -> ModelRequest: ...

    @abstractmethod
    def opening(self) -> bytes: ...

    @abstractmethod
    def token(self, token: Token) -> bytes: ...

    @abstractmethod
    def closing(self, reply: Reply, output_tokens: int) -> bytes: ...

    @abstractmethod
    def error_body(self, reply: Reply) -> Json: ...

    @abstractmethod
    def error_event(self, reply: Reply) -> bytes:
        """The failure, once the stream has begun."""

    def error_headers(self, reply: Reply) -> dict[str, str]:
        return {}


def text_of(content: str | list[Json] | None) -> str:
    """Content is a string or a list of typed parts, for OpenAI and Anthropic alike."""
    if isinstance(content, list):
        return "\n".join(part["text"] for part in content if part["type"] == "text")
    return content or ""
