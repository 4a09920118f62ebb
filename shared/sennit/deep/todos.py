"""The plan: Strands' todo list, with items of just a content and a status."""

from typing import Literal

from strands import ToolContext, tool
from strands.vended_plugins.todos import Todos
from typing_extensions import TypedDict


class Todo(TypedDict):
    content: str
    status: Literal["pending", "in_progress", "completed"]


class Plan(Todos):
    """The plugin that gives an agent its `todo_write` tool."""

    @tool(name="todo_write", context=True)
    async def todo_write(self, todos: list[Todo], tool_context: ToolContext) -> str:  # type: ignore[override]
        """Write your plan, and write it again whenever a step starts or ends.

        Args:
            todos: The whole list. Each item has `content` and `status`, which is pending,
                in_progress or completed.
        """
        tool_context.agent.state.set("todos", todos)
        return checklist(todos) or "The plan is empty."


def checklist(todos: list[Todo]) -> str:
    return "\n".join(f"- [{todo['status']}] {todo['content']}" for todo in todos)
