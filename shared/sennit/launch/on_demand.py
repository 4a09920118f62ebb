"""A mesh that runs only while commands need it, and only the part that they need.

The gateway is told where every agent would listen. So commands that run at once share one mesh:
each starts what it finds missing, and stops that once the others are done.
"""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from itertools import takewhile
from pathlib import Path

from sennit import home, registry
from sennit.access.addresses import host_and_port
from sennit.launch.plan import with_needs
from sennit.launch.ports import free_ports
from sennit.launch.processes import Processes
from sennit.registry import front_door

# Unfinished tasks resume at the next start, so there is no need to wait for them.
_BRIEF = {"SENNIT_DRAIN_S": "0", "SENNIT_PUBLIC_URL": ""}


@contextmanager
def gateway_on(
    place: Path,
    env: Mapping[str, str],
    agents: Callable[[], Sequence[str]],
    on_start: Callable[[Sequence[str]], None],
) -> Iterator[tuple[str, bool]]:
    """The address of this home's gateway, and whether it runs on demand."""
    run = home.folder(place, "run")
    with ExitStack() as started:
        with home.lock(run / "starting"):
            missing: list[str] = []
            if ports := _ports(place):
                wanted = with_needs([front_door(), *agents()], env)
                missing = [name for _, name in wanted if not home.address(place, name)]
                mesh = Processes(list(registry.installed()), {**env, **_BRIEF}, run, ports=ports)
            if missing:
                on_start(missing)
                for name in missing:
                    (run / f"{name}.log").unlink(missing_ok=True)
                started.callback(mesh.close)
                mesh.start(*missing)
            url = (
                mesh.members[front_door()].url if ports else str(home.address(place, front_door()))
            )
            using = home.lock(run / "using", shared=True)
        try:
            with using:
                yield url, bool(ports)
        finally:
            if missing:
                _stop_when_unused(run, started)


def said_at_start(place: Path, name: str) -> list[str]:
    """What a service that was started here logged before it listened."""
    log = place / "run" / f"{name}.log"
    lines = log.read_text(errors="replace").splitlines() if log.exists() else []
    before = takewhile(lambda line: f"{name} listens at" not in line, lines)
    return [line.removeprefix("INFO ") for line in before]


def _ports(place: Path) -> dict[str, int] | None:
    """Where each installed service listens or would. None if someone keeps a gateway running."""
    record = place / "run" / "ports.json"
    if gateway := home.address(place, front_door()):
        ports: dict[str, int] = json.loads(record.read_text()) if record.exists() else {}
        ours = ports.get(front_door()) == host_and_port(gateway)[1]
        return ports if ours and ports.keys() == registry.installed().keys() else None
    names = list(registry.installed())
    ports = dict(zip(names, free_ports(len(names)), strict=True))
    for name in names:
        if running := home.address(place, name):
            ports[name] = host_and_port(running)[1]
    draft = record.with_suffix(".draft")
    draft.write_text(json.dumps(ports))
    draft.replace(record)
    return ports


def _stop_when_unused(run: Path, started: ExitStack) -> None:
    """It waits without the `starting` lock, so a command at a prompt holds up no new one."""
    while True:
        home.lock(run / "using").close()
        with home.lock(run / "starting"):
            if unused := home.try_lock(run / "using"):
                with unused:
                    return started.close()
