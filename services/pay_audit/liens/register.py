"""A row of the waiver table fills in what could not be read from the waiver itself."""

from collections.abc import Sequence

from pay_audit.liens.names import same_party
from pay_audit.liens.records import Waiver

_FACTS = (
    *("conditional", "claimant", "customer", "project", "application", "amount", "through"),
    *("signed_on", "notarised_on", "commission_expires", "disputed"),
)


def joined(papers: Sequence[Waiver], rows: Sequence[Waiver]) -> list[Waiver]:
    """Each waiver once. Where a paper and its row differ, the paper stands."""
    left, waivers = list(rows), []
    # The papers that say most choose first, so that a vague one cannot take another's row.
    for paper in sorted(papers, key=lambda each: len(each.gaps)):
        row = max(
            (r for r in left if _may_be(paper, r)), key=lambda r: _shared(paper, r), default=None
        )
        if row is None:
            waivers.append(paper)
            continue
        left.remove(row)
        filled = {name: getattr(row, name) for name in _FACTS if getattr(paper, name) is None}
        # A text file with an empty signature line cannot hide a signature in ink.
        may_be_signed = paper.source != "text" or paper.signed is None
        marks = {
            "signed": True if may_be_signed and row.signed else paper.signed,
            "notarised": paper.notarised or row.notarised,
            "in_escrow": paper.in_escrow or row.in_escrow,
        }
        waivers.append(paper.model_copy(update=filled | marks))
    return [*waivers, *left]


def _may_be(paper: Waiver, row: Waiver) -> bool:
    """Nothing that identifies a waiver differs, and the row names the file or matches in full."""
    identifying = ["conditional", "amount", "application"]
    if None in (paper.application, row.application):
        identifying.append("through")
    pairs = [(getattr(paper, name), getattr(row, name)) for name in identifying]
    return (
        paper.final == row.final
        and (paper.claimant is None or same_party(paper.claimant, row.claimant))
        and all(None in (mine, theirs) or mine == theirs for mine, theirs in pairs)
        and (not paper.gaps or (row.file or "").casefold() == (paper.file or "").casefold())
    )


def _shared(paper: Waiver, row: Waiver) -> int:
    facts = [name for name in _FACTS if getattr(paper, name) is not None]
    return sum(getattr(paper, name) == getattr(row, name) for name in facts)
