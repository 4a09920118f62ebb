"""A stream may end well and still hold no whole answer."""

import pytest
from strands import Agent

from sennit import Service
from sennit.testing import Harness, ScriptedModel


class Stopped(ScriptedModel):
    """Its first answer stops for the given reason."""

    def __init__(self, reason):
        super().__init__(["Half an", "A whole answer."])
        self._reasons = [reason, "end_turn"]

    async def stream(self, *args, **kwargs):
        async for event in super().stream(*args, **kwargs):
            ends = "messageStop" in event
            yield {"messageStop": {"stopReason": self._reasons.pop(0)}} if ends else event


async def handle(task):
    model = Stopped(task.text) if " " not in task.text else ScriptedModel([task.text])
    await task.run(Agent(model=model), "Well?")


service = Service("clerk", description="Stops as it is told", handler=handle)


@pytest.fixture(scope="module")
def clerk():
    with Harness(service) as mesh:
        yield mesh


@pytest.mark.parametrize(
    ("reason", "cause"),
    [
        ("refusal", "safety filter"),
        ("content_filtered", "safety filter"),
        ("model_context_window_exceeded", "window filled up"),
    ],
)
def test_a_stopped_answer_is_not_passed_off_as_whole(clerk, reason, cause):
    error = clerk.ask(reason).error
    assert error.code == "model" and cause in error.message


def test_a_malformed_answer_is_tried_again(clerk):
    task_id = clerk.submit("malformed_tool_use")
    clerk.advance(1)
    assert clerk.wait(task_id).text == "A whole answer."


def test_an_answer_is_not_printed_into_the_services_log(clerk, capfd):
    assert clerk.ask("Mary earns a lot.").text == "Mary earns a lot."
    assert "Mary" not in clerk.log("clerk") + "".join(capfd.readouterr())
