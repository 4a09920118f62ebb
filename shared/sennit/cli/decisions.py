"""`sennit decisions`: the record of approvals."""

import json
from collections.abc import Iterator
from itertools import islice
from typing import Annotated

from typer import Option

from sennit.cli.client import ApiClient
from sennit.cli.discovery import open_client
from sennit.cli.listing import local_time, no_agents
from sennit.cli.options import Json, Url
from sennit.cli.spreadsheet import Cell, print_csv
from sennit.cli.terminal import note, print_json, quoted, write
from sennit.values.errors import InputError
from sennit.values.results import DecisionRecord

PAGE = 200
SHOWN = 20
SHOWN_LINES = 3
COLUMNS = (
    *("decided_at", "decided_by", "decision", "reason", "requested_by", "asked_at", "agent"),
    *("tool", "request", "arguments", "files", "task_id", "id", "role"),
)


def decisions(
    limit: Annotated[
        int | None, Option(min=1, help="How many.", show_default="20, or all as CSV or JSON")
    ] = None,
    url: Url = None,
    as_json: Json = False,
    as_csv: Annotated[bool, Option("--csv", help="Print CSV.")] = False,
) -> None:
    if as_json and as_csv:
        raise InputError("--json and --csv both print the decisions. Choose one.")
    # An export that left some out would pass for the whole record.
    most = limit or (None if as_json or as_csv else SHOWN)
    with open_client(url, agents=no_agents, approver=True) as client:
        found = list(islice(_newest_first(client, min(most or PAGE, PAGE)), most))
    if not found:
        elsewhere = "" if url else " For an agent that people call directly, give its --url."
        note(f"No decisions yet at {url or 'the gateway'}.{elsewhere}")
    if as_json:
        return print_json(found)
    if as_csv:
        return print_csv([COLUMNS, *map(_row, found)])
    for each in found:
        why = f": {' '.join(each.reason.split())}" if each.reason else ""
        write(f"{local_time(each.at)}  {each.by} replied {each.text!r}{why}\n")
        asked_at = local_time(each.asked_at)
        write(f"  {each.requested_by} asked at {asked_at}, in task {each.task_id}\n")
        lines = each.request.text.strip().splitlines()
        start = "\n".join([*lines[:SHOWN_LINES], *["…"] * (len(lines) > SHOWN_LINES)])
        write(quoted(start) + "\n\n")
    if len(found) == most:
        note(f"These are the newest {most}. --csv and --json print all, in full.")
    return None


def _newest_first(client: ApiClient, size: int) -> Iterator[DecisionRecord]:
    params: dict[str, int | str] = {"limit": size}
    while page := client.get("/decisions", list[DecisionRecord], params=params):
        yield from page
        params["before"] = page[-1].id


def _row(each: DecisionRecord) -> list[Cell]:
    request = each.request
    return [
        *(each.at.isoformat(), each.by, each.text, each.reason),
        *(each.requested_by, each.asked_at.isoformat(), request.agent, request.tool, request.text),
        *map(_as_json, (request.arguments, each.files)),
        *(each.task_id, each.id, request.role),
    ]


def _as_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False) if value else ""
