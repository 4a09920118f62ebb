"""The part of a server that makes it an agent: its store, its tasks and its routes."""

import asyncio
import logging
import time
from collections.abc import Coroutine
from importlib import import_module
from typing import Any

import httpx2
from fastapi import FastAPI

from sennit.access.verifier import Verifier
from sennit.console.routes import console_routes
from sennit.errors import SennitError, UnavailableError
from sennit.server.api import task_routes
from sennit.server.files import file_routes
from sennit.server.gateway import gateway_routes
from sennit.server.overview import overview_routes
from sennit.service import GATEWAY, Service
from sennit.settings import Settings
from sennit.store.database import Database
from sennit.store.tasks import TaskStore
from sennit.tasks.desk import Desk
from sennit.tasks.surroundings import Surroundings
from sennit.wire.contacts import read_contacts
from sennit.wire.routes import a2a_routes

log = logging.getLogger(__name__)


class AgentPart:
    def __init__(
        self,
        app: FastAPI,
        service: Service,
        settings: Settings,
        http: httpx2.AsyncClient,
        verifier: Verifier,
    ) -> None:
        self._around = Surroundings(service, settings, http)
        if settings.peers_file:
            self._around.peers.add(read_contacts(settings.peers_file))
        self._database = Database(settings, service.name)
        self._database.migrate()
        store = TaskStore(self._database)
        self._desk = Desk(store, self._around, verifier)
        app.router.routes += a2a_routes(self._desk, store)
        app.include_router(task_routes(self._desk))
        app.include_router(file_routes(store))
        app.include_router(overview_routes(self._around))
        if service.name == GATEWAY:
            app.include_router(gateway_routes(self._desk))
            app.include_router(console_routes())
        elif self._around.provider:
            self._load_model()

    def start(self) -> list[Coroutine[Any, Any, None]]:
        """The chores that must run from now on. One of them takes up unfinished tasks."""
        return [self._around.peers.watch(), *self._desk.upkeep.chores()]

    async def check_ready(self) -> None:
        await self._database.check_writable()
        if missing := await self._around.missing():
            raise UnavailableError(f"{self._around.service.name} waits for {', '.join(missing)}.")
        await self._around.check_agent()

    async def drain(self) -> None:
        self._desk.runner.draining = True
        until = time.monotonic() + self._around.settings.drain_s
        while self._desk.at_work or self._desk.runner.seeing_out:
            if time.monotonic() >= until:
                log.info("%d tasks will resume after a restart", self._desk.at_work)
                if ended := self._desk.runner.seeing_out:
                    log.warning("Calls of these ended tasks are cut off: %s", ", ".join(ended))
                return
            await asyncio.sleep(0.05)

    def _load_model(self) -> None:
        """Importing takes seconds, which must not stall the first question and all beside it."""
        import_module("sennit.agents.run")
        try:
            _ = self._around.model
        except SennitError as error:
            log.warning("%s", error)
