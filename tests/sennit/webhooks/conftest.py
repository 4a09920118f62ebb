"""A small service, a receiver that it may post to, and the official client."""

import uuid
from contextlib import ExitStack

import httpx2
import pytest
from a2a.client import A2ACardResolver, ClientConfig, ClientFactory
from a2a.types import a2a_pb2 as pb

from sennit import SennitError, Service
from sennit.testing import Harness

from ..engine.conftest import database  # noqa: F401
from .receiver import Receiver


async def handle(task):
    order, _, rest = task.text.partition(" ")
    match order:
        case "choose":
            return await task.ask("Which colour?")
        case "pay":
            await task.say("For the owner's eyes")
            for each in rest.split(" and "):
                await task.approval(f"Pay {each}?", tool="pay", arguments={"amount": each})
            return "Paid"
        case "hire":
            return (await task.approval(f"Hire {rest}?", role="hr")).text
        case "fail":
            raise SennitError("The till is stuck.")
    return rest


TILL = Service("till", description="Pays and hires", handler=handle)


class Owner:
    """The official client, speaking one version."""

    def __init__(self, http, card, version):
        [interface] = [i for i in card.supported_interfaces if i.protocol_version == version]
        card.ClearField("supported_interfaces")
        card.supported_interfaces.append(interface)
        self.card = card
        self.streaming, self.sdk = (
            ClientFactory(ClientConfig(httpx_client=http, streaming=streams)).create(card)
            for streams in (True, False)
        )

    async def send(self, text, config=None, *, stream=False, **fields):
        message = {"message_id": uuid.uuid4().hex, "role": pb.ROLE_USER, "parts": [{"text": text}]}
        request = pb.SendMessageRequest(
            message=message | fields, configuration={"task_push_notification_config": config}
        )
        client = self.streaming if stream else self.sdk
        first, *_ = [each async for each in client.send_message(request)]
        return first.task

    async def create(self, task_id, **config):
        request = pb.TaskPushNotificationConfig(task_id=task_id, **config)
        return await self.sdk.create_task_push_notification_config(request)

    async def get(self, task_id, config_id):
        request = pb.GetTaskPushNotificationConfigRequest(task_id=task_id, id=config_id)
        return await self.sdk.get_task_push_notification_config(request)

    async def page(self, task_id, **paging):
        request = pb.ListTaskPushNotificationConfigsRequest(task_id=task_id, **paging)
        return await self.sdk.list_task_push_notification_configs(request)

    async def configs(self, task_id):
        return list((await self.page(task_id)).configs)

    async def delete(self, task_id, config_id):
        request = pb.DeleteTaskPushNotificationConfigRequest(task_id=task_id, id=config_id)
        await self.sdk.delete_task_push_notification_config(request)


@pytest.fixture
def receiver():
    with Receiver() as listening:
        yield listening


@pytest.fixture
def start(receiver):
    """Starts the till on SQLite, after any other services."""
    with ExitStack() as started:
        yield lambda *first, **env: started.enter_context(
            Harness(*first, TILL, env={"SENNIT_WEBHOOK_ORIGINS": receiver.origin, **env})
        )


@pytest.fixture
def mesh(start, database):  # noqa: F811
    return start(**database())


@pytest.fixture
async def connect():
    clients = []

    async def to(mesh, version="1.0", token=None):
        http = httpx2.AsyncClient(timeout=60, headers=mesh.headers(token), trust_env=False)
        clients.append(http)
        return Owner(http, await A2ACardResolver(http, mesh.url()).get_agent_card(), version)

    yield to
    for http in clients:
        await http.aclose()


@pytest.fixture(params=["1.0", "0.3"])
def version(request):
    return request.param
