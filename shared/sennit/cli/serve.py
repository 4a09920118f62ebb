"""`sennit serve`: one service, in this process."""

from typing import Annotated

from typer import Argument, Option

from sennit import registry
from sennit.launch.serve import serve as run
from sennit.values.settings import load_settings


def serve(
    name: Annotated[str, Argument(help="A service or a .py file.")],
    host: Annotated[str, Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[
        int | None, Option(min=0, max=65535, show_default="the service's usual port")
    ] = None,
) -> None:
    service = registry.find(name)
    run(service, load_settings(), host, registry.default_port(service) if port is None else port)
