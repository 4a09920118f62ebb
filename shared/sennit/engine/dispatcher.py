"""The one interface between tasks and whatever queues their turns."""

from typing import Protocol

from sennit.store.records import TaskRecord
from sennit.store.transitions import Transition
from sennit.values.results import File


class Dispatcher(Protocol):
    """Decides where and when turns run. A `Worker` runs them.

    It makes each write itself, so that a queue in the same database can share the transaction.
    """

    async def start(self, record: TaskRecord, files: list[File]) -> TaskRecord:
        """Store a new task and run its first turn, or return the task that has its id."""

    async def resume(self, task_id: str, transition: Transition) -> TaskRecord:
        """Apply a transition that ends a wait, and run the next turn."""

    async def cancel(self, task_id: str, transition: Transition) -> TaskRecord:
        """Apply a transition that may end the task. If it does, stop the turn and its children."""

    def later(self, task_id: str, seconds: float) -> None:
        """Run a turn after that time, if the task is then working and no run has claimed it."""
