"""Measures the exact path on model-labelled staffing questions. It starts no process and no model.

python benchmarks/staffing.py [--misses] [FILE...]
"""

import asyncio
import json
import sys
import tempfile
from collections import Counter
from functools import partial
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import staffing_oracle as oracle
from mcp.server.mcpserver import MCPServer
from mcp.server.mcpserver.exceptions import ToolError as ServerError
from routing import installed_cards
from staffing_companies import RECIPES, save, staff

from employee_agent.handler import handle
from employee_mcp.load import load_files
from employee_mcp.reloading import DirectorySource
from employee_mcp.server import serve
from hr_gateway.routing import clear_choice
from sennit import ToolError

HERE = Path(__file__).parent
# Tune nothing on this set, or its score no longer tells how new questions fare.
BLIND = HERE / "staffing_blind_second.jsonl"
FILES = (BLIND, HERE / "staffing_blind.jsonl", HERE / "staffing_own.jsonl")
OUTCOMES = ("right", "declined", "wrong")
KINDS = {
    **dict.fromkeys(("people", "profile"), ("people",)),
    **dict.fromkeys(("ranked", "best"), ("ranking",)),
    "closest": ("near_misses",),
    "team": ("team",),
    "stand_in": ("stand_ins",),
    "risk": ("risks",),
    "breakdown": ("breakdown", "skills"),
}

Rows = list[dict[str, Any]]


class AskedBackError(Exception):
    pass


class Conversation:
    """Stands in for the runtime: the agent's handler calls the server's tools directly."""

    has_model = False

    def __init__(self, server: MCPServer) -> None:
        self._server, self.history = server, []

    async def say(self, text: str) -> str:
        self.text = text
        answer = await handle(self)
        self.history = [SimpleNamespace(memory=json.loads(json.dumps(self.memory)))]
        return answer

    async def whole_table(self) -> Rows:
        table, rows = self.data["table"], list(self.data["table"]["rows"])
        while table["more"]:
            await self.say(table["more"])
            table = self.data["table"]
            rows[table["offset"] :] = table["rows"]
        names = [column["name"] for column in table["columns"]]
        return [dict(zip(names, row, strict=True)) for row in rows]

    async def use_tool(self, _: str, tool: str, arguments: dict[str, Any]) -> Any:
        try:
            return (await self._server.call_tool(tool, arguments)).structured_content
        except ServerError as error:
            raise ToolError(str(error)) from error

    async def ask(self, text: str) -> str:
        raise AskedBackError(text)


def servers() -> dict[str, MCPServer]:
    with tempfile.TemporaryDirectory() as folder:
        files = {company: [save(company, Path(folder))] for company in RECIPES}
        return {
            name: serve(DirectorySource([], partial(load_files, f))) for name, f in files.items()
        }


async def outcome(row: oracle.Label, server: MCPServer) -> tuple[str, str]:
    """How the question fared, and the first line of the response."""
    label, conversation = row["label"], Conversation(server)
    try:
        text = await conversation.say(row["question"])
    except AskedBackError as asked:
        names_it = f"no column for {label.get('column')}" in str(asked)
        return "right" if names_it or label["kind"] == "unclear" else "declined", str(asked)
    if label.get("column") == "title" and "the directory has no titles" in text:
        return "right", text
    kind = conversation.data["kind"]
    right = kind in KINDS.get(label["kind"], ()) and _agrees(
        row["company"], label, await conversation.whole_table()
    )
    return "right" if right else "wrong", text.splitlines()[0]


def _agrees(company: str, label: oracle.Label, rows: Rows) -> bool:
    kind, expected = label["kind"], oracle.answer(company, label)
    if kind in ("risk", "breakdown"):
        by = label.get("by", "skill")
        found = [(row.get(by), row["people"]) for row in rows]
        if kind == "risk" or by == "level":
            return dict(found) == dict(expected)
        return _in_order(found, expected, label.get("top"), rising=label.get("rarest", False))
    ids = [row["id"] for row in rows]
    if kind in ("people", "profile"):
        return sorted(ids) == sorted(expected)
    if kind == "team":
        pool = [one for one in staff(company) if oracle.holds(label.get("where"), one)]
        team = [one for one in pool if one.id in ids]
        covers = oracle.covered(label["needs"], team) == oracle.covered(label["needs"], pool)
        return covers and len(team) == len(ids) == expected
    # The best at a skill have no "met" column, so only their order is checked.
    found = [(row["id"], row.get("met", expected.get(row["id"]))) for row in rows]
    return _in_order(found, expected, label.get("top"))


def _in_order(
    found: list[tuple[Any, Any]], expected: dict[Any, float], top: int | None, rising: bool = False
) -> bool:
    """Each has its own score, and the scores are the best there are. Ties may fall either way."""
    scores = sorted(expected.values(), reverse=not rising)[:top]
    distinct = len({key for key, _ in found}) == len(found)
    return (
        distinct and [s for _, s in found] == scores and all(expected.get(k) == s for k, s in found)
    )


async def outcomes(rows: list[oracle.Label]) -> list[tuple[str, str]]:
    by_company = servers()
    return [await outcome(row, by_company[row["company"]]) for row in rows]


def main() -> None:
    files = [Path(name) for name in sys.argv[1:] if name != "--misses"] or FILES
    cards, misses = installed_cards(), []
    print(f"| Set | Count | {' | '.join(OUTCOMES)} | routed |\n|---|---|---|---|---|---|")
    for file in files:
        rows = oracle.read(file)
        results = asyncio.run(outcomes(rows))
        lost = [
            r["question"] for r in rows if clear_choice(r["question"], cards) != "employee-agent"
        ]
        counts = Counter(how for how, _ in results) + Counter(routed=len(rows) - len(lost))
        cells = [f"{counts[c]} ({counts[c] / len(rows):.0%})" for c in (*OUTCOMES, "routed")]
        print(f"| {file.stem} | {len(rows)} | {' | '.join(cells)} |")
        misses += [
            f"{how}: {row['question']}\n    {said.splitlines()[0]}"
            for row, (how, said) in zip(rows, results, strict=True)
            if how != "right"
        ] + [f"not routed: {question}" for question in lost]
    if "--misses" in sys.argv:
        print(*misses, sep="\n")


if __name__ == "__main__":
    main()
