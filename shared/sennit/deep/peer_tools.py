"""A peer as a sub-agent. Its answer is saved word for word, so that no model need retype it."""

from contextlib import suppress
from pathlib import PurePosixPath

from strands import ToolContext, tool
from strands.types.tools import AgentTool

from sennit.deep.arguments import RemoteSpec
from sennit.deep.budget import Budget
from sennit.deep.offload import save_once
from sennit.deep.workspace import Workspace
from sennit.values.cards import Card
from sennit.values.errors import InputError, SennitError
from sennit.values.results import Result

FOLDER = "answers"


def peer_tool(peer: RemoteSpec | Card, workspace: Workspace, budget: Budget) -> AgentTool:
    # The A2A SDK is slow to import, and most deep agents have no peer.
    from sennit.agents.step_memory import charge
    from sennit.deep import remote
    from sennit.task import current_task

    card = peer if isinstance(peer, Card) else remote.card_of(peer)

    @tool(name=card.tool_name, description=card.tool_description, context=True)
    async def ask(question: str, tool_context: ToolContext) -> str:
        """Ask a peer.

        Args:
            question: One plain question. The agent sees neither this conversation nor the files.
        """
        request = tool_context.invocation_context
        if isinstance(peer, Card):
            result = await current_task().call(peer.name, question)
        else:
            spent = request.usage["totalTokens"] if request else 0
            left = budget.tokens and max(budget.tokens - spent, 0)
            depth = getattr(tool_context.agent, "depth", 0) + 1
            result = await remote.ask(peer, question, left, depth)
        if request:
            charge(request, result.usage)
        return _report(card.name, question, result, workspace)

    return ask


def _report(name: str, question: str, result: Result, workspace: Workspace) -> str:
    if result.request and result.request.kind == "question":
        return f"{name} asks back: {result.request.text}\nAsk it again, with that settled."
    if result.request:
        raise SennitError(f"{name} needs a person's approval, which only a service can wait for.")
    if result.state != "completed":
        raise result.error.error() if result.error else SennitError(f"{name} {result.state} it.")
    answer = result.text or result.model_dump_json(include={"data"}, indent=1)
    saved, unsaved = [], [file.name for file in result.files]
    with suppress(InputError):
        saved.append(save_once(workspace, FOLDER, f"{name} {question}", answer, "md"))
    for file in result.files:
        path = PurePosixPath(file.name)
        with suppress(InputError, UnicodeDecodeError):
            text, suffix = file.content.decode(), path.suffix[1:] or "txt"
            saved.append(save_once(workspace, FOLDER, f"{name} {path.stem}", text, suffix))
            unsaved.remove(file.name)
    notes = [f"Saved as {', '.join(saved)}."] if saved else []
    notes += [f"Not saved, as binary or too large: {', '.join(unsaved)}."] if unsaved else []
    return "\n\n".join([*notes, answer])
