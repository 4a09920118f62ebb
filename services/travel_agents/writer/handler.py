"""Calls the researcher, then the guide, and writes the traveller's guide from their work."""

from __future__ import annotations

from typing import TYPE_CHECKING

from travel_agents import drafting, guide_service, researcher_service
from travel_agents.research import read_research
from travel_agents.screen import Screen
from travel_agents.writer import wording

if TYPE_CHECKING:
    from sennit import Task

_ROLE = (
    'You write a client\'s "get started" travel guide from an outline. Be warm, clear and brief, '
    "and speak to what the traveller asked. The client has already read the opening, so begin "
    "with the first heading, and lead into each list with one friendly sentence."
)


async def handle(task: Task) -> None:
    await task.progress("Researching the destination (1 of 3)")
    found = await task.call(researcher_service.name, task.text)
    research = read_research(found.data)
    task.data["destination"] = research.destination
    task.data["origin"] = research.origin
    task.data["raw_research_data"] = research.model_dump_json(indent=2, exclude_none=True)
    opening = wording.opening(research)
    await task.say(opening)

    await task.progress("Arranging the findings (2 of 3)")
    outline = (await task.call(guide_service.name, "Arrange this.", data=found.data)).text
    task.data["structured_guide_content"] = outline.strip()

    await task.progress("Writing the guide (3 of 3)")
    if task.has_model:
        await drafting.draft(
            task,
            Screen(research),
            f"{_ROLE} {drafting.section_rules(research)}",
            drafting.as_data(question=task.text, opening=opening, outline=outline),
        )
    else:
        await task.say(wording.body(research, outline))
    await task.say(wording.closing(research))
