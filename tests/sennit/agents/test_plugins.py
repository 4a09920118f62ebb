"""Strands' own plugins and context managers act on a replay, and later, as they do in one run."""

import json
import re
import time
from copy import deepcopy

import anthropic
import httpx2
import pytest
from strands import Agent, tool
from strands.context_manager import ContextManager, Offload
from strands.hooks import AfterInvocationEvent
from strands.models.anthropic import AnthropicModel
from strands.vended_plugins.goal import GoalLoop
from strands.vended_plugins.steering import Interrupt, SteeringHandler

from sennit.testing import Reply, ScriptedModel, ToolCall

LONG = "a line\n" * 300 + "PIN 4711\n" + "a line\n" * 300


def calling(name, **arguments):
    return Reply(tools=[ToolCall(name, arguments)])


def in_turn(*replies):
    def script(request):
        reply = replies[len(request.tool_results)]
        return reply(request) if callable(reply) else reply

    return script


def recorder(name, done, gives="ok"):
    return tool(name=name, description=name)(lambda: done.append(name) or gives)


def approved(shop, question="Go"):
    result = shop.ask(question)
    while result.request:
        shop.reply(result.task_id, "approve", token=shop.token("boss", "approver"))
        result = shop.wait(result.task_id)
    return result


@pytest.mark.parametrize(("reply", "runs"), [("Yes", 1), ("no", 0), ("do not", 0)])
def test_steering_goes_on_only_after_a_yes(serve, reply, runs):
    class AskFirst(SteeringHandler):
        async def steer_before_tool(self, **_):
            return Interrupt(reason="Delete it?")

    done, model = [], ScriptedModel(in_turn(calling("delete"), "Done"))
    shop = serve(lambda: Agent(model, tools=[recorder("delete", done)], plugins=[AskFirst()]))

    waiting = shop.ask("Go")

    assert (waiting.text, waiting.request.choices) == ("Delete it?", ["yes", "no"])
    assert (shop.reply(waiting.task_id, reply).state, len(done)) == ("completed", runs)


def fixer(done, **options):
    second = in_turn(calling("fix"), calling("deploy"), "Deployed")
    model = ScriptedModel(lambda r: "I failed" if r.question == "Go" else second(r))
    return Agent(model, tools=[recorder("fix", done), recorder("deploy", done)], **options)


def test_a_goals_verdict_stands_once_the_world_has_changed(serve):
    done = []
    goal = GoalLoop(goal=lambda *_: "fix" in done, max_attempts=3)

    result = approved(serve(fixer(done, plugins=[goal]), approve=["deploy"]))

    assert (result.text, done) == ("Deployed", ["fix", "deploy"])


def test_a_goal_that_timed_out_makes_no_further_attempt_on_a_replay(serve):
    done, slow = [], tool(name="work", description="Works")(lambda: done.append(time.sleep(0.6)))
    goal = GoalLoop(goal=lambda *_: False, timeout=0.5)
    model = ScriptedModel(in_turn(calling("work"), "A draft"))
    shop = serve(Agent(model, tools=[slow], plugins=[goal]))
    shop.crash_at("before-end")

    assert (shop.ask("Go").text, len(done)) == ("A draft", 1)


def test_a_task_does_not_complete_when_a_hook_ends_it_short_of_an_approved_call(serve):
    def again(event: AfterInvocationEvent):
        if "fix" not in done:
            event.resume = "Try again"

    done = []
    result = approved(serve(lambda: fixer(done, hooks=[again]), approve=["deploy"]))

    assert "no longer makes the approved call to deploy" in result.error.message


def retrieve(request):
    reference = re.search(r"\[ref: (.+?)\]", " ".join(m.text for m in request.messages))[1]
    return calling("retrieve_context", reference=reference, pattern="PIN")


@pytest.mark.parametrize("target", ["tool_results", "user_text"])
def test_offloaded_text_is_found_after_a_crash_and_in_the_next_task(serve, target):
    def found(request):
        return str("PIN 4711" in request.tool_results[-1])

    def build():
        cut = Offload.truncate(target, {"preview_tokens": 20}).when(block_threshold=200)
        return Agent(
            ScriptedModel(lambda r: (later if r.question == "Again" else first)(r)),
            messages=[{"role": r, "content": [{"text": "Hi"}]} for r in ("user", "assistant")],
            tools=[recorder("report", [], LONG)],
            context_manager=ContextManager(strategies=[cut]),
        )

    first, later = in_turn(calling("report"), retrieve, found), in_turn(retrieve, found)
    shop = serve(build)
    shop.crash_at("before-step", "retrieve_context")

    assert shop.ask(LONG if target == "user_text" else "Go", context_id="one").text == "True"
    assert shop.ask("Again", context_id="one").text == "True"


def test_a_pin_outlasts_a_replay(serve):
    texts = zip(
        ["user", "assistant"] * 3, ["Hi", "Hi", "No nuts", "Fine", "Tea", "Yes"], strict=True
    )
    history = [{"role": role, "content": [{"text": text}]} for role, text in texts]
    pin, cut = calling("pin_context", select=[2, 3]), calling("truncate_context", keep_recent=4)
    model = ScriptedModel([pin, cut, "Done"])
    shop = serve(lambda: Agent(model, messages=deepcopy(history), context_manager="agentic"))
    shop.crash_at("after-step", "pin_context")

    shop.ask("Go")

    kept = [message.text for message in model.requests[-1].messages]
    assert "No nuts" in kept and "Tea" not in kept


def long_job(model, context_manager):
    tools = [recorder("report", [], "a line\n" * 200), recorder("pay", [])]
    return lambda: Agent(model, tools=tools, context_manager=context_manager)


def test_no_summary_is_made_again_after_an_approval(serve):
    def summaries(approve):
        def script(request):
            is_summary = "summar" in request.messages[-1].text.lower()
            return "A digest" if is_summary else next(replies)

        replies = iter([*[calling("report")] * 16, calling("pay"), "Done"])
        (model := ScriptedModel(script)).update_config(context_window_limit=6000)
        build = long_job(model, {"strategies": ["proactive_summarization"]})
        assert approved(serve(build, approve=approve)).text == "Done"
        return len(model.requests) - 18

    assert summaries(["pay"]) == summaries([]) > 1


def compaction(request):
    """Anthropic's stream for a summary that it makes itself."""
    assert json.loads(request.content)["compaction"] == {"type": "summarize"}
    usage = {"input_tokens": 10_000, "output_tokens": 1}
    message = {"id": "m", "type": "message", "role": "assistant", "model": "m", "content": []}
    block = {"type": "compaction", "content": "A digest", "signature": "s"}
    events = {
        "message_start": {"message": message | {"usage": usage}},
        "content_block_start": {"index": 0, "content_block": block},
        "content_block_stop": {"index": 0},
        "message_delta": {"delta": {"stop_reason": "compaction"}, "usage": usage},
        "message_stop": {},
    }
    lines = (f"event: {k}\ndata: {json.dumps({'type': k} | v)}\n\n" for k, v in events.items())
    return httpx2.Response(200, text="".join(lines), headers={"content-type": "text/event-stream"})


def test_anthropics_own_summaries_are_counted_and_made_once(serve):
    def run(approve):
        class Claude(AnthropicModel):
            def stream(self, messages, *_, **__):
                return scripted.stream([{"role": "user", "content": [{"text": str(messages)}]}])

            async def count_tokens(self, messages, *_, **__):
                return len(str(messages).split())

        asked, scripted = [], ScriptedModel([*[calling("report")] * 8, calling("pay"), "Done"])
        wire = httpx2.MockTransport(lambda request: asked.append(request) or compaction(request))
        http = httpx2.AsyncClient(transport=wire)
        client = anthropic.AsyncAnthropic(
            api_key="k", base_url="http://127.0.0.1", http_client=http
        )
        size = {"max_tokens": 100, "context_window_limit": 1500}
        model = Claude(client=client, model_id="claude-sonnet-5-5", **size)
        result = approved(serve(long_job(model, "auto"), approve=approve))
        return result.text, len(asked), result.usage.input_tokens // 10_000

    text, made, counted = run([])

    assert text == "Done" and made == counted > 0
    assert run(["pay"]) == (text, made, counted)


def test_a_model_that_keeps_the_conversation_goes_on_with_each_callers_own(serve):
    class Stateful(ScriptedModel):
        stateful = True

        def stream(self, messages, *args, model_state, **options):
            earlier.append(model_state.get("response_id"))
            model_state["response_id"] = messages[-1]["content"][0]["text"]
            return super().stream(messages, *args, **options)

    earlier, shop = [], serve(Agent(Stateful(lambda _: "Hello")))
    for question, context in ("Ann", "one"), ("Bob", "two"), ("Who?", "one"):
        shop.ask(question, context_id=context)

    assert earlier == [None, None, "Ann"]
