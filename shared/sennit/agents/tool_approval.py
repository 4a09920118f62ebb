"""Holds a tool call until a person has approved it."""

import json
import logging
from typing import Any

from pydantic_core import to_jsonable_python
from strands.middleware import ExecuteToolContext
from strands.tools.decorator import DecoratedFunctionTool
from strands.types.tools import ToolResult

from sennit.engine.requests import approval
from sennit.engine.scopes import current_scope
from sennit.engine.turn import Turn
from sennit.values.approve import Approve, current_rules

log = logging.getLogger(__name__)


async def denial_of(turn: Turn, context: ExecuteToolContext) -> ToolResult | None:
    """Wait for the approvers that this call needs. Gives the result of a call that is denied."""
    use = context.tool_use
    # A hook may have put another tool behind the name that the model gave.
    names = {use["name"], context.tool.tool_name if context.tool else ""}
    rules = [rule for rule in current_rules.get() if rule.tool in names]
    roles = _roles_that_decided(turn, use["name"])
    roles += [rule.role for rule in rules if _applies(rule, context)]
    if not roles:
        return None
    given = use["input"] if isinstance(use["input"], dict) else {"input": use["input"]}
    # A direct call may pass any object.
    arguments = to_jsonable_python(given, fallback=lambda other: f"<{type(other).__name__}>")
    text = f"{turn.record.hop.agent} wants to run {use['name']} with {json.dumps(arguments)}"
    for role in dict.fromkeys(filter(None, roles)) or [None]:
        choices = "approve", "deny"
        decision = await approval(
            turn, text, choices, use["name"], arguments, covers="tool", role=role
        )
        if decision.text != "approve":
            why = (
                "A person denied this call, so it was not run. Do not try it again; tell the user."
            )
            return {"toolUseId": use["toolUseId"], "status": "error", "content": [{"text": why}]}
    return None


def _applies(rule: Approve, context: ExecuteToolContext) -> bool:
    if rule.when is None:
        return True
    arguments: Any = context.tool_use["input"]
    try:
        if isinstance(context.tool, DecoratedFunctionTool):
            # As the function gets them: with its defaults, and "150" as a number.
            arguments = context.tool._metadata.validate_input(arguments)
        return bool(rule.when(dict(arguments)))
    except Exception as error:
        log.warning("The rule for %s raised %s, so the call waits", rule.tool, type(error).__name__)
        return True


def _roles_that_decided(turn: Turn, tool: str) -> list[str | None]:
    """Who was asked about this call, or denied the tool, whatever `approve=` now says."""
    record, here, roles = turn.record, f"{current_scope.get().key}/approval#", []
    for reply in record.approvals:
        request, place = reply.decision.request, reply.place
        by_agent = place.covers == "tool" if place else request.choices == ["approve", "deny"]
        binds = reply.decision.text != "approve" or (place and place.key.startswith(here))
        if by_agent and binds and (request.agent, request.tool) == (record.hop.agent, tool):
            roles.append(request.role)
    return roles
