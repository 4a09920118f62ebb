"""Ports, taken before anything slow happens so that a clash is reported at once."""

import errno
import random
import socket
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from functools import cache
from itertools import cycle, islice

from sennit.values.errors import InputError


def bind(host: str, port: int, name: str) -> socket.socket:
    """Bound but not listening: until the service can answer, callers are refused, not held."""
    listener = socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET)
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    try:
        listener.bind((host, port))
    except (OSError, OverflowError) as error:
        listener.close()
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise InputError(
                f"Port {port}, which {name} needs, is in use. Stop what uses it, or choose "
                "another with --port."
            ) from None
        raise InputError(f"{name} cannot listen on {host}:{port}: {error}") from None
    return listener


def free_ports(count: int) -> list[int]:
    """From below the range of outgoing connections, one of which could take the port meanwhile."""
    with ExitStack() as held:
        ports: list[int] = []
        for port in islice(_candidates(), 1000):
            probe = held.enter_context(socket.socket())
            with suppress(OSError):
                probe.bind(("127.0.0.1", port))
                ports.append(port)
            if len(ports) == count:
                return ports
    raise InputError("No free port was found between 15000 and 32000.")


@cache
def _candidates() -> Iterator[int]:
    """One order for the whole process: a port that was given out looks free until it is bound."""
    # Its own generator, since a test may have seeded the shared one alike in every process.
    return cycle(random.Random().sample(range(15_000, 32_000), 17_000))
