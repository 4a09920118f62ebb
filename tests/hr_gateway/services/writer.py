"""Stands in for travel-writer: its name and its stages, with no sources behind them."""

from parrot import answer

from sennit import Service, Skill


async def handle(task):
    text = await answer(task, "travel-writer")
    if "BARE" not in task.text:
        task.data = {"raw_research_data": "notes", "structured_guide_content": "outline", "more": 1}
    return text


service = Service(
    "travel-writer",
    description="Writes travel guides",
    handler=handle,
    skills=[Skill("Guide", "Describes a destination.", tags=["trip", "hotel"])],
)
