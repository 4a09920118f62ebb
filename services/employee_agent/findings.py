"""What was found for a question, before it is put into words."""

from dataclasses import dataclass

from employee_agent.directory import Page, Person
from employee_agent.query import People, Query, Skills


@dataclass(frozen=True)
class Found:
    request: People
    page: Page
    # People of the name asked for who do not meet the condition.
    others_of_that_name: tuple[Person, ...] = ()
    # The totals of the searches that this one joins.
    parts: tuple[tuple[Query, int], ...] = ()
    # The directory changed since the page before, so the list starts again.
    restarted: bool = False


@dataclass(frozen=True)
class Findings:
    found: tuple[Found, ...]
    by_model: bool = False
    # Words of the question that look like conditions and that the model's search left out.
    unused: tuple[str, ...] = ()


Outcome = Findings | Skills
