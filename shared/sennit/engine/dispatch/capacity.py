"""What one process has room for, and whose turn is next."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from sennit.store.records import TaskRecord
from sennit.values.results import digest
from sennit.values.settings import Settings

# A task that has been through this many crashes in a row may be their cause. Such suspects run in
# groups that shrink by this factor with each crash, and alone on their last attempt.
SUSPECT_AFTER = 2
GROUP_FACTOR = 8


class Lane(NamedTuple):
    """Tasks that wait in one line. Each lane is a queue of the engine's."""

    caller: str
    depth: int
    # Since a step last finished. So a task that was cut off does not wait behind a backlog.
    crashes: int

    @property
    def queue(self) -> str:
        return "turns:{}:{}:{}".format(*self)

    @classmethod
    def named(cls, queue: str) -> "Lane | None":
        match queue.split(":"):
            case "turns", caller, depth, crashes:
                return cls(caller, int(depth), int(crashes))
        return None


@dataclass(eq=False)
class Slot:
    """Room for one job, until `free` is called."""

    queue: str
    free: Callable[[], None]
    # The running turn's own copy.
    record: TaskRecord | None = None


class Capacity:
    """Keeps to the limits on a process's turns, and shares them fairly between callers."""

    def __init__(self, settings: Settings, on_room: Callable[[], None]) -> None:
        self._settings = settings
        self._on_room = on_room
        self._by_depth: dict[int, dict[Slot, Lane]] = defaultdict(dict)
        self._by_caller: Counter[str] = Counter()
        self._suspects: dict[Slot, float] = {}
        # The lanes that have a task waiting, the one that was served last at the end.
        self._waiting: dict[Lane, None] = {}

    @property
    def running(self) -> int:
        return sum(map(len, [*self._by_depth.values()]))

    def lane_of(self, record: TaskRecord) -> Lane:
        return Lane(digest(record.caller.subject), record.depth, record.attempts)

    def for_arrival(self, lane: Lane) -> Slot | None:
        """Room for a task that is not in the queue, unless one that is could use it."""
        if self._has_room(lane) and not any(map(self._has_room, self._waiting)):
            return self._occupy(lane)
        return None

    def now_waits(self, lane: Lane) -> None:
        self._waiting.setdefault(lane)

    def for_next(self, lanes: Sequence[Lane]) -> Slot | None:
        """Room for the caller who has the fewest tasks at work; among equals, each in turn."""
        due = dict.fromkeys(lanes)
        self._waiting = {lane: None for lane in self._waiting if lane in due} | due
        ready = filter(self._has_room, self._waiting)
        if (
            lane := min(ready, key=lambda each: self._by_caller[each.caller], default=None)
        ) is None:
            return None
        self._waiting[lane] = self._waiting.pop(lane)
        return self._occupy(lane)

    def _has_room(self, lane: Lane) -> bool:
        tasks = self._settings.max_tasks - self.running
        callers = self._settings.max_running - self._by_caller[lane.caller]
        suspects = 1 - sum(self._suspects.values()) - share if (share := self._share(lane)) else 0
        parents = self._parents(lane.depth)
        # A task that waits for a child lends its room to deeper ones, one of which may be that.
        while tasks <= 0 or callers <= 0 or suspects < 0:
            if (parent := next(parents, None)) is None:
                return False
            slot, its_lane = parent
            tasks += 1
            callers += its_lane.caller == lane.caller
            suspects += self._suspects.get(slot, 0)
        return True

    def _parents(self, depth: int) -> Iterator[tuple[Slot, Lane]]:
        for above in range(depth):
            for slot, lane in self._by_depth[above].items():
                if slot.record and slot.record.has_open_calls:
                    yield slot, lane

    def _share(self, lane: Lane) -> float:
        """How much of the room for suspects one of these takes."""
        if lane.crashes < max(min(SUSPECT_AFTER, self._settings.max_attempts - 1), 1):
            return 0
        return float(GROUP_FACTOR ** min(lane.crashes + 1 - self._settings.max_attempts, 0))

    def _occupy(self, lane: Lane) -> Slot:
        def free() -> None:
            if self._by_depth[lane.depth].pop(slot, None):
                self._suspects.pop(slot, None)
                self._by_caller -= Counter([lane.caller])
                if self._waiting:
                    self._on_room()

        slot = Slot(lane.queue, free)
        self._by_depth[lane.depth][slot] = lane
        self._by_caller[lane.caller] += 1
        if share := self._share(lane):
            self._suspects[slot] = share
        return slot
