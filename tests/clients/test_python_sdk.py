"""a2a-sdk 1.x, in both protocol versions, against the gateway and against a specialist."""

import uuid
from pathlib import Path

import httpx2
import pytest
from a2a.client import A2ACardResolver, ClientConfig, ClientFactory
from a2a.types import a2a_pb2 as pb
from a2a.utils.errors import TaskNotCancelableError, TaskNotFoundError

from sennit.testing import Harness

PARROT = Path(__file__).parents[1] / "sennit" / "http" / "services" / "mimic.py"
BOTH = [(name, version) for name in ("hr-gateway", "parrot") for version in ("1.0", "0.3")]
METHODS = {"1.0": b'"SendMessage"', "0.3": b'"message/send"'}


class Caller:
    def __init__(self, http, card, version):
        self.version = version
        self.sent = []
        self.streaming, self.blocking = (
            ClientFactory(ClientConfig(httpx_client=http, streaming=streams)).create(card)
            for streams in (True, False)
        )
        http.event_hooks["request"].append(self._note)

    async def _note(self, request):
        self.sent.append(request.content)

    async def send(self, text, *, wait=True, **fields):
        request = message(text, **fields)
        request.configuration.return_immediately = not wait
        [response] = [each async for each in self.blocking.send_message(request)]
        return response.task


def message(text, **fields):
    fields = {"message_id": uuid.uuid4().hex, "metadata": {"sennit": '{"agent":"parrot"}'}} | fields
    return pb.SendMessageRequest(message={"role": pb.ROLE_USER, "parts": [{"text": text}]} | fields)


def text_in(response):
    artifacts = [*response.task.artifacts, response.artifact_update.artifact]
    return "".join(part.text for artifact in artifacts for part in artifact.parts)


async def read_through_the_gate(stream, gate):
    """The gate opens only after the first text, so a stream that buffers never ends."""
    text = ""
    async for response in stream:
        text += text_in(response)
        if text:
            gate.touch()
    return text, response.status_update.status.state


@pytest.fixture(scope="module")
def running():
    with Harness("hr-gateway", PARROT) as mesh:
        yield mesh


@pytest.fixture(params=BOTH, ids="-".join)
async def caller(request, running):
    name, version = request.param
    async with httpx2.AsyncClient(timeout=60) as http:
        card = await A2ACardResolver(http, running.url(name)).get_agent_card()
        assert card.name == name
        [interface] = [i for i in card.supported_interfaces if i.protocol_version == version]
        card.ClearField("supported_interfaces")
        card.supported_interfaces.append(interface)
        yield Caller(http, card, version)


async def test_send_gives_text_and_data_and_get_gives_the_same(caller):
    task = await caller.send("repeat after me")
    answer, data = task.artifacts

    assert METHODS[caller.version] in caller.sent[0]
    assert (task.status.state, answer.parts[0].text) == (pb.TASK_STATE_COMPLETED, "after me")
    assert dict(data.parts[0].data.struct_value) == {"words": 2}
    assert await caller.blocking.get_task(pb.GetTaskRequest(id=task.id)) == task


async def test_stream_gives_text_as_it_is_written(caller, tmp_path):
    stream = caller.streaming.send_message(message(f"hold {tmp_path / 'gate'}"))
    read = await read_through_the_gate(stream, tmp_path / "gate")
    assert read == ("first second", pb.TASK_STATE_COMPLETED)


async def test_subscribe_gives_each_word_of_a_running_task_once(caller, tmp_path):
    task = await caller.send(f"hold {tmp_path / 'gate'}", wait=False)
    stream = caller.streaming.subscribe(pb.SubscribeToTaskRequest(id=task.id))
    read = await read_through_the_gate(stream, tmp_path / "gate")
    assert read == ("first second", pb.TASK_STATE_COMPLETED)


async def test_cancel_stops_a_running_task(caller, tmp_path):
    task = await caller.send(f"hold {tmp_path / 'never'}", wait=False)
    canceled = await caller.blocking.cancel_task(pb.CancelTaskRequest(id=task.id))
    assert (task.status.state, canceled.status.state) == (
        pb.TASK_STATE_WORKING,
        pb.TASK_STATE_CANCELED,
    )


async def test_a_message_with_the_tasks_id_answers_its_question(caller):
    asked = await caller.send("choose")
    done = await caller.send("blue", task_id=asked.id, context_id=asked.context_id)

    assert asked.status.state == pb.TASK_STATE_INPUT_REQUIRED
    assert asked.status.message.parts[0].text == "Which colour?"
    assert (done.id, done.artifacts[0].parts[0].text) == (asked.id, "You chose blue.")


async def test_failures_are_the_protocols_own(caller):
    failed = await caller.send("fail")

    assert failed.status.state == pb.TASK_STATE_FAILED
    assert failed.status.message.parts[0].text == "The perch broke."
    with pytest.raises(TaskNotCancelableError):
        await caller.blocking.cancel_task(pb.CancelTaskRequest(id=failed.id))
    with pytest.raises(TaskNotFoundError):
        await caller.blocking.get_task(pb.GetTaskRequest(id="unknown"))


# JSON-RPC has no way to list in 0.3.
@pytest.mark.parametrize("caller", BOTH[::2], ids="-".join, indirect=True)
async def test_list_pages_through_a_context_newest_first(caller):
    context = uuid.uuid4().hex
    sent = [(await caller.send(f"repeat {n}", context_id=context)).id for n in range(3)]
    request = pb.ListTasksRequest(context_id=context, page_size=2)

    first = await caller.blocking.list_tasks(request)
    request.page_token = first.next_page_token
    second = await caller.blocking.list_tasks(request)

    assert [task.id for task in (*first.tasks, *second.tasks)] == sent[::-1]
    assert (first.total_size, len(first.tasks), second.next_page_token) == (3, 2, "")
