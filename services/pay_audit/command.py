"""`sennit audit`. Light to import, since `sennit --help` lists it."""

from pathlib import Path
from typing import Annotated, Any

import typer

from sennit import InputError


def _option(metavar: str, text: str) -> Any:
    return typer.Option(metavar=metavar, help=text, show_default=False)


def audit(
    files: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="FILE...",
            help="The G702, G703, waivers, contract and payment records, or their folder.",
        ),
    ] = None,
    prior: Annotated[
        list[Path] | None, _option("FILE", "The last application. Repeatable.")
    ] = None,
    state: Annotated[str | None, _option("TX", "Where the project is.")] = None,
    sector: Annotated[
        str | None, _option("KIND", "private, public, state, local or federal.")
    ] = None,
    tier: Annotated[
        str | None, _option("WHO", "Who is being paid: prime, sub (the default) or lower.")
    ] = None,
    as_of: Annotated[str | None, _option("DATE", "Audit as of this day, not today.")] = None,
    received: Annotated[str | None, _option("DATE", "When the application reached you.")] = None,
    approved: Annotated[str | None, _option("DATE", "When it was approved or certified.")] = None,
    owner_paid: Annotated[str | None, _option("DATE", "When you were paid for this work.")] = None,
    report: Annotated[Path | None, _option("FILE", "Save the printable report, as HTML.")] = None,
    letter: Annotated[Path | None, _option("FILE", "Save a draft request for correction.")] = None,
    example: Annotated[
        bool, typer.Option("--example", help="Audit a clean and a flawed made-up packet.")
    ] = False,
    templates: Annotated[
        Path | None, _option("DIR", "Write the templates and the example packets there.")
    ] = None,
    url: Annotated[
        str | None,
        typer.Option("--url", metavar="URL", help="Use this gateway, not the local mesh."),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """Audit a construction pay application, for a person to decide."""
    from pay_audit import client

    if [bool(files), example, templates is not None].count(True) != 1:
        raise InputError(
            "Give the packet's files, or --example, or --templates DIR. Try: sennit audit --example"
        )
    if templates is not None:
        return client.write_templates(templates)
    facts = {
        "state": state,
        "sector": sector,
        "tier": tier,
        "as_of": as_of,
        "received": received,
        "approved": approved,
        "owner_paid": owner_paid,
    }
    given = {name: value for name, value in facts.items() if value is not None}
    outputs = client.OutputFiles(report, letter)
    if example:
        raise typer.Exit(client.show_examples(given, outputs, url, as_json))
    raise typer.Exit(client.send(files or [], prior or [], given, outputs, url, as_json))
