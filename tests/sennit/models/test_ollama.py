"""What does not fit Ollama's window is never lost silently."""

import pytest
from strands import Agent, tool
from strands.types.exceptions import ContextWindowOverflowException, MaxTokensReachedException

from sennit.testing.script import Reply, ToolCall
from sennit.testing.wire.ollama import OllamaExchange

pytestmark = pytest.mark.parametrize("provider", ["ollama"], indirect=True)


@tool
def ring() -> str:
    """Ring the bell."""
    return "Rung."


@pytest.fixture
def agent(model):
    return Agent(model=model, tools=[ring], callback_handler=None, retry_strategy=None)


async def test_ollama_is_told_to_drop_nothing(server, agent, monkeypatch):
    bodies, read = [], OllamaExchange.read

    def record(self, path, body):
        bodies.append(body)
        return read(self, path, body)

    monkeypatch.setattr(OllamaExchange, "read", record)
    server.script = ["Hello."]

    await agent.invoke_async("Hi")

    [body] = bodies
    assert (body["truncate"], body["shift"]) == (False, False)


@pytest.mark.parametrize(("status", "cut_after"), [(400, None), (500, None), (500, 0)])
async def test_a_prompt_that_does_not_fit_is_an_overflow(server, agent, status, cut_after):
    error = "the input length exceeds the context length"
    server.script = [Reply(status=status, error=error, cut_after=cut_after)]

    with pytest.raises(ContextWindowOverflowException):
        await agent.invoke_async("Hi")


@pytest.mark.parametrize("reply", [Reply("It was a"), Reply(tools=[ToolCall("ring")])])
async def test_an_answer_that_fills_the_window_is_not_whole(server, agent, monkeypatch, reply):
    closing = OllamaExchange.closing
    monkeypatch.setattr(
        OllamaExchange, "closing", lambda *args: closing(*args).replace(b'"stop"', b'"length"')
    )
    server.script = [reply]

    with pytest.raises(MaxTokensReachedException):
        await agent.invoke_async("Hi")
