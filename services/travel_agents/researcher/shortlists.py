"""Reads a destination's page and those around it, into a shortlist for each part of the guide."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from pydantic import ValidationError

from travel_agents.research import Citation, Item, Research, WebPage
from travel_agents.researcher import history, sights, venues
from travel_agents.researcher.blurbs import blurb, readable, shortened
from travel_agents.researcher.page import LEAD, LinkedPlace, WikiPage
from travel_agents.researcher.ranking import Candidate
from travel_agents.researcher.wikis import Article, Wiki, WikiReader

_MOST_DISTRICTS = 30
_MOST_CITIES = 9
_MOST_PARENTS = 2
_WEB_PAGES = 5
_OFFICIAL = re.compile(r"\b(touris[mt]|visitors?|official)\b", re.IGNORECASE)


def build_shortlists(
    page: WikiPage, reader: WikiReader, wikipedia: Wiki | None, practical: Sequence[str] = ()
) -> Research:
    pages, smaller = _smaller_places(page, reader)
    article = _wikipedia_article(page, wikipedia) if wikipedia else None
    landmarks = sights.landmarks(page, smaller)
    if wikipedia:
        _describe(landmarks, wikipedia)
    return Research(
        destination=page.name,
        origin="sample" if page.source.site == "sample" else "live",
        summary=_summary(page, article),
        landmarks=_items(landmarks),
        history=_items(history.facts(page, article)),
        areas=_items(venues.areas(page, pages)),
        hotels=_items(venues.hotels(page, smaller)),
        foods=_items(_dishes(page, reader, smaller)),
        restaurants=_items(venues.restaurants(page, smaller)),
        practical=[item for subject in practical if (item := _advice(page, subject))],
        web_pages=_web_pages(page, article, landmarks, smaller),
    )


def is_divided(page: WikiPage) -> bool:
    """Whether the place's listings are on district or city pages, not all of which are read."""
    return bool(page.districts or page.cities or page.regions)


def _items(candidates: list[Candidate]) -> list[Item]:
    return [candidate.item for candidate in candidates]


def _smaller_places(
    page: WikiPage, reader: WikiReader
) -> tuple[dict[str, WikiPage], dict[str, WikiPage]]:
    """The pages of its districts or cities: once by title, and once by display name."""
    if page.districts:
        pages = _read(page.districts, _MOST_DISTRICTS, reader)
    else:
        pages = _read(page.cities or page.regions, _MOST_CITIES, reader)
    named = {each.name: each for each in pages.values() if each.title != page.title}
    # A country's first city is its capital, whose listings may be one level further down.
    capital = None if page.districts else next(iter(pages.values()), None)
    if capital and capital.districts:
        districts = _read(capital.districts, _MOST_CITIES, reader).values()
        named |= {f"{each.name}, {capital.name}": each for each in districts}
    return pages, named


def _read(places: list[LinkedPlace], most: int, reader: WikiReader) -> dict[str, WikiPage]:
    titles = [title for place in places for title in place.titles][:most]
    articles = reader.pages(titles).items()
    return {
        title: WikiPage(article) for title, article in articles if not article.is_disambiguation
    }


def _wikipedia_article(page: WikiPage, wikipedia: Wiki) -> Article | None:
    """Wikipedia's article, unless the same title there is another place."""
    title = page.title.rpartition("/")[2]
    article = wikipedia.extract(title)
    if article is None or article.is_disambiguation:
        return None
    if page.article.wikidata and article.wikidata:
        return article if page.article.wikidata == article.wikidata else None
    # A district called "Downtown" or "North" shares its name with much else.
    return article if page.title.partition("/")[0] in article.text or title == page.title else None


def _describe(landmarks: list[Candidate], wikipedia: Wiki) -> None:
    """Where a listing says little, Wikipedia may say what the sight is."""
    terse = [c for c in landmarks if len(c.item.text) < 60 and (c.wikipedia or c.wikidata)]
    intros = wikipedia.intros([c.wikipedia or c.item.name for c in terse])
    for each in terse:
        intro = intros.get(each.wikipedia or each.item.name)
        is_the_same = intro and (each.wikipedia or each.wikidata == intro.wikidata)
        if intro and is_the_same and not intro.is_disambiguation and (text := blurb(intro.text)):
            item = each.item
            each.item = Item(name=item.name, text=text, where=item.where, source=intro.source)
    landmarks.sort(key=lambda each: not each.item.text)


def _dishes(page: WikiPage, reader: WikiReader, smaller: dict[str, WikiPage]) -> list[Candidate]:
    """The place's dishes, or else those of its cities, or of the region around it."""
    found = venues.dishes(page)
    for where, each in smaller.items():
        found = found or venues.dishes(each, where)
    for _ in range(_MOST_PARENTS):
        if found or not (parent := reader.pages([page.part_of]).get(page.part_of)):
            break
        page = WikiPage(parent)
        found = venues.dishes(page, f"across {page.name}")
    return found


def _summary(page: WikiPage, article: Article | None) -> Item | None:
    leads = [(page.source, [line.text for line in page.paragraphs(LEAD)])]
    if article:
        leads.append((article.source, [article.text.partition("\n")[0]]))
    for source, paragraphs in leads:
        said = [sentence for paragraph in paragraphs for sentence in readable(paragraph)]
        if text := _opening(said, 420):
            return Item(text=text, source=source)
    return None


def _advice(page: WikiPage, subject: str) -> Item | None:
    """The start of a section such as "Stay safe", or of a subsection such as "Climate"."""
    lines = page.paragraphs(subject.lower()) or [
        line for line in page.paragraphs("understand") if line.under.lower() == subject.lower()
    ]
    text = _opening([sentence for line in lines for sentence in readable(line.text)], 600)
    return Item(name=subject, text=text, source=page.source) if text else None


def _opening(said: list[str], most: int) -> str:
    text = shortened(said[0], most) if said else ""
    for sentence in said[1:]:
        if len(text) + len(sentence) > most:
            break
        text += f" {sentence}"
    return text


def _web_pages(
    page: WikiPage,
    article: Article | None,
    landmarks: list[Candidate],
    smaller: dict[str, WikiPage],
) -> list[WebPage]:
    def offered() -> Iterator[tuple[str, str, Citation]]:
        yield f"{page.name} on Wikivoyage", page.article.url, page.source
        if article:
            yield f"{page.name} on Wikipedia", article.url, article.source
        yield from [(title, url, page.source) for title, url in _official_sites(page) if url][:2]
        for each in landmarks:
            yield each.item.name, each.url, each.item.source
        for place in smaller.values():
            yield f"{place.name} on Wikivoyage", place.article.url, place.source

    found: dict[str, WebPage] = {}
    for title, url, source in offered():
        # One page of each outside site is enough.
        site = url if "on Wiki" in title else re.sub(r"^https?://(www\.)?|/.*", "", url)
        with suppress(ValidationError):
            found.setdefault(site, WebPage(title=title, url=url, source=source))
    return [each for each in found.values() if each.title][:_WEB_PAGES]


def _official_sites(page: WikiPage) -> Iterator[tuple[str, str]]:
    for title, url, _ in page.links(LEAD):
        if title == page.name:
            yield f"{page.name}: official site", url
    for listing in page.listings("understand") + page.listings("talk"):
        if _OFFICIAL.search(f"{listing.name} {listing.under}"):
            yield listing.name, listing.url
    for title, url, line in page.links("understand"):
        if line.is_bullet and _OFFICIAL.search(f"{line.text} {line.under}"):
            yield title, url
