"""What is known about one person. A value with no field here cannot be served."""

import unicodedata
from dataclasses import dataclass, field

from employee_mcp.names import Name

DETAILS = ("title", "team", "location", "availability")


@dataclass(slots=True)
class Employee:
    """One person's name, skills and job details."""

    id: str
    name: Name
    skills: list[str] = field(default_factory=list)
    levels: dict[str, int] = field(default_factory=dict)
    years: dict[str, float] = field(default_factory=dict)
    title: str | None = None
    team: str | None = None
    location: str | None = None
    availability: str | None = None


def skill_key(skill: str) -> str:
    """The key by which skills are compared. Punctuation stays: C, C# and C++ differ."""
    return " ".join(unicodedata.normalize("NFKC", skill).casefold().replace("’", "'").split())
