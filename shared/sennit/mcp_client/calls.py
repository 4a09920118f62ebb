"""A task's calls to an MCP server."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any

from sennit.engine.effects import Effect
from sennit.engine.replay_guard import wait_until_safe
from sennit.engine.scopes import current_scope
from sennit.engine.step_keys import on_one_path
from sennit.engine.turn import Turn
from sennit.store import transitions
from sennit.values.errors import ToolError
from sennit.values.results import digest

if TYPE_CHECKING:
    from mcp.types import Tool

    from sennit.mcp_client.client import McpClient


class McpServers(dict[str, "McpClient"]):
    """One service's clients by name. Each is made at first use, as the SDK is slow to import."""

    def __init__(self, connect: Callable[[str], McpClient]) -> None:
        self._connect = connect

    def __missing__(self, name: str) -> McpClient:
        return self.setdefault(name, self._connect(name))


async def list_tools(turn: Turn, server: McpClient) -> list[Tool]:
    return await server.tools(turn.record.caller, turn.note, patient=turn.record.waits_out_outages)


async def call_tool(turn: Turn, server: McpClient, tool: str, arguments: dict[str, Any]) -> Any:
    record = turn.record
    return await server.call(
        record.caller, tool, arguments, turn.key, turn.note, patient=record.waits_out_outages
    )


async def use_tool(
    turn: Turn, servers: McpServers, name: str, tool: str, arguments: dict[str, Any]
) -> Any:
    step = f"mcp:{name}:{tool}"

    def earlier_call() -> str | None:
        # Its arguments are part of a step's name, so changed ones would make the call again.
        on_its_path = partial(on_one_path, current_scope.get().key)
        return turn.replay.ahead(step, on_its_path) if turn.replay.is_behind else None

    async def work() -> Any:
        server = servers[name]
        harmless = earlier_call() and await _only_reads(turn, server, tool)
        effect = Effect("mcp", tool, behind=lambda: None if harmless else earlier_call())
        await wait_until_safe(turn, effect)
        turn.begin(effect)
        transitions.count(turn.record, tool_calls=1)
        return await call_tool(turn, server, tool, arguments)

    return await turn.step(f"{step}:{digest(arguments)}", work, doing=name)


async def _only_reads(turn: Turn, server: McpClient, tool: str) -> bool:
    with suppress(ToolError):
        hints = (each.annotations for each in await list_tools(turn, server) if each.name == tool)
        return any(hint and hint.read_only_hint for hint in hints)
    return False
