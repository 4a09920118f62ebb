"""Measures routing by cards on model-labelled questions. It starts no process and no model.

python benchmarks/routing.py [--misses]
"""

import csv
import sys
import time
import tomllib
from collections import Counter
from pathlib import Path

from hr_gateway.routing import clear_choice
from sennit import Card, Skill, registry

HERE = Path(__file__).parent
OUTCOMES = ("right", "asked back", "misrouted")


def installed_cards() -> list[Card]:
    agents = registry.callees(registry.find(registry.front_door()), registry.installed().values())
    return [Card(agent.name, agent.description, agent.skills) for agent in agents]


def all_cards() -> list[Card]:
    """The installed agents, among stand-ins for those that a company might add."""
    others = [
        Card(card["name"], card["description"], [Skill(**s) for s in card.get("skills", [])])
        for card in tomllib.loads((HERE / "routing_cards.toml").read_text())["card"]
    ]
    return list({card.name: card for card in [*others, *installed_cards()]}.values())


def questions() -> list[dict[str, str]]:
    with (HERE / "routing_questions.tsv").open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def outcome(row: dict[str, str], cards: list[Card]) -> str:
    """For a question labelled `several` or `none`, the right thing is to pick no one."""
    chosen = clear_choice(row["question"], cards, row["previous"] or None)
    if chosen is None:
        return "right" if row["label"] in ("several", "none") else "asked back"
    return "right" if chosen == row["label"] else "misrouted"


def main() -> None:
    rows = questions()
    print(f"| Cards | Questions | Count | {' | '.join(OUTCOMES)} |\n|---|---|---|---|---|---|")
    misses = []
    for cards in (installed_cards(), all_cards()):
        names = {card.name for card in cards}
        for part in dict.fromkeys(row["set"] for row in rows):
            asked = [row for row in rows if row["set"] == part and _agents(row) <= names]
            outcomes = [outcome(row, cards) for row in asked]
            counts = Counter(outcomes)
            cells = [f"{counts[each]} ({counts[each] / len(asked):.0%})" for each in OUTCOMES]
            print(f"| {len(cards)} | {part} | {len(asked)} | {' | '.join(cells)} |")
            misses += [
                f"{len(cards)} cards, {part}, {how}: {row['question']}"
                for row, how in zip(asked, outcomes, strict=True)
                if how != "right"
            ]
    started = time.perf_counter()
    for row in rows:
        outcome(row, cards)
    each_us = (time.perf_counter() - started) / len(rows) * 1e6
    print(f"\n{each_us:.0f} µs a decision among {len(cards)} cards")
    if "--misses" in sys.argv:
        print(*misses, sep="\n")


def _agents(row: dict[str, str]) -> set[str]:
    """Questions for `several` need only the installed agents."""
    return {row["label"], row["previous"]} - {"", "several", "none"}


if __name__ == "__main__":
    main()
