"""Holds a tool call until a person has approved it."""

import json

from strands.types.tools import ToolResult, ToolUse

from sennit.agents.context import AgentRun
from sennit.engine.requests import approval
from sennit.engine.scopes import current_scope


async def denial_of(run: AgentRun, use: ToolUse) -> ToolResult | None:
    """Wait for an approver, if the tool needs one. Gives the result of a call that is denied."""
    if use["name"] not in run.approve and not _was_decided(run, use["name"]):
        return None
    arguments = use["input"] if isinstance(use["input"], dict) else {"input": use["input"]}
    decision = await approval(
        run.turn,
        f"{run.turn.record.hop.agent} wants to run {use['name']} with {json.dumps(arguments)}",
        ("approve", "deny"),
        use["name"],
        arguments,
        covers="tool",
    )
    if decision.text == "approve":
        return None
    text = "A person denied this call, so it was not run. Do not try it again; tell the user."
    return {"toolUseId": use["toolUseId"], "status": "error", "content": [{"text": text}]}


def _was_decided(run: AgentRun, tool: str) -> bool:
    """Whether this call was put to a person, or the tool denied, whatever `approve=` now says."""
    record, here = run.turn.record, current_scope.get().peek_key("approval")
    for reply in record.approvals:
        request, place = reply.decision.request, reply.place
        by_agent = place.covers == "tool" if place else request.choices == ["approve", "deny"]
        binds = reply.decision.text != "approve" or (place is not None and place.key == here)
        if by_agent and binds and (request.agent, request.tool) == (record.hop.agent, tool):
            return True
    return False
