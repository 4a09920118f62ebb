"""The commands and their options."""

import io
import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from sennit.cli.file_options import FileOptionsCommand, given_files
from sennit.cli.plugins import PluginGroup
from sennit.values.errors import InputError, SennitError

app = typer.Typer(
    cls=PluginGroup,
    help="A mesh of durable agents that talk over A2A and MCP.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)

Url = Annotated[
    str | None,
    typer.Option("--url", metavar="URL", help="Talk to this gateway or agent, not the local mesh."),
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Out = Annotated[
    Path | None,
    typer.Option(metavar="FOLDER", file_okay=False, help="Save the task's files here."),
]
TaskId = Annotated[str, typer.Argument(help="A task's id.")]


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
        from sennit.cli.variables import check_variables

        check_variables(os.environ)


@app.command(cls=FileOptionsCommand)
def ask(
    command: typer.Context,
    question: Annotated[list[str], typer.Argument(help="What you want to know.")],
    agent: Annotated[str | None, typer.Option(metavar="NAME", help="Ask this agent.")] = None,
    context: Annotated[
        str | None, typer.Option(metavar="ID", help="Start or continue this conversation.")
    ] = None,
    url: Url = None,
    as_json: Json = False,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print the whole list as CSV.")] = False,
    out: Out = None,
) -> None:
    """Ask a question and stream the answer. Starts a mesh if none runs."""
    from sennit.cli import asking

    raise typer.Exit(
        asking.ask(
            " ".join(question), given_files(command), agent, context, url, as_json, as_csv, out
        )
    )


@app.command(cls=FileOptionsCommand)
def up(
    command: typer.Context,
    names: Annotated[
        list[str] | None, typer.Argument(help="Services or .py files.", show_default="all")
    ] = None,
    port: Annotated[int, typer.Option(min=1, max=65516, help="The gateway's port.")] = 8000,
) -> None:
    """Run the mesh until Ctrl-C."""
    from sennit.cli.up import up

    raise typer.Exit(up(names or [], port, given_files(command)))


@app.command()
def serve(
    name: Annotated[str, typer.Argument(help="A service or a .py file.")],
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, show_default="the service's usual port")
    ] = None,
) -> None:
    """Run one service."""
    from sennit import registry
    from sennit.launch.serve import serve
    from sennit.values.settings import load_settings

    service = registry.find(name)
    serve(service, load_settings(), host, registry.default_port(service) if port is None else port)


@app.command()
def agents(url: Url = None, as_json: Json = False) -> None:
    """List the agents, their health and what they can do."""
    from sennit.cli import listing

    listing.agents(url, as_json)


@app.command()
def tasks(
    task_id: Annotated[str | None, typer.Argument(help="Show this task's calls.")] = None,
    limit: Annotated[int, typer.Option(min=1, max=1000, help="How many to list.")] = 20,
    url: Url = None,
    as_json: Json = False,
    out: Out = None,
) -> None:
    """List your tasks, or show one as a tree of calls."""
    from sennit.cli import listing

    if task_id:
        listing.task(task_id, url, as_json, out)
    elif out:
        raise InputError("--out saves one task's files. Give its id: sennit tasks ID --out FOLDER")
    else:
        listing.tasks(limit, url, as_json)


@app.command()
def approvals(url: Url = None, as_json: Json = False) -> None:
    """List what waits for your approval."""
    from sennit.cli import listing

    listing.approvals(url, as_json)


@app.command()
def decisions(
    limit: Annotated[
        int | None, typer.Option(min=1, help="How many.", show_default="20, or all as CSV or JSON")
    ] = None,
    url: Url = None,
    as_json: Json = False,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print CSV.")] = False,
) -> None:
    """List who approved or denied what, the newest first."""
    from sennit.cli.decisions import decisions

    decisions(limit, url, as_json, as_csv)


@app.command()
def reply(
    task_id: TaskId,
    text: Annotated[list[str], typer.Argument(help="approve, deny, or what the task asked for.")],
    request: Annotated[
        str | None, typer.Option(metavar="ID", help="Refuse unless this request is the open one.")
    ] = None,
    url: Url = None,
    as_json: Json = False,
    out: Out = None,
) -> None:
    """Answer a waiting task."""
    from sennit.cli import asking

    raise typer.Exit(asking.reply(task_id, " ".join(text), request, url, as_json, out))


@app.command()
def cancel(task_id: TaskId, url: Url = None) -> None:
    """Stop a task and all of its children."""
    from sennit.cli import asking

    asking.cancel(task_id, url)


@app.command()
def token(
    subject: Annotated[str, typer.Argument(help="Whom the token names.")],
    role: Annotated[list[str] | None, typer.Option(help="Such as approver. Repeatable.")] = None,
    hours: Annotated[float, typer.Option(min=0, max=87_600, help="How long it is valid.")] = 24,
) -> None:
    """Print a bearer token, signed with the gateway's key."""
    from sennit.cli import keys

    print(keys.token(subject, role or [], hours))


@app.command()
def keys(
    service: Annotated[str, typer.Argument(help="The service whose keys these are.")],
    rotate: Annotated[bool, typer.Option("--rotate", help="Add a new key.")] = False,
    retire: Annotated[bool, typer.Option("--retire", help="Remove all but the newest.")] = False,
    now: Annotated[bool, typer.Option("--now", help="Retire without the safe wait.")] = False,
) -> None:
    """List, rotate or retire a service's signing keys."""
    from sennit.cli import keys

    keys.change(service, rotate, retire, now)


@app.command()
def secrets(
    folder: Annotated[Path, typer.Argument(help="Where the secrets are kept.")],
    kubernetes: Annotated[
        bool, typer.Option("--kubernetes", help="Also print them as Secrets, for kubectl apply.")
    ] = False,
) -> None:
    """Make the keys and database passwords that a deployment lacks."""
    from sennit.cli import keys

    keys.secrets(folder, kubernetes)


@app.command(cls=FileOptionsCommand)
def doctor(command: typer.Context) -> None:
    """Check the settings, the services' files, the model and the mesh."""
    from sennit.cli.doctor import doctor

    raise typer.Exit(doctor(given_files(command)))


@app.command()
def new(name: Annotated[str, typer.Argument(help="Such as order-desk.")]) -> None:
    """Write a new service, with a test, in this folder."""
    from sennit.cli.new import new

    new(name)


@app.command()
def drill(
    kills: Annotated[int, typer.Option(min=0, max=10_000, help="How many SIGKILLs.")] = 10,
    seed: Annotated[int, typer.Option(help="Chooses whom to kill, and when.")] = 1,
    as_json: Json = False,
) -> None:
    """Kill services at work; count what was lost or repeated."""
    from sennit.cli.drill import drill

    raise typer.Exit(drill(kills, seed, as_json))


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
