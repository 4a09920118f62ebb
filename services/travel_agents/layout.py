"""The research as Markdown, under the guide's headings."""

from collections.abc import Collection

from travel_agents.research import KINDS_OF, Item, Kind, Research, Topic

HEADINGS: dict[Topic, str] = {
    "sights": "Must-See Attractions",
    "history": "Historical Highlights",
    "stay": "Where to Stay",
    "food": "Culinary Delights",
    "practical": "Good to Know",
}
_CAPTIONS: dict[Kind, str] = {
    "areas": "Good places to base yourself:",
    "hotels": "Addresses to try:",
    "foods": "Local flavours to look for:",
    "restaurants": "Places to eat:",
}


def heading(topic: Topic) -> str:
    return f"## {HEADINGS[topic]}"


def bullet(item: Item) -> str:
    label = " ".join(
        filter(None, [item.name and f"**{item.name}**", item.where and f"({item.where})"])
    )
    return "- " + ": ".join(filter(None, [label, item.text]))


def section(research: Research, topic: Topic, but: Collection[str] = ()) -> list[str]:
    """A topic's paragraphs, without the items whose keys are in `but`."""
    paragraphs = [heading(topic)]
    for kind in KINDS_OF[topic]:
        gap = research.gaps.get(kind)
        if items := [item for item in research.of(kind) if item.key not in but]:
            paragraphs += filter(None, [gap or _CAPTIONS.get(kind), "\n".join(map(bullet, items))])
        elif gap:
            paragraphs.append(gap)
    return paragraphs


def outline(research: Research) -> str:
    return joined([each for topic in research.topics for each in section(research, topic)])


def joined(paragraphs: list[str]) -> str:
    return "".join(f"{paragraph}\n\n" for paragraph in paragraphs)
