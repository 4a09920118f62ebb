"""Looks a destination up in the best source there is: Wikivoyage, its cache, or our samples."""

from collections.abc import Sequence
from datetime import UTC, datetime

from pydantic import BaseModel

from travel_agents.research import Research
from travel_agents.researcher import settings
from travel_agents.researcher.destination import Doubt, Found, locate
from travel_agents.researcher.library import Samples, Wiki
from travel_agents.researcher.question import Mention
from travel_agents.researcher.survey import is_divided, survey


class Lookup(BaseModel):
    """Shortlists, or a question for the traveller, or neither."""

    title: str = ""
    shortlists: Research | None = None
    # Whether the place has listings on pages that were not read.
    is_partial: bool = False
    doubt: Doubt | None = None
    # Why Wikivoyage could not be asked.
    failure: str = ""


def look_up(mentions: Sequence[Mention], practical: Sequence[str], *, guess: bool) -> Lookup:
    chosen = settings.read()
    wikivoyage, wikipedia = Wiki("Wikivoyage", chosen), Wiki("Wikipedia", chosen)
    match locate(mentions, wikivoyage, guess=guess):
        case Doubt() as doubt:
            return Lookup(doubt=doubt)
        case Found(page, notices):
            research = survey(page, wikivoyage, wikipedia, practical)
            research.notices = [*notices, *filter(None, map(_shortfall, (wikivoyage, wikipedia)))]
            research.origin = "cache" if wikivoyage.stale_since else "live"
            is_partial = is_divided(page) or bool(wikivoyage.failure)
            return Lookup(title=page.title, shortlists=research, is_partial=is_partial)
    if not wikivoyage.failure:
        return Lookup()
    samples = Samples()
    match locate(mentions, samples, guess=guess):
        case Doubt() as doubt:
            return Lookup(doubt=doubt)
        case Found(page, notices):
            research = survey(page, samples, None, practical)
            marked = f"{wikivoyage.failure}, so this guide is from a sample page of Sennit's own."
            research.notices = [marked, *notices]
            return Lookup(title=page.title, shortlists=research, is_partial=True)
    return Lookup(failure=wikivoyage.failure)


def _shortfall(wiki: Wiki) -> str:
    if wiki.stale_since:
        day = datetime.fromtimestamp(wiki.stale_since, UTC).date()
        return f"{wiki.failure}, so this guide uses pages that were cached on {day}."
    return wiki.failure and f"{wiki.failure}, so this guide lacks some of what it has to offer."
