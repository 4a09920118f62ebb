"""Graphs and swarms within a task: each node has a scope, and a node of your own is a step."""

import asyncio
from collections import Counter
from collections.abc import AsyncGenerator, AsyncIterator, Callable
from contextlib import AsyncExitStack, aclosing
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import partial
from typing import Any
from weakref import WeakSet

from strands import Agent
from strands.multiagent import Swarm
from strands.multiagent.graph import Graph
from strands.types.content import Messages

from sennit.agents.context import within
from sennit.agents.isolation import isolate_attributes
from sennit.agents.journal import Journals
from sennit.agents.refusals import refuse_if_unsafe
from sennit.agents.step_memory import StepMemory
from sennit.agents.stored_values import freeze, thaw
from sennit.engine.branches import branch_scope
from sennit.engine.effects import Effect
from sennit.engine.patching import wrap_in_task
from sennit.engine.replay_guard import wait_until_safe
from sennit.engine.scopes import StepScope, current_scope
from sennit.engine.turn import Turn

Start = Callable[..., AsyncIterator[Any]]


@dataclass
class TeamRun:
    """What `task.run` asks of a graph or swarm, and of those that are its nodes."""

    reports: bool = False
    # Gives an agent the conversation so far.
    history: Callable[[Agent], None] = lambda _: None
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
_own_node_classes: WeakSet[type] = WeakSet()


async def stream_team(
    turn: Turn, start: Start, team: Graph | Swarm, /, task: Any, *args: Any, **options: Any
) -> AsyncGenerator[Any, None]:
    await refuse_if_unsafe(turn, team)
    node = current_node.get()
    values: dict[ContextVar[Any], Any] = {}
    if node is None or node.executor is not team:
        values[current_node] = NodeRun(TeamRun(), team)
    async with AsyncExitStack() as stack:
        # Format 0001 gave a graph and its nodes no scopes, and their steps must still be found.
        if not turn.replay.began_in_format_0001:
            scope = branch_scope(turn, "team", sorted(team.nodes), freeze(task))
            values[current_scope] = await stack.enter_async_context(scope)
        events = within(start(task, *args, **options), values)
        async for event in await stack.enter_async_context(aclosing(events)):
            yield event


async def execute_node(
    turn: Turn, start: Start, _: object, node: Any, /, *args: Any
) -> AsyncGenerator[Any, None]:
    outer, is_scoped = current_node.get(), not turn.replay.began_in_format_0001
    assert outer
    path, executor = f"{outer.path} / {node.node_id}".removeprefix(" / "), node.executor
    # Named here, since whichever node began first would name it otherwise.
    turn.local(Journals).of_variables(args[-1])
    is_step = not isinstance(executor, Agent | Graph | Swarm)
    if is_step and is_scoped:
        make_steps_of(type(executor))

    async def begin() -> StepScope | None:
        return turn.open_scope(f"node:{str(node.node_id).replace('#', '')}") if is_scoped else None

    scope = await turn.loop.run(begin)
    values: dict[ContextVar[Any], Any] = {
        current_scope: scope or current_scope.get(),
        current_node: NodeRun(outer.team, executor, path, scope),
    }
    outer.team.visits[path] += 1
    visit = outer.team.visits[path]
    label = path if visit == 1 else f"{path} (visit {visit})"
    report = turn.note if outer.team.reports else lambda _: None
    turn.loop.call(partial(report, f"{label} is working"))
    try:
        async with aclosing(within(start(node, *args), values)) as events:
            async for event in events:
                if event.get("type") == "multiagent_node_stop":
                    status = event["node_result"].status.value
                    ending = {"completed": "has finished", "failed": "has failed"}.get(status)
                    turn.loop.call(partial(report, f"{label} {ending or 'is waiting'}"))
                    # A replayed node ends at once, before those beside it have read their input.
                    await asyncio.sleep(0)
                yield event
    finally:
        if scope:
            turn.loop.call(partial(turn.close_scope, scope))


def make_steps_of(cls: type) -> None:
    if cls not in _own_node_classes:
        _own_node_classes.add(cls)
        wrap_in_task(cls, "stream_async", _stream_own_node)


def _stream_own_node(
    turn: Turn, start: Start, executor: object, /, *args: Any, **options: Any
) -> Any:
    node = current_node.get()
    if node is None or node.executor is not executor:
        return start(*args, **options)
    state = args[1] if len(args) > 1 else options.get("invocation_state")
    isolate_attributes(executor)
    name = node.path.rpartition(" / ")[2] or type(executor).__name__
    memory = StepMemory(
        turn, None, [executor, *[state] * (state is not None)], options.get("invocation_context")
    )

    async def work() -> dict[str, Any]:
        effect, result = Effect("step", name), None
        await wait_until_safe(turn, effect)
        turn.begin(effect)
        with memory.recording():
            events = within(start(*args, **options), {current_node: None})
            async for event in events:
                result = event.get("result", result)
            return {"result": freeze(result), **memory.changes()}

    async def events() -> AsyncGenerator[dict[str, Any], None]:
        outcome = await turn.step(f"step:{name.replace('#', '')}", work, f"the node {name}")
        memory.replay(outcome)
        yield {"result": thaw(outcome["result"])}

    return events()
