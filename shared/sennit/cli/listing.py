"""`sennit agents`, `tasks` and `approvals`."""

from collections.abc import Iterator
from datetime import datetime
from textwrap import shorten

from sennit.cli.asking import task_path
from sennit.cli.meshes import connected
from sennit.cli.terminal import aside, print_json, print_table, write
from sennit.results import Approval, Hop, Result, Usage


def agents(url: str | None, as_json: bool) -> None:
    with connected(url) as client:
        cards = client.request("GET", "/agents")
    if as_json:
        return print_json(cards)
    if not cards:
        return aside("No agents. Add their addresses to SENNIT_PEERS.")
    for card in cards:
        write(f"{card['name'] or '(unknown)'}  {card['status']}  {card['address']}\n")
        examples = [e for skill in card.get("skills", []) for e in skill.get("examples", [])]
        lines = [card["trouble"], card.get("description"), *(f'Try: "{e}"' for e in examples[:3])]
        write("".join(f"  {line}\n" for line in lines if line))
    return None


def tasks(limit: int, url: str | None, as_json: bool) -> None:
    with connected(url) as client:
        found = client.request("GET", "/tasks", params={"limit": limit})
    if as_json:
        return print_json(found)
    if not found:
        return aside("No tasks yet. `sennit ask` starts one.")
    rows = (
        (r.task_id, _when(r.created_at), r.state, r.agent, shorten(r.question, 60, placeholder="…"))
        for r in map(Result.model_validate, found)
    )
    return print_table(("Task", "Asked", "State", "Agent", "Question"), rows)


def task(task_id: str, url: str | None, as_json: bool) -> None:
    with connected(url) as client:
        found = client.request("GET", task_path(task_id))
    if as_json:
        return print_json(found)
    result = Result.model_validate(found)
    write(f"{result.question}\n{result.state}, in conversation {result.context_id}\n\n")
    if result.hop:
        print_table(
            ("Agent", "State", "Time", "Model calls", "Tokens", "Cost", "Tools", "Recoveries"),
            [*_tree(result.hop, "", ""), ("total", "", "", *_spent(result.usage))],
        )
    for decision in result.decisions:
        write(f"\n{decision.request.text}\n")
        write(f"{decision.by} replied {decision.text!r} at {_when(decision.at)}\n")
    return write(f"\n{result.text.rstrip()}\n")


def approvals(url: str | None, as_json: bool) -> None:
    with connected(url, approver=True) as client:
        waiting = client.request("GET", "/approvals")
    if as_json:
        return print_json(waiting)
    if not waiting:
        return aside("Nothing waits for your approval.")
    for each in map(Approval.model_validate, waiting):
        request = each.request
        write(f"{each.requested_by} asked at {_when(each.since)}\n  {request.text}\n")
        choices = "|".join(request.choices)
        write(f"  sennit reply {each.task_id} --request {request.id} {choices}\n\n")
    return None


def _tree(hop: Hop, branch: str, trunk: str) -> Iterator[tuple[str, ...]]:
    counts = (str(hop.tool_calls), str(hop.recoveries))
    yield (branch + hop.agent, hop.state, f"{hop.seconds:.2f} s", *_spent(hop.usage), *counts)
    for call in hop.calls:
        last = call is hop.calls[-1]
        yield from _tree(
            call, trunk + ("└─ " if last else "├─ "), trunk + ("   " if last else "│  ")
        )


def _spent(usage: Usage) -> tuple[str, str, str]:
    cost = "unknown" if usage.cost_usd is None else f"${usage.cost_usd:.4f}"
    return str(usage.model_calls), f"{usage.tokens:,}", cost


def _when(moment: datetime | None) -> str:
    return f"{moment.astimezone():%Y-%m-%d %H:%M}" if moment else ""
