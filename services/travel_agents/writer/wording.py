"""The parts of the final guide that code writes: all of it, where there is no model."""

from travel_agents import layout
from travel_agents.prose import listed
from travel_agents.research import KINDS_OF, Research, Topic

_LICENCE = "[CC BY-SA 4.0](https://creativecommons.org/licenses/by-sa/4.0/)"
_LEAD_INS: dict[Topic, str] = {
    "sights": "If this is your first visit, start with these.",
    "history": "A little of the past will make what you see mean more.",
    "food": "Come hungry: a good meal is the quickest way to feel at home.",
}


def opening(research: Research) -> str:
    notices = [f"> {notice}" for notice in research.notices]
    if research.follow_up:
        return layout.joined([f"# More on {research.destination}", *notices])
    summary = research.summary.text if research.summary else ""
    welcome = f"{summary} Here is what you need to get started.".strip()
    return layout.joined([f"# Get Started: {research.destination}", *notices, welcome])


def body(research: Research, outline: str) -> str:
    """The outline, with a word of welcome under each heading that has a full list."""
    lead_ins = {
        layout.heading(topic): lead_in
        for topic, lead_in in _LEAD_INS.items()
        if not research.follow_up and KINDS_OF[topic][0] not in research.gaps
    }
    paragraphs: list[str] = []
    for paragraph in outline.strip().split("\n\n"):
        paragraphs += filter(None, [paragraph, lead_ins.get(paragraph)])
    return layout.joined(paragraphs)


def closing(research: Research) -> str:
    farewell = "Enjoy your trip! Hours and prices change, so check them before you set out."
    pages = "\n".join(f"- [{page.title}]({page.url})" for page in research.web_pages)
    paragraphs = [
        "" if research.follow_up else farewell,
        "## Suggested Web Pages",
        pages or "None this time: no source could be reached to vouch for a link.",
        _attribution(research),
    ]
    return "\n\n".join(filter(None, paragraphs)) + "\n"


def _attribution(research: Research) -> str:
    credits = []
    for site in ("Wikivoyage", "Wikipedia"):
        pages = [f"[{s.title}]({s.url})" for s in research.sources() if s.site == site]
        if pages:
            credits.append(f"{site} ({', '.join(pages)})")
    if not credits:
        return ""
    return f"*Text adapted from {listed(credits)}, by their contributors, under {_LICENCE}.*"
