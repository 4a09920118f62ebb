"""The entry point of `sennit`. The commands are listed in commands.py."""

import io
import os
import sys
from typing import Annotated

import typer

from sennit.cli.commands import LazyGroup
from sennit.values.errors import InputError, SennitError

app = typer.Typer(
    cls=LazyGroup,
    help="A mesh of durable agents that talk over A2A and MCP.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"sennit {version('sennit')}")
        raise typer.Exit


@app.callback()
def options(
    context: typer.Context,
    _: Annotated[
        bool,
        typer.Option(
            "--version", help="Print the version.", callback=_print_version, is_eager=True
        ),
    ] = False,
) -> None:
    # The doctor reports this among its other findings, and help needs no settings.
    if context.invoked_subcommand != "doctor" and not {"-h", "--help"} & {*sys.argv}:
        from sennit.launch.variables import check_variables

        check_variables(os.environ)


def _read_dotenv() -> None:
    from dotenv import load_dotenv

    try:
        load_dotenv(".env", encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise InputError(".env is not UTF-8 text. Save it as UTF-8.") from None


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        _read_dotenv()
        app(prog_name="sennit")
    except KeyboardInterrupt:
        sys.exit(130)
    except SennitError as error:
        from sennit.cli.terminal import printable
        from sennit.values.redaction import redact

        print(f"error: {printable(redact(str(error)))}", file=sys.stderr, flush=True)
        sys.exit(2 if 400 <= error.status < 500 and error.status != 429 else 1)
