"""Chooses a specialist, and hands it the task."""

from hr_gateway.routing import clear_choice, named_in
from sennit import Task


async def handle(task: Task) -> None:
    await task.forward(task.requested_agent or await _specialist(task))


async def _specialist(task: Task) -> str:
    async def route() -> tuple[str | None, dict[str, str]]:
        cards = await task.agents()
        previous = task.history[-1].agent if task.history else None
        return clear_choice(task.text, cards, previous), {c.name: c.description for c in cards}

    # A step, so that a task stays with its agent even if other cards appear before a restart.
    chosen, agents = await task.step("route", route)
    while chosen is None:
        menu = "\n".join(f"- {name}: {description}" for name, description in agents.items())
        reply = await task.ask(f"Which agent do you mean?\n{menu}", choices=list(agents))
        chosen = named_in(reply, list(agents))
    return str(chosen)
