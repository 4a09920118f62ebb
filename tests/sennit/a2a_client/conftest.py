"""Other people's agents, on the a2a-sdk's own server, and a gateway in token mode before them."""

import asyncio
import socket
import threading
from contextlib import contextmanager

import httpx2
import pytest
import uvicorn
from a2a.helpers import new_task_from_user_message
from a2a.server.agent_execution import AgentExecutor
from a2a.server.request_handlers import DefaultRequestHandler
from a2a.server.routes import create_agent_card_routes, create_jsonrpc_routes, create_rest_routes
from a2a.server.tasks import InMemoryTaskStore, TaskUpdater
from a2a.types import a2a_pb2 as pb
from starlette.applications import Starlette
from starlette.datastructures import Headers
from starlette.responses import Response
from starlette.routing import Mount, Route

from sennit.a2a_codec import CARD_PATH, EXTENSION
from sennit.testing import Harness
from sennit.values.results import Event

KEY = "key-of-the-locked-agent"


class Echo(AgentExecutor):
    """Repeats its question, after doing what the words in capitals say."""

    def __init__(self):
        self.heard, self.canceled, self.released = [], [], set()

    async def execute(self, context, queue):
        said = context.get_user_input()
        self.heard.append((said, context.context_id))
        if said == "MESSAGE":
            parts = [pb.Part(text="No task needed")]
            return await queue.enqueue_event(
                pb.Message(message_id="m", role=pb.ROLE_AGENT, parts=parts)
            )
        if not context.current_task:
            await queue.enqueue_event(new_task_from_user_message(context.message))
        task = TaskUpdater(queue, context.task_id, context.context_id)

        def message(text):
            return task.new_agent_message([pb.Part(text=text)])

        await task.start_work(message("Looking it up"))
        endings = {
            "ASK": task.requires_input,
            "FAIL": task.failed,
            "REJECT": task.reject,
            "LOGIN": task.requires_auth,
            "BRIEF": task.complete,
        }
        if said in endings:
            return await endings[said](message(f"Because of {said}"))
        if said == "HANDOVER":
            parts = [pb.Part(text="Here"), pb.Part(raw=b"1,2", filename="a.csv")]
            return await task.complete(task.new_agent_message(parts))
        if said == "FILES":
            chunk = {"filename": "../../map.png", "media_type": "image/png"}
            await task.add_artifact([pb.Part(raw=b"first ", **chunk)], "map")
            await task.add_artifact([pb.Part(raw=b"second", **chunk)], "map", append=True)
            await task.add_artifact([pb.Part(raw=b"2", filename="map.png", media_type="a\nb")], "b")
            await task.add_artifact([pb.Part(url="http://127.0.0.1:0/big", filename="big")], "c")
            return await task.complete()
        await task.add_artifact([pb.Part(text="Heard ")], "answer")
        while said.startswith("HOLD") and said not in self.released:
            await asyncio.sleep(0.02)
        await task.add_artifact([pb.Part(text=said)], "answer", append=True)
        return await task.complete()

    async def cancel(self, context, queue):
        self.canceled.append(context.task_id)
        await TaskUpdater(queue, context.task_id, context.context_id).cancel()


class Site:
    """One origin on loopback. It keeps each request's path and headers."""

    def __init__(self, listener):
        self.url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        self.app = Starlette()
        self.agents, self.requests, self.keys = {}, [], {}

    async def __call__(self, scope, receive, send):
        name, headers = scope["path"].split("/")[1], Headers(scope=scope)
        self.requests.append((name, scope["method"], headers))

        async def send_with_a_cookie(event):
            if event["type"] == "http.response.start":
                event["headers"] = [*event["headers"], (b"set-cookie", b"session=1; Path=/")]
            await send(event)

        header, key = self.keys.get(name, ("none", None))
        if scope["method"] == "POST" and headers.get(header) != key:
            return await Response(status_code=401)(scope, receive, send)
        return await self.app(scope, receive, send_with_a_cookie)

    def calls_to(self, name):
        return [headers for to, method, headers in self.requests if (to, method) == (name, "POST")]

    def agent(
        self,
        name,
        *,
        tags=(),
        at=None,
        binding="JSONRPC",
        version="1.0",
        serves=True,
        **capabilities,
    ):
        """`at` is the address on its card."""
        interface = {"protocol_binding": binding, "protocol_version": version}
        card = pb.AgentCard(
            name=name,
            description="Repeats what it hears",
            supported_interfaces=[{"url": at or f"{self.url}/{name}/", **interface}],
            capabilities=capabilities,
            skills=[{"id": "echo", "name": "Echo", "tags": tags}],
        )
        self.agents[name] = Echo()
        handler = DefaultRequestHandler(self.agents[name], InMemoryTaskStore(), card)
        routes = create_agent_card_routes(card)
        if serves and binding == "JSONRPC":
            routes += create_jsonrpc_routes(handler, "/")
        elif serves:
            routes += create_rest_routes(handler, enable_v0_3_compat=version == "0.3")
        self.app.routes.insert(0, Mount(f"/{name}", routes=routes))
        return f"{self.url}/{name}"

    def card(self, name, respond):
        async def endpoint(request):
            return await respond() if asyncio.iscoroutinefunction(respond) else respond

        self.app.routes.insert(0, Route(f"/{name}{CARD_PATH}", endpoint))
        return f"{self.url}/{name}"

    def silent(self, name):
        """An address whose card never comes."""

        async def never():
            await asyncio.Future()

        return self.card(name, never)

    def answer(self, name, response):
        self.app.routes.insert(0, Route(f"/{name}/", lambda _: response, methods=["POST"]))


@contextmanager
def serving():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        # Or each response waits 40 ms between its headers and its body.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        site = Site(listener)
        options = {"lifespan": "off", "log_config": None, "timeout_graceful_shutdown": 0.1}
        server = uvicorn.Server(uvicorn.Config(site, ws="none", **options))
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        yield site
        server.should_exit = True
        thread.join()


@pytest.fixture(scope="package")
def site():
    with serving() as site:
        yield site


@pytest.fixture(scope="package")
def other_site():
    with serving() as site:
        yield site


@pytest.fixture(scope="module")
def gateway(site, other_site, tmp_path_factory):
    site.keys = {
        "locked": ("authorization", f"Bearer {KEY}"),
        "keyed": ("x-api-key", KEY),
        "rest-shut": ("authorization", "Bearer unknown"),
        "shut": ("authorization", "Bearer unknown"),
    }
    by_url = [
        site.card("broken", Response("<html>")),
        site.card("huge", Response(" " * 1_000_000)),
        site.agent("polled", tags=["tides"]),
        site.agent("streamed", tags=["comets"], streaming=True),
        site.agent("rest", binding="HTTP+JSON"),
        site.agent("rest-streamed", binding="HTTP+JSON", streaming=True),
        site.agent("rest-old", binding="HTTP+JSON", version="0.3", streaming=True),
        site.agent("rest-shut", binding="HTTP+JSON"),
        site.agent("shut"),
        site.agent("claimant", extensions=[{"uri": EXTENSION}], streaming=True),
        member := site.agent("member", extensions=[{"uri": EXTENSION}], streaming=True),
        site.agent("lost", at=other_site.agent("lost") + "/"),
        site.agent("pointer", at=other_site.agent("pointer") + "/", serves=False),
    ]
    file = tmp_path_factory.mktemp("peers") / "peers.toml"
    file.write_text(f"""
        [[peer]]
        url = "{site.agent("locked")}"
        token = "{KEY}"

        [[peer]]
        url = "{site.agent("keyed")}"
        name = "Renamed"
        header = "X-API-Key"
        token_env = "FOR_KEYED"

        [[peer]]
        url = "{site.agent("moved", at=other_site.agent("moved") + "/", serves=False)}"
        follow = ["{other_site.url}"]
    """)
    env = {"SENNIT_PEERS": ",".join(by_url), "SENNIT_PEERS_FILE": str(file), "FOR_KEYED": KEY}
    with Harness(
        "hr-gateway", env=env | {"SENNIT_AUTH": "token", "SENNIT_MESH_PEERS": member}
    ) as mesh:
        yield mesh


@pytest.fixture
def token(gateway):
    return gateway.token("ada")


@pytest.fixture(scope="session")
def events():
    """A task's events, until it ends or waits."""

    def read(mesh, task_id, token=None):
        path = f"/tasks/{task_id}/events"
        with mesh.http.stream("GET", path, headers=mesh.headers(token)) as response:
            sent = httpx2.EventSource(response)
            return [Event.model_validate_json(each.data) for each in sent if each.data]

    return read
