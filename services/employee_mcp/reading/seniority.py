"""Prefixes a title with the rank from a seniority column, so that "senior" finds it."""

import re
from collections.abc import Sequence

from employee_mcp.reading.headers import NEUTRAL, Role, words
from employee_mcp.reading.layout import Layout

_HEADER = re.compile(r"seniority(level)?|(career|experience)?level|grade|rank")
# Only these are served: the same columns may hold pay grades.
_RANK = re.compile(
    r"(senior|junior|sn?r|jn?r|mid|lead|principal|apprentice|trainee|graduate)\.?([ -]level)?",
    re.IGNORECASE,
)


def read_titles(layout: Layout) -> list[str]:
    """Each row's title. Notes the column that gave the ranks."""
    titles = layout.values(Role.TITLE)
    for column in layout.free if layout.has_names else ():
        header = "".join(word for word in words(layout.table.header[column]) if word not in NEUTRAL)
        if column in layout.matrix or not _HEADER.fullmatch(header):
            continue
        texts = layout.table.texts(column)
        ranks = [_RANK.fullmatch(text.strip()) for text in texts]
        if any(ranks) and not (layout.is_row_per_skill and _varies(layout, texts)):
            layout.ranking = [column]
            return [
                f"{rank[0]} {title}".strip() if rank and not _has(title, rank[1]) else title
                for rank, title in zip(ranks, titles, strict=True)
            ]
    return titles


def _varies(layout: Layout, texts: Sequence[str]) -> bool:
    """A rank that differs between one person's rows is about the skill."""
    said = {pair for pair in zip(layout.people(), texts, strict=True) if pair[1]}
    return len(said) > len({person for person, _ in said})


def _has(title: str, rank: str) -> bool:
    """Whether the title has that rank, or opens with one of its own."""
    said = words(title)
    return rank.lower() in said or any(map(_RANK.fullmatch, said[:1]))
