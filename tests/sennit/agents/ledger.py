"""The world outside a shape: a tool with an effect, a model, and a record of what both did."""

import json
import tempfile
from collections import Counter
from dataclasses import dataclass

from strands import tool
from strands.types.exceptions import ContextWindowOverflowException

from sennit.engine.scopes import current_scope
from sennit.testing import ModelRequest, Reply, ScriptedModel, ToolCall
from sennit.values.results import digest

from .plans import SEEN


@dataclass(frozen=True)
class Entry:
    what: str
    # The key of Sennit's scope in which it happened. Empty outside a task.
    scope: str
    # None for an effect.
    request: ModelRequest | None


class Ledger:
    def __init__(self, parent_folder):
        self._parent_folder = parent_folder
        self.reset()

        @tool
        def charge(item: str) -> str:
            """Charge the customer for an item."""
            self.record(f"charge {item}")
            return f"Charged for {item}"

        self.charge = charge

    def reset(self):
        """Begin the record of another task, with an empty folder."""
        self.entries = []
        # Model calls that did not fit the window.
        self.refused = 0
        self.folder = tempfile.mkdtemp(dir=self._parent_folder)

    def record(self, what, request=None):
        scope = current_scope.get(None)
        self.entries.append(Entry(what, scope.key if scope else "", request))

    def effects(self):
        return Counter(each.what for each in self.entries if not each.request)

    def charges(self):
        return Counter(each.what for each in self.entries if each.what.startswith("charge "))

    def model_calls(self):
        """Those that finished."""
        return Counter(each.what for each in self.entries if each.request and each.request.finished)

    def new_model(self):
        return ScriptedModel(self._reply)

    def _reply(self, request):
        """Follows the plan in the system prompt. Any other input gives another answer."""
        plan, _ = json.JSONDecoder().raw_decode(request.system)
        if plan["window"] and len(request.messages) > plan["window"]:
            self.refused += 1
            raise ContextWindowOverflowException("Too many messages")
        messages = [
            [each.role, each.text, [[use.name, use.arguments] for use in each.tools]]
            for each in request.messages
        ]
        seen = digest(request.system, messages)[:8]
        answer = f"{plan['role']} read {len(messages)} messages, {seen}"
        self.record(answer, request)

        results = len(request.tool_results)
        for turn in plan["turns"]:
            if results <= 0:
                return Reply(tools=[ToolCall(name, _fill(given, seen)) for name, given in turn])
            results -= len(turn)
        return json.dumps({"summary": answer}) if plan["as_json"] else answer


def _fill(arguments, seen):
    return {
        name: value.replace(SEEN, seen) if isinstance(value, str) else value
        for name, value in arguments.items()
    }
