"""The options that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

Url = Annotated[
    str | None,
    Option("--url", metavar="URL", help="Talk to this gateway or agent, not the local mesh."),
]
Json = Annotated[bool, Option("--json", help="Print JSON.")]
Out = Annotated[
    Path | None, Option(metavar="FOLDER", file_okay=False, help="Save the task's files here.")
]
TaskId = Annotated[str, Argument(help="A task's id.")]
