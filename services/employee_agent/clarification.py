"""Says why a question was not answered, and what would work."""

from employee_agent import wording
from employee_agent.catalog import Catalog
from employee_agent.layout import paragraphs, plain, shortened, some
from employee_agent.query import FIELDS, Declined, Reason, Term, joined

_MESSAGES = {
    Reason.WORDS: "I did not understand {words}. I search by {columns}.",
    Reason.SCOPE: "{words} can be read in more than one way.",
    Reason.NO_COLUMN: "I cannot apply {words}: the directory has no column for {column}.",
    Reason.NO_SUCH_VALUE: "No one's {column} fits {words}. The directory has {values}.",
    Reason.UNKNOWN_SKILL: "I do not know {words} as a skill, and no one lists it.",
    Reason.WHICH_SKILL: "Levels and years are kept by skill, so which skill is {words} for?",
    Reason.OFF_THE_SCALE: "Levels here run from 1 to {top}, so I cannot apply {words}.",
    Reason.PART_OF_A_NAME: "No skill is called just {words}, but some have it in their name.",
    Reason.NO_SUCH_PERSON: "No one in the directory is named {words}.",
    Reason.NAMESAKES: "Several people are named {words}, so I need a full name or an id.",
    Reason.NOTHING_EARLIER: "That refers to an earlier list of people, and I have none to go on.",
    Reason.NOTHING_MORE: "There is no more: the last answer showed everything.",
    Reason.TOO_COMPLEX: "That question is too long or too involved for one search.",
    Reason.BEYOND_THE_TOOLS: "I cannot answer {words} from the directory. I search by {columns}.",
}
_BY_SKILL = {"years": "years by skill", "levels": "levels by skill"}


def clarifying_question(declined: Declined, catalog: Catalog) -> str:
    values = (catalog.details.values.get(f, ()) for f in FIELDS if f == declined.column)
    said = _MESSAGES[declined.reason].format(
        words=", ".join(f"“{shortened(word)}”" for word in declined.words) or "that",
        # A file may well have each person's total years, or a job's level.
        column=_BY_SKILL.get(declined.column, declined.column),
        columns=", ".join(["skill", *catalog.columns]) + " and name",
        values=some(next(values, ()), 10),
        top=catalog.top_level,
    )
    if declined.options:
        numbered = [f"{n}. {plain(option)}" for n, option in enumerate(declined.options, 1)]
        return paragraphs(f"{said} Which do you mean?", "\n".join(numbered))
    return f"{said} Try, for example: {_example(catalog)}"


def _example(catalog: Catalog) -> str:
    """A question that works with this directory."""
    short = [skill for skill in catalog.skills if len(skill) <= 40][:2]
    if not short:
        return "List all employees"
    return wording.question(joined("or", (Term(skill, (skill,)) for skill in short)))
