"""The routes that installed agents declare for the front door, and the way in for MCP."""

import asyncio
import uuid
from collections.abc import Callable, Iterable
from importlib import import_module
from typing import Any

from fastapi import APIRouter, FastAPI, Response
from fastapi.routing import iter_route_contexts
from pydantic import ConfigDict, Field, create_model
from starlette.routing import Route as AsgiRoute
from starlette.types import Receive, Scope, Send

from sennit.a2a_client.peers import Peers
from sennit.engine.task_service import TaskService
from sennit.http.errors import problem
from sennit.http.tasks import ContextId, Key, Text, bounded, until_a_specialist_accepts
from sennit.registry import resolve
from sennit.service import Route, Service
from sennit.values.caller import current_caller
from sennit.values.errors import ConflictError, InputError, SennitError, UnavailableError
from sennit.values.messages import Content, Envelope
from sennit.values.results import Result
from sennit.values.settings import Settings


def add_declared_routes(
    api: FastAPI, agents: Iterable[Service], tasks: TaskService, peers: Peers
) -> None:
    taken = {route.path for route in iter_route_contexts(api.routes)}
    for agent in agents:
        for route in map(resolve, agent.routes):
            assert isinstance(route, Route)
            if route.path in taken:
                raise InputError(
                    f"{agent.name} declares the route {route.path}, which the gateway already "
                    "has. Give it another path."
                )
            taken.add(route.path)
            api.include_router(_router(agent.name, route, tasks, peers))


def _router(agent: str, route: Route, tasks: TaskService, peers: Peers) -> APIRouter:
    fields: dict[str, Any] = {
        route.field: (Text, Field(examples=[route.example])),
        "context_id": (ContextId | None, None),
    }
    shape = create_model(route.field.title(), __config__=ConfigDict(extra="forbid"), **fields)
    router, name = APIRouter(), route.path.strip("/")

    @router.post(
        route.path, name=name, description=route.description, response_model=route.response
    )
    async def ask(body: shape, idempotency_key: Key = None) -> Response:
        given = vars(body)
        content = Content(bounded(given[route.field]))
        if await peers.find(agent) is None:
            raise UnavailableError(
                f"{route.path} needs {agent}, which does not answer. Start it with `sennit up`, or "
                "add its address to SENNIT_PEERS."
            )
        message_id = idempotency_key or uuid.uuid4().hex
        envelope = Envelope(message_id=message_id, context_id=given["context_id"], agent=agent)
        record = await tasks.submit(current_caller(), content, envelope)
        await until_a_specialist_accepts(tasks, record)
        result = (await tasks.settled(record)).result()
        try:
            response = Response(_body(route, result), media_type="application/json")
        except SennitError as error:
            response = problem(error)
        response.headers.update({"X-Task-Id": result.task_id, "X-Context-Id": result.context_id})
        response.headers["X-Task-State"] = result.state
        return response

    return router


def _body(route: Route, result: Result) -> str:
    if result.error:
        raise result.error.error()
    if result.state not in ("completed", "input-required"):
        raise ConflictError(f"The task was {result.state}.")
    return route.answer(result).model_dump_json()


def mcp_front_door_routes(
    service: Service,
    settings: Settings,
    tasks: TaskService,
    peers: Peers,
    is_stopping: Callable[[], bool],
) -> list[AsgiRoute]:
    # A class, since Starlette would take a function for one that gets a request.
    class Endpoint:
        async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
            # The MCP SDK is slow to import, so a gateway that no assistant uses never loads it.
            await asyncio.to_thread(import_module, "sennit.gateway.mcp_front_door")
            from sennit.gateway.mcp_front_door import McpFrontDoor

            front_door = McpFrontDoor(tasks, peers, current_caller(), is_stopping)
            await front_door.serve(service, settings.max_body_bytes, scope, receive, send)

    # A stateless server has nothing to push, so the spec's answer to GET is 405.
    return [AsgiRoute(path, Endpoint(), methods=["POST"]) for path in ("/mcp", "/mcp/")]
