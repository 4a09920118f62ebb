"""Each provider's real SDK, through a real Strands agent, against its wire format."""

import asyncio
import ssl

import pytest
from strands import Agent, tool

from sennit.models.failures import diagnose
from sennit.testing.script import Message, Reply, ToolCall


@tool
def add(a: int, b: int) -> int:
    """Add two numbers."""
    return a + b


def agent_on(model, **options):
    return Agent(model=model, callback_handler=None, retry_strategy=None, **options)


async def until(condition):
    async with asyncio.timeout(20):
        while not condition():
            await asyncio.sleep(0.01)


async def test_text_arrives_word_by_word_with_its_token_counts(server, model):
    server.script = ["Grüße from the model."]
    agent = agent_on(model, system_prompt="Be brief.")

    events = [event async for event in agent.stream_async("Say hello, please")]

    assert [e["data"] for e in events if "data" in e] == ["Grüße ", "from ", "the ", "model."]
    usage = events[-1]["result"].metrics.accumulated_usage
    assert (usage["inputTokens"], usage["outputTokens"]) == (5, 4)
    [request] = server.requests
    assert (request.system, request.question) == ("Be brief.", "Say hello, please")
    assert request.model_id == model.get_config()["model_id"]
    assert request.finished
    assert server.open_streams == 0


async def test_tool_calls_make_the_round_trip(server, model):
    calls = (ToolCall("add", {"a": 1, "b": 2}), ToolCall("add", {"a": 30, "b": 40}))
    server.script = [Reply("Adding.", tools=calls), "Done."]
    agent = agent_on(model, tools=[add])

    result = await agent.invoke_async("Add them")

    assert str(result).strip() == "Done."
    first, second = server.requests
    assert (first.tools, first.tool_results) == (["add"], [])
    assert (second.question, second.tool_results) == ("Add them", ["3", "70"])
    assert tuple(call for message in second.messages for call in message.tools) == calls
    ids = {b["toolUse"]["toolUseId"] for b in agent.messages[1]["content"] if "toolUse" in b}
    assert len(ids) == 2


async def test_concurrent_tasks_share_a_model_but_not_their_words(server, model):
    server.script = lambda request: Reply(f"You said {request.question}", word_s=0.01)

    results = await asyncio.gather(*(agent_on(model).invoke_async(f"n{n}") for n in range(8)))

    assert [str(result).strip() for result in results] == [f"You said n{n}" for n in range(8)]
    assert {tuple(r.messages) for r in server.requests} == {
        (Message("user", f"n{n}"),) for n in range(8)
    }


async def test_a_call_builds_no_ssl_context(server, model, monkeypatch):
    server.script = ["One.", "Two."]
    await agent_on(model).invoke_async("Hi")
    monkeypatch.setattr(ssl.SSLContext, "__new__", lambda *_: pytest.fail("built an SSL context"))

    assert str(await agent_on(model).invoke_async("Hi")).strip() == "Two."


@pytest.mark.parametrize("drop_connection", [False, True])
@pytest.mark.parametrize(
    "cut",
    [
        {"text": "one two three", "cut_after": 0},
        {"text": "one two three", "cut_after": 2},
        {"text": "one two three", "cut_after": 3},
        {"tools": [ToolCall("add", {"a": 1, "b": 2})], "cut_after": 2},
        {"tools": [ToolCall("add", {"a": 1, "b": 2})], "cut_after": 4},
    ],
    ids=["at once", "in the text", "after the text", "in a tool call", "after a tool call"],
)
async def test_a_cut_stream_never_passes_for_an_answer(server, model, cut, drop_connection):
    server.script = [Reply(**cut, drop_connection=drop_connection)]

    with pytest.raises(Exception) as raised:
        await agent_on(model, tools=[add]).invoke_async("Count")

    failure = diagnose(raised.value)
    assert "cut" in failure.message
    assert failure.retryable
    assert [request.finished for request in server.requests] == [False]


@pytest.mark.parametrize(
    "silence", [{"first_token_s": 600}, {"word_s": 600}], ids=["before a word", "after a word"]
)
async def test_cancel_hangs_up_on_a_silent_model(server, model, silence):
    server.script = [Reply("one two", **silence), "Still here."]
    heard = []

    async def listen():
        async for event in agent_on(model).stream_async("Count"):
            heard.append(event.get("data"))

    task = asyncio.create_task(listen())
    await until(lambda: server.requests and ("first_token_s" in silence or "one " in heard))
    assert server.open_streams == 1
    task.cancel()

    await until(lambda: server.open_streams == 0)
    assert not server.requests[0].finished
    assert str(await agent_on(model).invoke_async("Hi")).strip() == "Still here."


async def test_cancel_hangs_up_while_the_reader_is_busy_elsewhere(server, model):
    server.script = [Reply("one two", word_s=600)]
    # Held here, so that garbage collection cannot be what closes it.
    stream = model.stream([{"role": "user", "content": [{"text": "Count"}]}])
    busy = asyncio.Event()

    async def listen():
        async for event in stream:
            if "contentBlockDelta" in event:
                busy.set()
                await asyncio.sleep(600)

    task = asyncio.create_task(listen())
    await busy.wait()
    task.cancel()

    await until(lambda: server.open_streams == 0)
    assert not server.requests[0].finished


async def test_an_agents_own_cancel_is_not_taken_for_a_cut(server, model):
    server.script = [Reply("word " * 2000, word_s=0.02)]
    agent = agent_on(model)

    async for event in agent.stream_async("Count"):
        if "data" in event:
            agent.cancel()

    assert event["result"].stop_reason == "cancelled"
    await until(lambda: server.open_streams == 0)
