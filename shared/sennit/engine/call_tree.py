"""Running totals of a task's call tree, so that a step need not walk it."""

from typing import NamedTuple

from sennit.values.results import Hop

# A tree of up to this many hops is reported at every change of its usage.
SMALL_TREE = 16
# A report repeats the whole tree. So a larger one is reported once it has grown by this share,
# or has spent this share of the budget.
GROWTH = 1 / 16
SPENDING = 1 / 100


class _Totals(NamedTuple):
    hops: int = 0
    model_calls: int = 0
    tokens: int = 0

    @classmethod
    def of(cls, hop: Hop) -> "_Totals":
        usage = hop.total()
        return cls(sum(1 for _ in hop.walk()), usage.model_calls, usage.tokens)


class CallTree:
    """Knows each child's place and share in a turn's hop, and when readers are due a report."""

    def __init__(self, hop: Hop, max_tokens: int) -> None:
        self._hop = hop
        self._max_tokens = max_tokens
        self._children: dict[str, tuple[int, _Totals]] = {}
        self._below = _Totals()
        for child in hop.calls:
            self.place(child)
        self._told, self._told_size = self._usage(), (self._below.hops, self.tokens)

    def __contains__(self, task_id: object) -> bool:
        return task_id in self._children

    @property
    def tokens(self) -> int:
        return self._hop.usage.tokens + self._below.tokens

    def place(self, child: Hop) -> int:
        """Count a child's latest account of itself, and give its position in `hop.calls`."""
        position, old = self._children.get(child.task_id, (len(self._children), _Totals()))
        new = _Totals.of(child)
        self._children[child.task_id] = position, new
        self._below = _Totals(*(a - b + c for a, b, c in zip(self._below, old, new, strict=True)))
        return position

    def report(self) -> Hop | None:
        """The tree so far, if readers should now hear of it. They hear of a pause at once."""
        if (usage := self._usage()) == self._told:
            return None
        hops, tokens = self._told_size
        if (
            usage[0] == self._told[0]
            and SMALL_TREE <= self._below.hops < hops * (1 + GROWTH)
            and self.tokens - tokens < self._max_tokens * SPENDING
        ):
            return None
        self._told, self._told_size = usage, (self._below.hops, self.tokens)
        return self._hop.model_copy(deep=True)

    def _usage(self) -> tuple[object, ...]:
        return self._hop.paused, self._hop.usage, self._below.model_calls, self._below.tokens
