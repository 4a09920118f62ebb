"""The loaded directory: people in a fixed order, indexed by skill and by name."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Sequence

from pydantic import TypeAdapter

from employee_mcp import bitsets
from employee_mcp.employee import DETAILS, Employee, skill_key
from employee_mcp.labels import abbreviate, unique_labels
from employee_mcp.names import fold
from employee_mcp.wire import About, Clause, Page, Person, SkillCount, SkillPage


class Directory:
    """Never changes once built. Ids must be distinct, and each skill spelled one way."""

    def __init__(self, employees: Iterable[Employee], *, sample: bool = False) -> None:
        self._employees = sorted(employees, key=lambda one: (fold(one.name.family), one.id))
        self._labels = unique_labels(self._employees)
        self._everyone = (1 << len(self._employees)) - 1
        skills: defaultdict[str, list[int]] = defaultdict(list)
        short_forms: defaultdict[str, list[int]] = defaultdict(list)
        words: defaultdict[str, list[int]] = defaultdict(list)
        for position, employee in enumerate(self._employees):
            for skill in employee.skills:
                skills[skill].append(position)
            # "M. Garcia" finds everyone it could mean, also those whose label had to be longer.
            for form in {employee.id, self._labels[position], abbreviate(employee.name)}:
                short_forms[fold(form)].append(position)
            for word in set(fold(employee.name.full).split()):
                words[word].append(position)
        self._by_skill = bitsets.Index(skills)
        self._by_short_form = bitsets.Index(short_forms)
        self._by_word = bitsets.Index(words)
        self._spelling = {skill_key(skill): skill for skill in skills}
        self.skills = [self._spelling[key] for key in sorted(self._spelling)]
        self.about = About(
            version=_version(self._employees),
            people=len(self._employees),
            sample=sample,
            fields=[
                field
                for field in (*DETAILS, "levels", "years")
                if any(getattr(employee, field) for employee in self._employees)
            ],
        )

    def knows(self, skill: str) -> bool:
        return skill_key(skill) in self._spelling

    def list_skills(self, offset: int, limit: int) -> SkillPage:
        return SkillPage(
            skills=[
                SkillCount(name=skill, people=self._by_skill.count(skill))
                for skill in self.skills[offset : offset + limit]
            ],
            total=len(self.skills),
            next_offset=_next_offset(offset, limit, len(self.skills)),
            directory=self.about,
        )

    def search(
        self, any_of: Sequence[Clause] = (), name: str = "", offset: int = 0, limit: int = 50
    ) -> Page:
        holders = {
            skill: self._with_skill(skill)
            for skill in dict.fromkeys(skill for clause in any_of for skill in _mentioned(clause))
        }
        found = 0 if any_of else self._everyone
        for clause in any_of:
            found |= self._matching(clause, holders)
        if name.strip():
            found &= self._named(name)
        total = found.bit_count()
        return Page(
            employees=[self._person(position) for position in bitsets.page(found, offset, limit)],
            total=total,
            offset=offset,
            next_offset=_next_offset(offset, limit, total),
            unknown_skills=[skill for skill, people in holders.items() if not people],
            directory=self.about,
        )

    def _with_skill(self, asked: str) -> int:
        skill = self._spelling.get(skill_key(asked))
        return self._by_skill[skill] if skill else 0

    def _matching(self, clause: Clause, holders: dict[str, int]) -> int:
        found = self._everyone
        for skill in clause.has:
            found &= holders[skill]
        for skill in clause.lacks:
            found &= ~holders[skill]
        for choices in clause.has_one_of:
            either = 0
            for skill in choices:
                either |= holders[skill]
            found &= either
        return found

    def _named(self, name: str) -> int:
        key = fold(name)
        with_words = self._everyone if key else 0
        for word in set(key.split()):
            with_words &= self._by_word[word]
        return with_words | self._by_short_form[key]

    def _person(self, position: int) -> Person:
        employee = self._employees[position]
        return Person(
            id=employee.id,
            name=employee.name.full,
            label=self._labels[position],
            skills=employee.skills,
            title=employee.title,
            team=employee.team,
            location=employee.location,
            availability=employee.availability,
            levels=employee.levels,
            years=employee.years,
        )


def _mentioned(clause: Clause) -> list[str]:
    return [*clause.has, *clause.lacks, *(skill for one in clause.has_one_of for skill in one)]


def _next_offset(offset: int, limit: int, total: int) -> int | None:
    # A page of no people has no next page, or a client that follows them would never stop.
    return offset + limit if limit and offset + limit < total else None


def _version(employees: list[Employee]) -> str:
    return hashlib.sha256(TypeAdapter(list[Employee]).dump_json(employees)).hexdigest()[:16]
