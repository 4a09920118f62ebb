"""The setting that says what a column holds, where its header does not."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from employee_mcp.employee import skill_key
from employee_mcp.reading.headers import Role, role_of
from sennit import InputError

SETTING = "SENNIT_EMPLOYEE_COLUMNS"


def setting_example(example: str) -> str:
    """The setting as a message quotes it."""
    return f'{SETTING}="{example}"'


@dataclass(frozen=True)
class Overrides:
    """The column roles that the user set in SENNIT_EMPLOYEE_COLUMNS."""

    roles: dict[str, Role]
    # The first and last header of each run of matrix columns.
    spans: list[tuple[str, str]]

    @classmethod
    def parse(cls, text: str) -> "Overrides":
        """Read "name=Mitarbeiter,skills=Kenntnisse". A header may itself hold a comma."""
        overrides = cls({}, [])
        for entry in filter(None, re.split(r"[,;](?=\s*\w+\s*=)", text.strip(" ,;"))):
            name, _, header = (part.strip() for part in entry.partition("="))
            if name.lower() not in set(Role) or not header:
                raise InputError(
                    f"{SETTING} has {entry.strip()!r}, which is not ROLE=HEADER. "
                    f"The roles are {', '.join(Role)}."
                )
            role = Role(name.lower())
            first, dots, last = header.partition("..")
            if role is Role.MATRIX and dots:
                overrides.spans.append((skill_key(first), skill_key(last)))
            else:
                overrides.roles[skill_key(header)] = role
        return overrides

    def given(self, header: str) -> Role | None:
        return self.roles.get(skill_key(header)) if self.roles else None

    def role(self, header: str) -> Role | None:
        return self.given(header) or role_of(header)

    def spanned(self, headers: Sequence[str]) -> set[int]:
        keys = [skill_key(header) for header in headers]
        columns: set[int] = set()
        for first, last in self.spans:
            if first in keys and last in keys:
                start, end = sorted((keys.index(first), keys.index(last)))
                columns.update(range(start, end + 1))
        return columns

    def missing(self, headers: Iterable[str]) -> list[str]:
        """Headers that the setting names and no table has."""
        present = {skill_key(header) for header in headers}
        named = [*self.roles, *(end for span in self.spans for end in span)]
        return [header for header in named if header not in present]
