"""A task's calls to an MCP server."""

from __future__ import annotations

from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any

from sennit.errors import ToolError
from sennit.results import digest
from sennit.tasks.effects import Effect
from sennit.tasks.replay import on_one_path
from sennit.tasks.replay_guard import wait_until_safe
from sennit.tasks.surroundings import Surroundings
from sennit.tasks.turn import Turn, passage

if TYPE_CHECKING:
    from mcp.types import Tool

    from sennit.tools.client import ToolServer


async def list_tools(turn: Turn, server: ToolServer) -> list[Tool]:
    return await server.tools(turn.record.caller, turn.note, patient=turn.record.is_patient)


async def call_tool(turn: Turn, server: ToolServer, tool: str, arguments: dict[str, Any]) -> Any:
    record = turn.record
    return await server.call(
        record.caller, tool, arguments, turn.key, turn.note, patient=record.is_patient
    )


async def use_tool(
    turn: Turn, around: Surroundings, name: str, tool: str, arguments: dict[str, Any]
) -> Any:
    step = f"mcp:{name}:{tool}"

    def earlier_call() -> str | None:
        # Its arguments are part of a step's name, so changed ones would make the call again.
        on_its_path = partial(on_one_path, passage.get().key)
        return turn.replay.ahead(step, on_its_path) if turn.replay.is_behind else None

    async def work() -> Any:
        server = around.tool_server(name)
        harmless = earlier_call() and await _only_reads(turn, server, tool)
        effect = Effect("mcp", tool, behind=lambda: None if harmless else earlier_call())
        await wait_until_safe(turn, effect)
        turn.begin(effect)
        turn.record.hop.tool_calls += 1
        return await call_tool(turn, server, tool, arguments)

    return await turn.step(f"{step}:{digest(arguments)}", work, doing=name)


async def _only_reads(turn: Turn, server: ToolServer, tool: str) -> bool:
    with suppress(ToolError):
        hints = (each.annotations for each in await list_tools(turn, server) if each.name == tool)
        return any(hint and hint.read_only_hint for hint in hints)
    return False
