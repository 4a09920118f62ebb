"""A throwaway mesh of real processes for a test."""

from collections.abc import Mapping
from pathlib import Path

import httpx2

from sennit.launch.processes import Processes
from sennit.registry import front_door
from sennit.service import Service
from sennit.testing.client import MeshClient
from sennit.testing.model_server import ModelServer
from sennit.values.errors import InputError


class Mesh(Processes, MeshClient):
    """Runs installed services and service files, with those that they need, inside `with`."""

    def __init__(
        self,
        *services: str | Path,
        model: ModelServer | None = None,
        env: Mapping[str, str] | None = None,
    ) -> None:
        in_memory = any(isinstance(service, Service) for service in services)
        if in_memory or (model and not hasattr(model, "env")):
            raise InputError(
                "A Mesh runs processes, so it takes files or names, and a ModelServer. For a "
                "Service or a model object, use a Harness."
            )
        MeshClient.__init__(self, model.env() if model else {}, env or {})
        targets = [str(service) for service in services]
        Processes.__init__(self, targets, self.env, self.folder, cwd=self.folder)
        self.http = httpx2.Client(base_url=self.url(), timeout=120, trust_env=False)

    def start(self, *names: str, wait: bool = True) -> None:
        super().start(*names, wait=wait)
        if wait and (gateway := self.processes.get(front_door())) and gateway.poll() is None:
            self.wait_until_ready(front_door())
            self._read_cards()

    def close(self) -> None:
        self.kill()
        MeshClient.close(self)
