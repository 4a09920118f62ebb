"""Finds services: installed ones by entry point, and a user's own by file."""

import importlib.util
import os
import pkgutil
import sys
from collections.abc import Iterable
from difflib import get_close_matches
from functools import cache
from importlib.metadata import entry_points
from pathlib import Path
from traceback import extract_tb
from typing import TypeVar, cast
from urllib.parse import urlsplit

from sennit.service import Service
from sennit.values.errors import InputError
from sennit.values.names import mcp_variable
from sennit.values.settings import Settings, base_url

DEFAULT_PORT = 8000

T = TypeVar("T")


@cache
def installed() -> dict[str, Service]:
    services: list[Service] = [point.load() for point in entry_points(group="sennit.services")]
    services.sort(key=lambda each: (each.port_offset is None, each.port_offset, each.name))
    return {service.name: service for service in services}


@cache
def front_door() -> str:
    """The gateway's name. Its entry point has it, so that no service need be imported for this."""
    names = sorted(entry_points(group="sennit.front_door").names)
    if len(names) != 1:
        raise InputError(
            f"One installed package must declare a sennit.front_door entry point, and these do: "
            f"{', '.join(names) or 'none'}. Reinstall Sennit, or remove the other package."
        )
    return names[0]


def find(target: str) -> Service:
    """The service with this name, or the one that this Python file declares."""
    if target.endswith(".py"):
        return _from_file(Path(target).absolute())
    if target in installed():
        return installed()[target]
    close = get_close_matches(target, installed(), n=1)
    raise InputError(
        f"There is no service named {target!r}. "
        + (f"Did you mean {close[0]!r}? " if close else "")
        + f"Name a .py file or one of: {', '.join(installed())}."
    )


def resolve(reference: T | str) -> T:
    """Import what a declaration named as "module:name"."""
    if not isinstance(reference, str):
        return reference
    try:
        return cast(T, pkgutil.resolve_name(reference))
    except (ImportError, AttributeError) as error:
        raise InputError(f"{reference!r} cannot be imported: {error}.") from error


def default_port(service: Service) -> int:
    return DEFAULT_PORT + (1000 if service.port_offset is None else service.port_offset)


def peer_urls(service: Service, settings: Settings) -> list[str]:
    """SENNIT_PEERS or, without it, the usual local addresses of the agents that it calls."""
    if settings.peers is not None:
        return settings.peers
    return [_default_url(peer) for peer in callees(service, installed().values()) if peer.handler]


def callees(service: Service, among: Iterable[Service]) -> list[Service]:
    """The gateway calls every public agent; any other service, those that it needs."""
    if service.name == front_door():
        return [s for s in among if s.handler and not s.internal and s.name != service.name]
    return [other for other in among if other.name in service.needs]


def mcp_url(name: str) -> str | None:
    """The endpoint of that MCP server. None if no variable or installed service makes it one."""
    if given := os.environ.get(mcp_variable(name)):
        try:
            url = base_url(given)
        except ValueError as error:
            raise InputError(f"{mcp_variable(name)} is not valid: {error}.") from None
        return url if urlsplit(url).path else f"{url}/mcp"
    service = installed().get(name)
    return f"{_default_url(service)}/mcp" if service and not service.handler else None


def _default_url(service: Service) -> str:
    return f"http://127.0.0.1:{default_port(service)}"


@cache
def _from_file(path: Path) -> Service:
    # Under a name of its own, so that a file called email.py shadows nothing.
    spec = importlib.util.spec_from_file_location(f"sennit_service_{path.stem}", path)
    if not path.is_file() or spec is None or spec.loader is None:
        raise InputError(f"There is no file {path}. `sennit new NAME` writes one.")
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    sys.path.append(str(path.parent))
    try:
        spec.loader.exec_module(module)
    except Exception as error:
        lines = [f.lineno for f in extract_tb(error.__traceback__) if f.filename == str(path)]
        where = f"{path}, line {lines[-1]}" if lines else path
        raise InputError(f"{where}: {type(error).__name__}: {error}") from error
    service = getattr(module, "service", None)
    if not isinstance(service, Service):
        raise InputError(f"{path} declares no service. Add `service = Service(...)` to it.")
    return service
