"""What every task of one process shares."""

from __future__ import annotations

import asyncio
import logging
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

import httpx2

from sennit.access.tokens import Signer
from sennit.errors import BrokenError, ModelError, NoTaskError, SennitError
from sennit.models.connection import checked_provider
from sennit.models.providers import check_allowed, chosen_provider, create_model
from sennit.registry import mcp_url, peer_urls
from sennit.service import AgentHandler, Service, prefix
from sennit.settings import Settings
from sennit.wire.peers import Peers

if TYPE_CHECKING:
    from strands.models import Model

    from sennit.tools.client import ToolServer

log = logging.getLogger(__name__)


class Surroundings:
    def __init__(self, service: Service, settings: Settings, http: httpx2.AsyncClient) -> None:
        self.service = service
        self.settings = settings
        self.signer = Signer(settings, service.name)
        self.peers = Peers(peer_urls(service, settings), http, self.signer)
        self.provider = chosen_provider(prefix(service.name))
        self._named_model = lru_cache(maxsize=16)(create_model)
        self._tool_servers: dict[str, ToolServer] = {}
        self._unchecked = isinstance(service.handler, AgentHandler)
        self._checking = asyncio.Lock()
        self._fault = ""
        self._missing = set(service.needs)
        for name in service.needs:
            if mcp_url(name):
                self.tool_server(name)

    @cached_property
    def model(self) -> Model:
        if self.provider is None:
            raise ModelError(
                f"{self.service.name} needs a model for this, and none is set. Set "
                "DEFAULT_PROVIDER to anthropic, openai, ollama or bedrock, and restart it."
            )
        return create_model(self.provider)

    async def check_agent(self) -> None:
        """Raises until `build` has once given an agent. It may fail for want of a server."""
        if not self._unchecked:
            return
        async with self._checking:
            try:
                if self._unchecked:
                    # In no request's context, so that it is built for no caller.
                    await asyncio.get_running_loop().run_in_executor(None, self._build_agent)
            except NoTaskError:
                log.debug("The agent can be built only within a task, and so is not checked")
            except Exception as error:
                if self._fault != (fault := repr(error)):
                    self._fault = fault
                    log.error("%s cannot build its agent", self.service.name, exc_info=error)
                # /ready is open to anyone, so only the log has the error's words.
                raise BrokenError(
                    f"{self.service.name} cannot build its agent ({type(error).__name__}; its log "
                    "has more). Its tasks are kept until that is mended."
                ) from None
            self._unchecked = False

    def _build_agent(self) -> None:
        from sennit.agents.family import check_approve

        handler = self.service.handler
        assert isinstance(handler, AgentHandler)
        try:
            model = self.model
        except SennitError:
            # Without a model, each new task tells its caller how to set one.
            return
        check_approve(handler.build(model), handler.approve)

    def model_for(self, provider: str, model_id: str | None) -> Model:
        provider = checked_provider(provider, "The provider")
        one_user = self.settings.auth == "local"
        check_allowed(prefix(self.service.name), provider, model_id, one_user=one_user)
        return self._named_model(provider, model_id)

    def tool_server(self, name: str) -> ToolServer:
        if name not in self._tool_servers:
            # The MCP SDK is slow to import, and most agents never need it.
            from sennit.tools.client import ToolServer

            self._tool_servers[name] = ToolServer(name, self.settings, self.signer)
        return self._tool_servers[name]

    @property
    def tool_servers(self) -> dict[str, ToolServer]:
        """Those that this service needs, and any other that it has used."""
        return dict(self._tool_servers)

    async def missing(self) -> list[str]:
        """The services that this one needs and has never yet heard from."""
        for name in list(self._missing):
            server = self._tool_servers.get(name)
            if await (server.answers() if server else self.peers.find(name)):
                self._missing.discard(name)
        return sorted(self._missing)
