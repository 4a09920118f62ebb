"""The scripted model, and what the server adds to it. tests/sennit/models has the wire formats."""

import httpx2
import pytest
from strands import Agent, tool

from sennit.models.failures import diagnose
from sennit.testing.model_server import ModelServer
from sennit.testing.script import Reply, ScriptError, ToolCall
from sennit.testing.scripted_model import ScriptedModel


@tool
def find_order(number: int) -> str:
    """Find an order."""
    return f"order {number} has shipped"


def agent_on(model):
    return Agent(model=model, tools=[find_order], callback_handler=None, retry_strategy=None)


async def test_text_streams_word_by_word_and_is_counted():
    agent = agent_on(ScriptedModel([" Two  words\n"]))

    events = [event async for event in agent.stream_async("Say something short")]

    assert [event["data"] for event in events if "data" in event] == [" Two  ", "words\n"]
    usage = events[-1]["result"].metrics.accumulated_usage
    assert (usage["inputTokens"], usage["outputTokens"]) == (3, 2)


async def test_a_function_sees_the_question_and_the_results_since():
    def script(request):
        if request.tool_results:
            return " and ".join(request.tool_results)
        return Reply(tools=[ToolCall("find_order", {"number": int(request.question)})])

    model = ScriptedModel(script)
    agent = agent_on(model)

    assert str(await agent.invoke_async("1")) == "order 1 has shipped\n"
    assert str(await agent.invoke_async("2")) == "order 2 has shipped\n"
    assert [(r.tools, r.finished) for r in model.requests] == [(["find_order"], True)] * 4


async def test_a_script_that_runs_out_says_so():
    with pytest.raises(ScriptError, match="no reply for call 1"):
        await agent_on(ScriptedModel([])).invoke_async("Hi")


async def test_an_empty_reply_has_no_text():
    assert str(await agent_on(ScriptedModel([Reply()])).invoke_async("Hi")) == ""


@pytest.mark.parametrize(
    ("reply", "retryable", "wait"),
    [
        (Reply(status=429, retry_after_s=2), True, 2),
        (Reply(status=503), True, None),
        (Reply(status=401), False, None),
        (Reply("one two", cut_after=1), True, None),
    ],
)
async def test_its_failures_are_diagnosed_like_a_providers(reply, retryable, wait):
    model = ScriptedModel([reply])

    with pytest.raises(Exception) as raised:
        await agent_on(model).invoke_async("Hi")

    failure = diagnose(raised.value)
    assert (failure.retryable, failure.retry_after_s) == (retryable, wait)
    assert not model.requests[0].finished


def chat(server):
    body = {"model": "any", "messages": [{"role": "user", "content": "Hi"}], "stream": True}
    return httpx2.post(f"{server.url}/v1/chat/completions", json=body)


def test_a_new_script_plays_from_its_start():
    with ModelServer(["first"]) as server:
        assert "first" in chat(server).text
        assert "no reply for call 2" in chat(server).text
        server.script = ["again"]
        assert "again" in chat(server).text

    assert [request.finished for request in server.requests] == [True, False, True]


def test_a_script_that_raises_fails_the_call_with_its_error():
    with ModelServer(lambda request: request.tool_results[0]) as server:
        response = chat(server)

    assert response.status_code == 400
    assert "IndexError" in response.json()["error"]["message"]
