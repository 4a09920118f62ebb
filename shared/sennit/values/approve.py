"""Which tool calls wait for an approver."""

from collections.abc import Callable, Collection, Sequence
from contextvars import ContextVar
from dataclasses import KW_ONLY, dataclass
from inspect import iscoroutinefunction
from typing import Any

from sennit.values.errors import InputError


@dataclass(frozen=True)
class Approve:
    """An entry of `approve=`, for a tool that needs approval only sometimes, or from a role."""

    tool: str
    _: KW_ONLY
    # Gets the call's arguments. If it raises, the call needs approval.
    when: Callable[[dict[str, Any]], object] | None = None
    role: str | None = None
    # False for a tool that is found only as the task runs, and is taken for a misspelling.
    check_name: bool = True

    def __post_init__(self) -> None:
        if not isinstance(self.tool, str):
            raise InputError(f"Approve takes a tool's name, not {self.tool!r}.")
        if self.when is not None and (not callable(self.when) or iscoroutinefunction(self.when)):
            raise InputError("when= takes a plain function, such as lambda a: a['amount'] > 100.")
        if self.role is not None and not (isinstance(self.role, str) and self.role.strip()):
            raise InputError(f"role= takes a role's name, not {self.role!r}.")


# The service's, and those of each `task.run` around the code under way.
current_rules: ContextVar[tuple[Approve, ...]] = ContextVar("rules", default=())


def read_approve(approve: Sequence[str | Approve]) -> tuple[Approve, ...]:
    # A lone string would pass for a list of its letters, and a dict for a list of its keys.
    is_list = isinstance(approve, Collection) and not isinstance(approve, str | dict)
    if not is_list or not all(isinstance(each, str | Approve) for each in approve):
        raise InputError(f"approve= takes a list of str or Approve, not {approve!r}.")
    return tuple(Approve(each) if isinstance(each, str) else each for each in approve)
