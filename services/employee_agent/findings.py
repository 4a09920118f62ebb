"""What was found for a question, before it is put into words."""

from dataclasses import dataclass

from employee_agent.mcp_results import PersonRecord, ResultPage
from employee_agent.query import Analysis, PeopleQuery, PeopleRequest, SkillsRequest


@dataclass(frozen=True)
class SearchResult:
    """One search for people, and the page that it returned."""

    request: PeopleRequest
    page: ResultPage
    # People of the name asked for who do not meet the condition.
    others_of_that_name: tuple[PersonRecord, ...] = ()
    # The totals of the searches that this one joins.
    parts: tuple[tuple[PeopleQuery, int], ...] = ()
    # The directory changed since the page before, so the list starts again.
    restarted: bool = False
    # Who comes closest, where no one matches.
    closest: ResultPage | None = None


@dataclass(frozen=True)
class Findings:
    """The searches that answer one question about people."""

    found: tuple[SearchResult, ...]
    by_model: bool = False
    # Words of the question that look like conditions and that the model's search left out.
    unused: tuple[str, ...] = ()


@dataclass(frozen=True)
class AnalysisResult:
    """An analysis, and the page that it returned."""

    request: Analysis
    page: ResultPage
    restarted: bool = False
    closest: ResultPage | None = None
    # The full name of the request's person.
    about_whom: str = ""
    by_model: bool = False
    unused: tuple[str, ...] = ()


Outcome = Findings | AnalysisResult | SkillsRequest
