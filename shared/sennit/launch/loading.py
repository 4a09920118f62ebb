"""Builds a service's app quickly. Nearly all of a start goes into importing libraries."""

import gc
import sys
from importlib import import_module
from typing import TYPE_CHECKING, Any

from pydantic import BaseModel

from sennit.registry import mcp_url
from sennit.service import Service
from sennit.values.settings import Settings

if TYPE_CHECKING:
    from sennit.app import ServiceApp

# Without these, the A2A SDK leaves out its SQL stores (0.1 s and 10 MB a process), and httpx its
# command line (0.04 s and 4 MB). Neither has a setting for that.
_UNUSED = ("sqlalchemy.ext.asyncio", "httpx._main")


def load(service: Service, settings: Settings) -> "ServiceApp":
    # Modules never become garbage. Not scanning them takes a sixth off a start.
    gc.disable()
    _import_sdks(service)
    from sennit.app import ServiceApp

    app = ServiceApp(service, settings)
    gc.freeze()
    # A request makes thousands of objects, and nearly all are freed without a collection.
    gc.set_threshold(20_000)
    gc.enable()
    return app


def _import_sdks(service: Service) -> None:
    # They define hundreds of models and a service uses few. Building each at its first use saves
    # 0.1 s a process. The service's own code is imported later, so its models are not affected.
    BaseModel.model_config["defer_build"] = True
    hidden: dict[str, Any] = {name: None for name in _UNUSED if name not in sys.modules}
    sys.modules.update(hidden)
    try:
        import_module("fastapi")
        if service.handler is not None:
            import_module("sennit.a2a_server.routes")
        if service.mcp is not None or any(map(mcp_url, service.needs)):
            import_module("mcp")
    finally:
        del BaseModel.model_config["defer_build"]
        for name in hidden:
            del sys.modules[name]
