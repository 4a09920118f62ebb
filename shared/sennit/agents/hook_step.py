"""A hook that acts once for each event: a step, stored with what it changed in the event."""

import asyncio
import inspect
from collections.abc import Callable
from dataclasses import fields
from typing import Any

from strands.hooks import AfterToolCallEvent, BeforeToolCallEvent
from strands.interrupt import Interrupt, InterruptException

from sennit.agents.context import current_event, setting
from sennit.agents.stored_values import freeze, thaw
from sennit.agents.tool_replay import is_direct
from sennit.engine.effects import Effect
from sennit.engine.turn import Turn, current_turn
from sennit.values.results import digest


async def hook_step(name: str, hook: Callable[[Any], Any], event: Any) -> None:
    if (turn := current_turn.get()) is None:
        if inspect.isawaitable(result := hook(event)):
            await result
        return

    async def call() -> dict[str, Any]:
        turn.begin(Effect("step", name, hook))
        before, tool = freeze(_changeable(event)), getattr(event, "selected_tool", None)
        try:
            blocks = not inspect.iscoroutinefunction(hook)
            result = await asyncio.to_thread(hook, event) if blocks else hook(event)
            if inspect.isawaitable(result):
                await result
        except InterruptException as raised:
            return {"interrupt": raised.interrupt.to_dict()}
        if tool is not getattr(event, "selected_tool", None):
            event.selected_tool = tool
            raise TypeError(f"{name} acts once, so a replay would not choose that tool. Split it.")
        after = freeze(_changeable(event))
        return {"set": {field: value for field, value in after.items() if value != before[field]}}

    outcome = await turn.step(f"hook:{name}:{_subject(event)}", call, f"the hook {name}")
    if "interrupt" in outcome:
        interrupt = Interrupt(**outcome["interrupt"])
        asker = event.agent if hasattr(event, "agent") else event.source
        raise InterruptException(
            asker._interrupt_state.interrupts.setdefault(interrupt.id, interrupt)
        )
    for field, value in thaw(outcome["set"]).items():
        if isinstance(held := _changeable(event)[field], dict):
            # In place, since Strands keeps its own reference to a message.
            held.clear()
            held.update(value)
        else:
            setattr(event, field, value)


async def name_event(_: Turn, invoke: Callable[[Any], Any], __: object, event: Any) -> Any:
    """An agent that a hook asks about one tool call must not replay its verdict on another."""
    if not isinstance(event, BeforeToolCallEvent | AfterToolCallEvent):
        return await invoke(event)
    with setting(current_event, _subject(event)):
        return await invoke(event)


def _changeable(event: Any) -> dict[str, Any]:
    """The event's fields that a hook may set, and the message that it may edit."""
    names = {field.name for field in fields(event) if event._can_write(field.name)}
    values = {name: getattr(event, name) for name in names - {"selected_tool"}}
    holders = (event, getattr(event, "stop_response", None), getattr(event, "result", None))
    messages = (getattr(holder, "message", None) for holder in holders)
    return values | {"message": next(filter(None, messages), None)}


def _subject(event: Any) -> str:
    """Tells apart the events of tool calls that run side by side."""
    about: Any = getattr(event, "node_id", None)
    if use := getattr(event, "tool_use", None):
        direct = is_direct(event.agent, use)
        about = [use["name"], freeze(use["input"]) if direct else use["toolUseId"]]
    return digest(type(event).__name__, about)
