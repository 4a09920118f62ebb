"""Graphs and swarms within a task: each run of one, and of each of its nodes, has a scope."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncGenerator, AsyncIterator, Callable
from contextlib import AsyncExitStack, aclosing
from contextvars import ContextVar
from functools import partial
from typing import Any

from strands import Agent
from strands.multiagent import Swarm
from strands.multiagent.graph import Graph

from sennit.agents.branch_input import BranchInput
from sennit.agents.branch_subject import facts_in
from sennit.agents.branches import branch_scope, end_in_order
from sennit.agents.context import within
from sennit.agents.journal import Journals
from sennit.agents.node_step import make_steps_of
from sennit.agents.refusals import refuse_if_unsafe
from sennit.agents.team_run import NodeRun, TeamRun, current_node
from sennit.engine.scopes import StepScope, current_scope
from sennit.engine.step_keys import ancestors, name_of, parent_of
from sennit.engine.turn import Turn

Start = Callable[..., AsyncIterator[Any]]


async def stream_team(
    turn: Turn, start: Start, team: Graph | Swarm, /, task: Any, *args: Any, **options: Any
) -> AsyncGenerator[Any, None]:
    await refuse_if_unsafe(turn, team)
    if isinstance(team, Swarm):
        _lend_handoff(team)
    node = current_node.get()
    values: dict[ContextVar[Any], Any] = {}
    if node is None or node.executor is not team:
        values[current_node] = NodeRun(TeamRun(), team)
    async with AsyncExitStack() as stack:
        if turn.record.began_in_format > 1:
            facts = facts_in(args[0] if args else options.get("invocation_state"))
            given = BranchInput([sorted(team.nodes)], task, facts)
            scope = values[current_scope] = await stack.enter_async_context(
                branch_scope(turn, "team", given)
            )
            await _check_nodes(turn, scope, team)
        events = within(start(task, *args, **options), values)
        async for event in await stack.enter_async_context(aclosing(events)):
            if event.get("type") == "multiagent_result" and current_scope in values:
                await end_in_order(turn, scope)
            yield event


def _lend_handoff(swarm: Swarm) -> None:
    """If an earlier task made the swarm, only that task's copies of its agents got the tool."""
    for node in swarm.nodes.values():
        if "handoff_to_agent" not in node.executor.tool_registry.registry:
            node.executor.tool_registry.process_tools([swarm._create_handoff_tool()])


async def _check_nodes(turn: Turn, scope: StepScope, team: Graph | Swarm) -> None:
    """An upgrade may have renamed or moved a node, which would then do its work again."""
    if turn.replay.finished.get(f"{scope.key}/begin#1"):
        stored = turn.local(_stored_nodes).get(scope.key, set())
        if gone := stored - {_name(node) for node in team.nodes}:
            why = f"it no longer has the {min(gone).replace(':', ' ', 1)}, which had begun"
            await turn.abort(turn.replay.diverged(why))


def _stored_nodes(turn: Turn) -> dict[str, set[str]]:
    nodes = defaultdict(set)
    for key in {outer for step in turn.replay.finished for outer in ancestors(step)}:
        if (name := name_of(key)).startswith("node:"):
            nodes[parent_of(key)].add(name)
    return nodes


def _name(node_id: object) -> str:
    return f"node:{str(node_id).replace('#', '')}"


async def execute_node(
    turn: Turn, start: Start, _: object, node: Any, /, *args: Any
) -> AsyncGenerator[Any, None]:
    outer, scope = current_node.get(), None
    assert outer
    path = f"{outer.path} / {node.node_id}".removeprefix(" / ")
    # Named here, since whichever node began first would name it otherwise.
    turn.local(Journals).of_variables(args[-1])

    async def begin() -> StepScope:
        return turn.open_scope(_name(node.node_id))

    if turn.record.began_in_format > 1:
        scope = await turn.loop.run(begin)
    if not isinstance(node.executor, Agent | Graph | Swarm):
        make_steps_of(type(node.executor))
    values: dict[ContextVar[Any], Any] = {
        current_scope: scope or current_scope.get(),
        current_node: NodeRun(outer.team, node.executor, path, scope),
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
                elif scope and "result" in event.get("event", ()):
                    # A replayed node would end before those beside it have read their input.
                    await asyncio.sleep(0)
                    await end_in_order(turn, scope)
                yield event
    finally:
        if scope:
            turn.loop.call(partial(turn.close_scope, scope))
