"""Which scale a table's levels are on, and one scale for the whole directory."""

import re
from collections import Counter

from employee_mcp.reading.headers import Role
from employee_mcp.reading.layout import Layout
from employee_mcp.reading.marks import Level
from employee_mcp.reading.mentions import Mention

DEFAULT_TOP_LEVEL = 5

_STATED = re.compile(r"(?:\b[01] ?(?:-|–|to) ?|out of )(\d{1,3})\b", re.IGNORECASE)
_NUMBERED = re.compile(r"(.+?) ?(?:\((\d{1,3})\)|: ?(\d{1,3}))")


def with_high_levels(rows: list[list[Mention]]) -> list[list[Mention]]:
    """The 8 in "Java (8)" is a version, unless nearly every skill in the column has a number."""
    counts = Counter(mention for found in rows for mention in found)
    numbered = {
        mention: Mention(parts[1], float(parts[2] or parts[3]))
        for mention in counts
        if mention.level is None and (parts := _NUMBERED.fullmatch(mention.skill))
    }
    rated = sum(n for mention, n in counts.items() if mention.level or mention in numbered)
    if not numbered or rated < max(3, 0.8 * counts.total()):
        return rows
    return [[numbered.get(mention, mention) for mention in found] for found in rows]


def on_one_scale(layout: Layout, rows: list[list[Mention]]) -> tuple[list[list[Mention]], int]:
    """The rows, with every level a `Level` or on the table's scale, and that scale's top."""
    levels = [mention.level for found in rows for mention in found if mention.level]
    top = _top(layout, levels)
    if top > DEFAULT_TOP_LEVEL:
        layout.table.warnings.append(
            f"{layout.table.name}: levels were read on a scale of 1 to {top}. For another, give "
            'the level column a header such as "Level (1-7)".'
        )
    out_of_range = [
        (row, mention.level)
        for row, found in enumerate(rows)
        for mention in found
        if mention.level and not 1 <= mention.level <= top
    ]
    if out_of_range:
        row, level = out_of_range[0]
        layout.table.warnings.append(
            f"{layout.table.where(row)} has the level {level:g}. Levels run from 1 to {top} here, "
            f"so the skill counts without one. Such levels: {len(out_of_range):,}."
        )
    if not out_of_range and top == DEFAULT_TOP_LEVEL:
        return rows, top
    return [[_with_scale(mention, top) for mention in found] for found in rows], top


def _top(layout: Layout, levels: list[float]) -> int:
    headers = (layout.table.header[column] for column in layout.columns(Role.LEVEL))
    stated = [int(found[1]) for header in headers if (found := _STATED.search(header))]
    stated += {level.top for level in levels if isinstance(level, Level)} - {DEFAULT_TOP_LEVEL}
    if levels and stated:
        return max(DEFAULT_TOP_LEVEL, *stated)
    numbers = [level for level in levels if not isinstance(level, Level)]
    # A few high numbers are typos, and must not turn every 5 into a middling level.
    if sum(10 < level <= 100 for level in numbers) * 2 > len(numbers):
        return 100
    return (
        10 if sum(5 < level <= 10 for level in numbers) * 10 > len(numbers) else DEFAULT_TOP_LEVEL
    )


def _with_scale(mention: Mention, top: int) -> Mention:
    level = mention.level
    if not level or not 1 <= level <= top:
        return mention._replace(level=None)
    return mention._replace(level=level if isinstance(level, Level) else Level(level, top))


def scaled(level: float, top: int) -> int:
    """A level on the directory's scale. One that names no scale is on the usual one."""
    return max(1, int(level * top / (level.top if isinstance(level, Level) else DEFAULT_TOP_LEVEL)))
