"""What the tools take and return. Models read these descriptions."""

from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field

from employee_mcp import limits

Text = Annotated[str, Field(max_length=limits.TEXT_LENGTH)]
Skills = Annotated[list[Text], Field(max_length=limits.SKILLS_PER_LIST)]


def _empty(value: Any) -> bool:
    return not value


class About(BaseModel):
    """The directory that answered."""

    version: str = Field(description="Changes when the data does.")
    people: int
    sample: bool = Field(description="True for the made-up sample company; tell the user so.")
    fields: list[str] = Field(
        description="Which of title, team, location, availability, levels and years the data has."
    )


class Person(BaseModel):
    """One employee. A field with no value is left out."""

    id: str
    name: str = Field(description="The full name. Two people can share it.")
    label: str = Field(description='A short name, such as "M. Garcia", that no one else has.')
    skills: list[str] = Field(description="All of the person's skills.")
    title: str | None = Field(default=None, exclude_if=_empty)
    team: str | None = Field(default=None, exclude_if=_empty)
    location: str | None = Field(default=None, exclude_if=_empty)
    availability: str | None = Field(default=None, exclude_if=_empty)
    levels: dict[str, int] = Field(
        default={}, exclude_if=_empty, description="By skill, from 1 (beginner) to 5 (expert)."
    )
    years: dict[str, float] = Field(
        default={}, exclude_if=_empty, description="Years of experience, by skill."
    )


class Clause(BaseModel):
    """Conditions on skills, all of which must hold."""

    # A misspelt condition must fail, or the search would quietly return too many people.
    model_config = ConfigDict(extra="forbid")

    has: Skills = Field(default=[], description="Has every one of these skills.")
    lacks: Skills = Field(default=[], description="Has none of these skills.")
    has_one_of: list[Skills] = Field(
        default=[],
        max_length=limits.LISTS_PER_CLAUSE,
        description="Has at least one skill from each inner list.",
    )


class Page(BaseModel):
    """Some of the people who match, ordered by family name."""

    employees: list[Person]
    total: int = Field(description="How many people match, on all pages together.")
    offset: int
    next_offset: int | None = Field(description="The next page's offset; null on the last page.")
    unknown_skills: list[str] = Field(description="Skills in the query that no one has.")
    directory: About


class SkillCount(BaseModel):
    name: str
    people: int = Field(description="How many people have it.")


class SkillPage(BaseModel):
    """Some of the directory's skills, in alphabetical order."""

    skills: list[SkillCount]
    total: int = Field(description="How many skills there are, on all pages together.")
    next_offset: int | None = Field(description="The next page's offset; null on the last page.")
    directory: About


class TableReport(BaseModel):
    """How one file, or one sheet of a workbook, was read."""

    name: str
    rows: int
    used: list[str] = Field(description='Each as "column → what it was read as".')
    ignored: list[str] = Field(description="Columns whose values are never served.")


class Report(BaseModel):
    """What was understood when the directory was loaded. Long lists are cut short."""

    files: list[str]
    people: int
    skills: int
    tables: list[TableReport]
    warnings: list[str]
    directory: About
