"""Which services to run, on which ports, and what each must be told about the others."""

import os
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from sennit import registry
from sennit.launch.ports import free_ports
from sennit.registry import front_door
from sennit.service import Service
from sennit.values.errors import InputError
from sennit.values.names import mcp_variable

# A service does not outlive the process that this names, even if that one is killed.
PARENT_VARIABLE = "SENNIT_PARENT_PID"
PORTS = 20


@dataclass(frozen=True)
class Member:
    """One service of a planned mesh: where it listens, and its variables."""

    service: Service
    target: str
    port: int
    url: str
    env: dict[str, str]

    @property
    def command(self) -> list[str]:
        # -P: a file in the working folder must not shadow a library.
        serve = ["serve", self.target, "--port", str(self.port)]
        return [sys.executable, "-P", "-m", "sennit", *serve]


def plan(
    targets: Sequence[str | Service],
    env: Mapping[str, str],
    at: int | Mapping[str, int] | None = None,
    host: str = "127.0.0.1",
) -> list[Member]:
    """These services and those that they need: from a port upwards, at given ports or free ones."""
    chosen = with_needs(targets, env)
    services = [service for service, _ in chosen]
    if at is None:
        ports = free_ports(len(services))
    else:
        ports = _ports_from(at, services) if isinstance(at, int) else [at[s.name] for s in services]
    urls = {s.name: f"http://{host}:{p}" for s, p in zip(services, ports, strict=True)}
    members = []
    for (service, target), own_port in zip(chosen, ports, strict=True):
        callees = registry.callees(service, services)
        peers = [urls[callee.name] for callee in callees if callee.handler]
        # Outside peers are the gateway's, and those of a service whose needs do not all run here.
        if service.name == front_door() or set(service.needs) - urls.keys() or len(services) == 1:
            peers.append(env.get("SENNIT_PEERS", ""))
        wiring = {
            PARENT_VARIABLE: str(os.getpid()),
            # An empty value would mean "unset", and so the default addresses.
            "SENNIT_PEERS": ",".join(filter(None, peers)) or ",",
            "SENNIT_MESH_PEERS": ",".join([*urls.values(), env.get("SENNIT_MESH_PEERS", "")]),
            # The user's own credential, with which a service could act as them.
            "SENNIT_TOKEN": "",
            **{mcp_variable(c.name): f"{urls[c.name]}/mcp" for c in callees if c.mcp},
        }
        if service.name != front_door() and len(services) > 1:
            # Emptied, not removed, or the service would read them from .env.
            wiring |= {"SENNIT_PUBLIC_URL": "", "SENNIT_PEERS_FILE": ""}
        if (metrics_port := env.get("SENNIT_METRICS_PORT", "")).isdecimal():
            # Each needs its own: laid out as the services' ports are, or else any that is free.
            laid_out = int(metrics_port) + own_port - at if isinstance(at, int) else 0
            wiring["SENNIT_METRICS_PORT"] = str(int(metrics_port) and laid_out)
        members.append(Member(service, target, own_port, urls[service.name], {**env, **wiring}))
    return members


def with_needs(
    targets: Sequence[str | Service], env: Mapping[str, str]
) -> list[tuple[Service, str]]:
    chosen: dict[str, tuple[Service, str]] = {}
    for target in targets:
        service = target if isinstance(target, Service) else registry.find(target)
        is_file = isinstance(target, str) and target.endswith(".py")
        where = str(Path(str(target)).absolute()) if is_file else service.name
        chosen[service.name] = service, where
    queue = [service for service, _ in chosen.values()]
    for service in queue:
        for name in service.needs:
            elsewhere = env.get(mcp_variable(name))
            if name not in chosen and name in registry.installed() and not elsewhere:
                chosen[name] = registry.installed()[name], name
                queue.append(chosen[name][0])
    return list(chosen.values())


def _ports_from(first: int, services: Sequence[Service]) -> list[int]:
    reserved = {service.port_offset for service in (*services, *registry.installed().values())}
    spare = [offset for offset in range(PORTS) if offset not in reserved]
    if sum(service.port_offset is None for service in services) > len(spare):
        raise InputError(f"`sennit up` has {PORTS} ports. Run the rest with `sennit serve`.")
    return [first + (spare.pop(0) if s.port_offset is None else s.port_offset) for s in services]
