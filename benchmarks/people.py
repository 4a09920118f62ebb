"""The made-up company that both systems serve, the questions, and what a right answer holds."""

import csv
import itertools
import random
import re
from pathlib import Path

SKILLS = [
    *("Kotlin", "Java", "Python", "JavaScript", "TypeScript", "React", "Angular", "Spring Boot"),
    *("AWS", "Docker", "Kubernetes", "SQL", "MongoDB", "Git", "CI/CD", "Machine Learning"),
    *("DevOps", "Node.js", "REST API", "GraphQL"),
]
AI_QUESTION = "list employees that have skills related to AI programming"
# Each question, with the skill that it asks for. They vary so that no one cached answer serves.
QUESTIONS = {AI_QUESTION: "Machine Learning"} | {f"who knows {skill}?": skill for skill in SKILLS}

_GIVEN = ["Aisha", "Ben", "Carlos", "Elena", "Hiro", "Kavya", "Mary", "Noah", "Priya", "Zoe"]
_SYLLABLES = [consonant + vowel for consonant in "bdfklmnrstvz" for vowel in "aeio"]
_LISTED = re.compile(r"\b([A-Z]\. [A-Z][a-z]+): (.+)")


class WrongAnswerError(Exception):
    """A system answered wrongly, so its timings mean nothing."""


def label(name: str) -> str:
    given, family = name.split()
    return f"{given[0]}. {family}"


class Company:
    """Up to 110,000 people, each with a family name of their own, written to a CSV file."""

    def __init__(self, size: int, folder: Path) -> None:
        chance = random.Random(size)
        families = ["".join(parts).title() for parts in itertools.product(_SYLLABLES, repeat=3)]
        self.file = folder / f"people-{size}.csv"
        self._holders: dict[str, dict[str, set[str]]] = {skill: {} for skill in SKILLS}
        with self.file.open("w", newline="") as file:
            rows = csv.writer(file)
            rows.writerow(["id", "name", "skills"])
            for number, family in enumerate(chance.sample(families, size), start=1):
                name = f"{chance.choice(_GIVEN)} {family}"
                skills = chance.sample(SKILLS, chance.randint(2, 5))
                rows.writerow([f"E{number}", name, ";".join(skills)])
                for skill in skills:
                    self._holders[skill][label(name)] = set(skills)

    def check(self, question: str, answer: str, paged: bool = False) -> None:
        """It must give the total, and everyone with all their skills; if `paged`, some of them."""
        right = self._holders[QUESTIONS[question]]
        listed = {who: set(skills.strip().split(", ")) for who, skills in _LISTED.findall(answer)}
        if not (
            re.search(rf"\b{len(right)}\b", answer.replace(",", ""))
            and all(right.get(who) == skills for who, skills in listed.items())
            and (listed if paged else len(listed) == len(right))
        ):
            raise WrongAnswerError(f"{question!r} has {len(right)} matches, but got:\n{answer}")


def lists_someone(text: str) -> bool:
    return _LISTED.search(text) is not None
