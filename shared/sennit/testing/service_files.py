"""Loads a service's file as the module that the test imports, so that its patches apply."""

import sys
from contextlib import suppress
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType

from sennit import registry
from sennit.service import Service
from sennit.values.errors import InputError


def find_service(target: Service | str | Path) -> Service:
    if isinstance(target, Service):
        return target
    if not isinstance(target, str | Path):
        raise InputError(f"Give a Service, a .py file or a name, not a {type(target).__name__}.")
    path = Path(target).resolve()
    module = _module_at(path) if path.suffix == ".py" else None
    service = getattr(module, "service", None)
    return service if isinstance(service, Service) else registry.find(str(target))


def _module_at(path: Path) -> ModuleType | None:
    """None if no import leads to the file, as for one called email.py."""
    for module in list(sys.modules.values()):
        # Not getattr, which would have a lazy module load itself.
        file = getattr(module, "__dict__", {}).get("__file__") or ""
        if file.endswith(path.name) and Path(file).resolve() == path:
            return module
    # As under `sennit serve`, it may import the files beside it.
    if str(path.parent) not in sys.path:
        sys.path.append(str(path.parent))
    for root in (Path(entry).resolve() for entry in sys.path):
        if path.is_relative_to(root):
            name = ".".join(path.relative_to(root).with_suffix("").parts)
            if _origin_of(name) == path:
                return import_module(name)
    return None


def _origin_of(name: str) -> Path | None:
    with suppress(ImportError, ValueError):
        if (spec := find_spec(name)) and spec.origin:
            return Path(spec.origin).resolve()
    return None
