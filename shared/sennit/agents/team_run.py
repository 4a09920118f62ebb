"""What the nodes of one run of a graph or a swarm share."""

from collections import Counter
from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass, field

from strands import Agent
from strands.types.content import Messages

from sennit.engine.scopes import StepScope


@dataclass
class TeamRun:
    """What `task.run` asks of a graph or swarm, and of those that are its nodes."""

    reports: bool = False
    # Gives an agent the conversation so far.
    history: Callable[[Agent], object] = lambda _: None
    visits: Counter[str] = field(default_factory=Counter)
    _recalled: list[Messages] = field(default_factory=list)

    def recall(self, agent: Agent) -> None:
        # A node that was reset has a new list, and one that is visited again has not.
        if not any(agent.messages is messages for messages in self._recalled):
            self._recalled.append(agent.messages)
            self.history(agent)


@dataclass(frozen=True)
class NodeRun:
    """The node under way. What `task.run` was given counts as one too, with no name."""

    team: TeamRun
    executor: object
    path: str = ""
    scope: StepScope | None = None


current_node: ContextVar[NodeRun | None] = ContextVar("node", default=None)
