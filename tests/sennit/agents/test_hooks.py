"""Hooks and guardrails do what they do in stock Strands, and nothing gets past them."""

import pytest
from strands import Agent
from strands.hooks import (
    AfterInvocationEvent,
    AfterModelCallEvent,
    AfterToolCallEvent,
    BeforeInvocationEvent,
    BeforeToolCallEvent,
    MessageAddedEvent,
)
from strands.interventions import InterventionHandler, Transform
from strands.middleware import InvokeModelStage
from strands.models import ModelRouter

from sennit import Service, once
from sennit.testing import Reply, ScriptedModel

from .plans import charge, plan

SECRET = "The code is 4711."


def redact(message):
    if message["role"] == "assistant":
        message["content"] = [{"text": "Withheld."}]


def after_the_model(event: AfterModelCallEvent):
    redact(event.stop_response.message)


def as_it_is_added(event: MessageAddedEvent):
    redact(event.message)


def at_the_end(event: AfterInvocationEvent):
    redact(event.result.message)


def tries_again(event: AfterModelCallEvent):
    event.retry = "4711" in str(event.stop_response.message["content"])


def refuses(event: BeforeInvocationEvent):
    event.cancel = "Withheld."


class Redactor(InterventionHandler):
    name = "redactor"

    def after_model_call(self, event, **_):
        return Transform(apply=after_the_model)


class Guardrail(ScriptedModel):
    """Sends what Bedrock does when its guardrail has blocked a reply that it had begun."""

    async def stream(self, *args, **kwargs):
        async for event in super().stream(*args, **kwargs):
            if "metadata" in event:
                yield {"redactContent": {"redactUserContentMessage": "(question withheld)"}}
                yield {"redactContent": {"redactAssistantContentMessage": "Withheld."}}
            yield event


class Careful(Agent):
    def __call__(self, prompt):
        result = super().__call__(prompt.strip())
        redact(result.message)
        return result


def hooked(hook):
    return lambda model: Agent(model=model, hooks=[hook])


def with_middleware(model):
    agent = Agent(model=model)
    agent.add_middleware(InvokeModelStage.Output, lambda r: redact(r.result.message) or r)
    return agent


def with_a_guardrail(model):
    guarded = Guardrail(model.script)
    guarded.update_config(guardrail_id="one")
    return Agent(model=guarded)


HOOKS = [after_the_model, as_it_is_added, at_the_end, tries_again, refuses]
GUARDS = {
    **{hook.__name__: hooked(hook) for hook in HOOKS},
    "once": hooked(once(after_the_model)),
    "intervention": lambda model: Agent(model=model, interventions=[Redactor()]),
    "subclass": lambda model: Careful(model=model),
    "middleware": with_middleware,
    "guardrail": with_a_guardrail,
}


@pytest.mark.parametrize("build", GUARDS.values(), ids=GUARDS)
def test_text_that_a_guard_withholds_is_in_no_event(serve, events, build):
    shop = serve(build, model=ScriptedModel([Reply(SECRET, word_s=0.02), "Withheld."]))
    shop.crash_at("before-end")

    result = shop.ask("What is the code?")

    assert result.text == "Withheld."
    assert "code is" not in "".join(event.text for event in events(shop, result.task_id))


def test_a_guard_that_an_upgrade_adds_covers_a_stored_reply(serve):
    def asking(*hooks):
        async def handle(task):
            await task.run(Agent(model=task.model, hooks=[*hooks]))
            await task.ask("More?")

        return Service("shop", description="Sells", handler=handle)

    shop = serve(lambda model: Agent(model=model), model=ScriptedModel([SECRET]))
    shop.upgrade(asking())
    waiting = shop.ask("Well?")
    shop.upgrade(asking(after_the_model))

    assert shop.reply(waiting.task_id, "No").text == "Withheld."


def test_a_question_that_a_guardrail_redacted_is_not_sent_again(serve):
    model = Guardrail(lambda _: SECRET)
    shop = serve(lambda: Agent(model=model))
    shop.crash_at("after-step", "model")

    assert shop.ask("Something rude", context_id="one").text == "Withheld."
    shop.ask("Sorry", context_id="one")

    said = [message.text for message in model.requests[-1].messages]
    assert said == ["(question withheld)", "Withheld.", "Sorry"]


def test_with_only_hooks_on_tools_the_answer_still_streams(serve, events):
    def watch(event: AfterToolCallEvent):
        pass

    shop = serve(hooked(watch), model=ScriptedModel([Reply(SECRET, word_s=0.05)]))

    assert sum(event.type == "text" for event in events(shop, shop.ask("Well?").task_id)) > 1


def till(ledger, *hooks, turn=None):
    prompt = plan("till", turn or charge("tea") + charge("cake"))
    return lambda model: Agent(model, tools=[ledger.charge], system_prompt=prompt, hooks=[*hooks])


def test_a_hook_marked_once_fires_as_often_as_on_stock_strands(serve, ledger):
    class Audit:
        def __init__(self):
            self.seen = []

        def register_hooks(self, registry):
            kinds = [BeforeToolCallEvent, AfterToolCallEvent, MessageAddedEvent]
            registry.add_callback(kinds, self.note)
            registry.add_callback(AfterInvocationEvent, self.note_later)

        @once
        def note(self, event):
            self.seen.append(
                (type(event).__name__, str(getattr(event, "tool_use", {}).get("input")))
            )

        @once
        async def note_later(self, event):
            self.seen.append(("ended", event.result.stop_reason))

    stock, audit = Audit(), Audit()
    till(ledger, stock)(ledger.new_model())("Go")
    shop = serve(till(ledger, audit), approve=["charge"])
    shop.crash_at("after-step", "charge")
    result = shop.ask("Go")
    while result.request:
        shop.reply(result.task_id, "approve", token=shop.token("boss", "approver"))
        result = shop.wait(result.task_id)

    assert sorted(audit.seen) == sorted(stock.seen) and len(stock.seen) == 9


def test_what_a_hook_marked_once_decided_holds_on_a_replay(serve, ledger):
    verdicts = iter(["Not today", False])

    @once
    def gate(event: BeforeToolCallEvent):
        event.cancel_tool = next(verdicts)

    shop = serve(till(ledger, gate, turn=charge("tea")), model=(model := ledger.new_model()))
    shop.crash_at("after-step", "gate")

    assert shop.ask("Go").state == "completed"
    assert model.requests[-1].tool_results == ["Not today"] and not ledger.effects()


def test_a_hook_marked_once_can_interrupt(serve, ledger):
    @once
    def gate(event: BeforeToolCallEvent):
        event.cancel_tool = event.interrupt("gate", reason="Sure?") != "yes"

    shop = serve(till(ledger, gate, turn=charge("tea")))
    waiting = shop.ask("Go")

    assert waiting.request.text == "Sure?" and not ledger.effects()
    assert shop.reply(waiting.task_id, "yes").state == "completed"
    assert ledger.charges().total() == 1


def test_a_router_gets_to_try_its_next_model(serve):
    busy, spare = ScriptedModel(lambda _: Reply(status=503)), ScriptedModel(["From the spare."])
    shop = serve(lambda: Agent(model=ModelRouter([busy, spare])))
    task_id = shop.submit("Well?")
    for _ in range(4):
        shop.advance(5)

    assert shop.wait(task_id, timeout_s=10).text == "From the spare."
