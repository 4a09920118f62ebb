"""The Strands graph: the Sentinel and the Guardian side by side, and then the Emitter."""

from collections.abc import Awaitable, Callable
from typing import Any

from strands.multiagent import GraphBuilder
from strands.multiagent.base import MultiAgentBase, MultiAgentResult, Status
from strands.multiagent.graph import GraphState

from pay_audit.card import DecisionCardPayload
from pay_audit.channels import (
    CARD,
    EMITTER,
    ERRORS,
    GUARDIAN,
    SENTINEL,
    AuditState,
    ChannelWrite,
    StateAccess,
)
from pay_audit.emitter import run_emitter
from pay_audit.guardian import run_guardian
from pay_audit.packet import Packet
from pay_audit.sentinel import run_sentinel
from sennit import SennitError, Task

Work = Callable[[Task, Packet, StateAccess], Awaitable[None]]


class AuditNode(MultiAgentBase):
    """A graph node that runs as a durable step, so that it never runs again once finished."""

    def __init__(
        self, name: str, work: Work, task: Task, packet: Packet, state: AuditState
    ) -> None:
        super().__init__()
        self.id = name
        self._work, self._task, self._packet, self._state = work, task, packet, state

    async def invoke_async(self, *_: Any, **__: Any) -> MultiAgentResult:
        try:
            writes = [
                ChannelWrite.model_construct(**w) for w in await self._task.step(self.id, self._run)
            ]
        except SennitError as error:
            # Strands would cancel the other node. The card must still show what that one found.
            failed = StateAccess(self._state, self.id)
            failed.append(ERRORS, [f"{self.id} failed: {error}"])
            writes = failed.writes
        self._state.commit(self.id, writes)
        return MultiAgentResult(status=Status.COMPLETED)

    async def _run(self) -> list[ChannelWrite]:
        access = StateAccess(self._state, self.id)
        await self._work(self._task, self._packet, access)
        return access.writes


async def run_graph(task: Task, packet: Packet) -> DecisionCardPayload:
    state, builder = AuditState(), GraphBuilder()
    for name, work in ((SENTINEL, run_sentinel), (GUARDIAN, run_guardian), (EMITTER, run_emitter)):
        builder.add_node(AuditNode(name, work, task, packet, state), name)
    for name in (SENTINEL, GUARDIAN):
        builder.add_edge(name, EMITTER, condition=_both_finished)
    await builder.set_max_node_executions(3).build().invoke_async("Audit the packet.")
    if (card := state.read(CARD)) is None:
        raise SennitError(" ".join(state.entries(ERRORS)))
    return card


def _both_finished(state: GraphState) -> bool:
    """The barrier: by itself, a Strands node starts when any one of its edges is ready."""
    return {SENTINEL, GUARDIAN} <= {node.node_id for node in state.completed_nodes}
