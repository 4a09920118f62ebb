"""Options that installed services add to a command, to be given a user's own files."""

import os
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import typer
from typer.core import TyperCommand

from sennit.service import FileOption
from sennit.values.errors import InputError
from sennit.values.names import mcp_variable


class GivenFiles(NamedTuple):
    """The files that one such option named."""

    service: str
    flag: str
    variables: dict[str, str]


class FileOptionsCommand(TyperCommand):
    """A command that also takes each `FileOption`. `given_files` gives their values."""

    _needs_options = True

    # Typer keeps the types of contexts and parameters private.
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        # Finding the options imports every installed service, which may be slow or broken.
        flags = {word.partition("=")[0] for word in args if word.startswith("-")}
        self._needs_options = not flags <= {flag for each in self.params for flag in each.opts}
        return super().parse_args(ctx, args)

    def get_params(self, ctx: Any) -> list[Any]:
        *own, help_option = super().get_params(ctx)
        return [*own, *(_options() if self._needs_options else ()), help_option]


def given_files(context: typer.Context) -> list[GivenFiles]:
    return list(context.meta.get(__name__, ()))


def variables_for(files: Iterable[GivenFiles]) -> dict[str, str]:
    return {name: value for given in files for name, value in given.variables.items()}


@cache
def _options() -> list[Any]:
    from sennit.registry import installed

    return [_option(s.name, s.file_option) for s in installed().values() if s.file_option]


def _option(service: str, option: FileOption) -> Any:
    def take(context: typer.Context, given: list[Path] | None) -> None:
        for path in given or ():
            if path.expanduser().is_dir():
                raise InputError(
                    f"{path.absolute()} is a folder. Give {option.flag} once for each file."
                )
            if not path.expanduser().is_file():
                raise InputError(f"There is no file {path}. Give {option.flag} {option.what}.")
        if paths := os.pathsep.join(str(path.expanduser().absolute()) for path in given or ()):
            # With an address of its own, the service would answer from other files than these.
            variables = {option.variable: paths, mcp_variable(service): ""}
            context.meta.setdefault(__name__, []).append(
                GivenFiles(service, option.flag, variables)
            )

    info = typer.Option(
        option.flag,
        metavar="FILE",
        help=f"{option.help} Repeatable.",
        callback=take,
        expose_value=False,
    )

    # Typer makes an option only from a function's parameter.
    def command(files: Annotated[list[Path] | None, info] = None) -> None: ...

    (app := typer.Typer(add_completion=False)).command()(command)
    [parameter] = typer.main.get_command(app).params
    parameter.name = service
    return parameter
