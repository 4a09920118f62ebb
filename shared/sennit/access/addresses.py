"""Which names and addresses mean this service."""

import ipaddress
from dataclasses import dataclass
from urllib.parse import urlsplit

from sennit.values.settings import Settings


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def plain_ip(ip: str) -> str:
    """A listener on `::` reports an IPv4 connection's address as ::ffff:10.0.0.5."""
    return ip.removeprefix("::ffff:") if "." in ip else ip


def host_and_port(url: str) -> tuple[str, int]:
    try:
        parts = urlsplit(url)
        return parts.hostname or "", parts.port or (443 if parts.scheme == "https" else 80)
    except ValueError:
        return "", 0


@dataclass(frozen=True)
class LocalAddress:
    """The local end of the connection on which a request came in."""

    settings: Settings
    ip: str
    port: int

    def accepts_host(self, header: str) -> bool:
        """A name that nobody configured could belong to a web page that rebinds its DNS."""
        host, _ = host_and_port(f"//{header}")
        urls = [self.settings.public_url or "", *(f"//{h}" for h in self.settings.allowed_hosts)]
        named = {host_and_port(url)[0] for url in urls} - {""}
        plain = not any(mark in header for mark in "@/?#\\")
        return plain and (is_loopback(host) or host == self.ip or host in named)

    def accepts_origin(self, origin: str, host_header: str) -> bool:
        public = self.settings.public_url
        return origin.partition("://")[2] == host_header or (
            public is not None and host_and_port(origin) == host_and_port(public)
        )

    def is_own_address(self, url: str) -> bool:
        """Whether a hop's token for this URL was meant for us, and not for a neighbour."""
        if url == self.settings.public_url:
            return True
        host, port = host_and_port(url)
        allowed = {name.lower() for name in self.settings.allowed_hosts}
        ours = host == self.ip or host in allowed or (host == "localhost" and is_loopback(self.ip))
        return f"{host}:{port}" in allowed or (ours and port == self.port)
