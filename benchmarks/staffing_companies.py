"""Four made-up companies, each saved in another shape. Nothing here imports the product."""

import csv
import json
import random
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path


@dataclass
class Person:
    id: str
    name: str
    # title, team, location and availability, where the company records them.
    details: dict[str, str]
    skills: list[str]
    level: dict[str, int] = field(default_factory=dict)
    years: dict[str, float] = field(default_factory=dict)
    has_left: bool = False


@dataclass(frozen=True)
class Recipe:
    size: int
    columns: str
    # Each team's titles, and its usual skills.
    teams: dict[str, tuple[str, str]]
    rare: str
    locations: str
    availability: str = ""
    ranks: tuple[str, ...] = ("",)
    top_level: int = 5


RECIPES = {
    "consultancy": Recipe(
        140,
        "title, team, location, availability, level, years",
        {
            "Payments": ("Backend Engineer, Architect", "Java, Kafka, SQL, Spring Boot, Go, AWS"),
            "Web": ("Frontend Developer, UX Designer", "React, TypeScript, CSS, Figma, Node.js"),
            "Data": ("Data Engineer, Data Scientist", "Python, SQL, Spark, Machine Learning, AWS"),
            "Platform": ("Platform Engineer", "Kubernetes, Terraform, AWS, Docker, Go, Python"),
            "Delivery": ("Project Manager, Business Analyst", "Scrum, Jira, SQL, Power BI, German"),
        },
        "COBOL, Rust, Elixir, Salesforce, Swift, Azure, C#, Japanese",
        "Berlin, London, Lisbon, New York, Warsaw",
        "available, available, partly available, unavailable, unavailable",
        ("Junior ", "", "", "Senior ", "Senior ", "Lead "),
    ),
    "hospital": Recipe(
        90,
        "title, team, location, availability, level",
        {
            "Emergency": ("Nurse, Paramedic, Doctor", "Triage, CPR, Suturing, Wound Care, ECG"),
            "Intensive Care": ("Nurse, Doctor", "Ventilator Management, CPR, ECG, Dialysis"),
            "Maternity": ("Midwife, Nurse", "Neonatal Care, Ultrasound, CPR, Phlebotomy"),
            "Outpatients": (
                "Healthcare Assistant, Pharmacist",
                "Phlebotomy, Wound Care, Vaccination, Spanish, Medication Review",
            ),
        },
        "Sign Language, Chemotherapy, Plaster Casting, Polish, Palliative Care, Arabic",
        "Northgate, Riverside, St Anne",
        "available, unavailable",
        ("", "", "Senior "),
    ),
    "builder": Recipe(
        70,
        "title, team, location, availability, level",
        {
            "Structures": ("Welder, Carpenter", "TIG Welding, MIG Welding, Formwork, Rigging"),
            "Building Services": ("Electrician, Plumber", "Wiring, Pipefitting, HVAC, First Aid"),
            "Groundworks": ("Plant Operator, Foreman", "Excavator, Forklift, Concreting, Rigging"),
            "Planning": ("Surveyor, Site Manager", "AutoCAD, Revit, Estimating, Health and Safety"),
        },
        "Tower Crane, Asbestos Removal, Stonemasonry, Drone Survey, Scaffolding",
        "Leeds, Glasgow, Cardiff, Bristol",
        "on bench, on bench, booked, booked, on leave",
        ("Apprentice ", "", "", "Senior "),
        top_level=10,
    ),
    "agency": Recipe(
        45,
        "team",
        {
            "Studio": ("", "Photoshop, Illustrator, Figma, Animation, Video Editing"),
            "Content": ("", "Copywriting, SEO, French, Social Media, WordPress"),
            "Growth": ("", "SEO, Google Ads, Excel, Email Marketing, Social Media"),
        },
        "Podcasting, Blender, Italian, Photography, Public Relations",
        "",
    ),
}
_GIVEN = """Amara Bruno Celia Dmitri Esther Felix Gita Hassan Ingrid Jonas Keiko Liam Marta Nikhil
    Oona Pablo Rania Stefan Thandi Ugo Vera Will Yara Zoltan Ruby José"""
_FAMILY = """Abbott Bianchi Castillo Dahl Eze Farouk Grant Horvat Ito Jansen Khan Lindqvist Mbeki
    Novotny O'Brien Park Reyes Schmidt Tran Ueda Volkov Weiss Yeo Zielinski"""


def _items(text: str) -> list[str]:
    return text.split(", ")


def columns_of(company: str) -> list[str]:
    return _items(RECIPES[company].columns)


@cache
def everyone_listed(company: str) -> list[Person]:
    recipe, columns, chance = RECIPES[company], columns_of(company), random.Random(company)
    names = [f"{given} {family}" for given in _GIVEN.split() for family in _FAMILY.split()]
    usual = sorted({skill for _, skills in recipe.teams.values() for skill in _items(skills)})
    people = []
    for number, name in enumerate(chance.sample(names, recipe.size), 1):
        team = chance.choice(list(recipe.teams))
        titles, skills = map(_items, recipe.teams[team])
        details = {
            "title": chance.choice(recipe.ranks) + chance.choice(titles),
            "team": team,
            "location": chance.choice(_items(recipe.locations)),
            "availability": chance.choice(_items(recipe.availability)),
        }
        held = chance.sample(skills, chance.randint(2, 4)) + chance.sample(usual, number % 3)
        recorded = {column: value for column, value in details.items() if column in columns}
        left = company == "consultancy" and number % 14 == 0
        people.append(
            Person(f"E{number:03}", name, recorded, list(dict.fromkeys(held)), has_left=left)
        )
    for number, skill in enumerate(_items(recipe.rare)):
        for person in chance.sample(people, (1, 2, 1, 3)[number % 4]):
            person.skills.append(skill)
    for person in people:
        if "level" in columns:
            person.level = {skill: chance.randint(1, recipe.top_level) for skill in person.skills}
        if "years" in columns:
            person.years = {skill: chance.randint(1, 20) / 2 for skill in person.skills}
    return people


def staff(company: str) -> list[Person]:
    return [person for person in everyone_listed(company) if not person.has_left]


def save(company: str, folder: Path) -> Path:
    people = everyone_listed(company)
    if company == "agency":
        records = [{"id": p.id, "name": p.name, **p.details, "skills": p.skills} for p in people]
        file = folder / "agency.json"
        file.write_text(json.dumps({"staff": records}), encoding="utf-8")
        return file
    header = ["Employee ID", "Name", "Job Title", "Department", "Office", "Availability"]
    rows: list[list[object]] = []
    skills = sorted({skill for person in people for skill in person.skills})
    for p in people:
        who = [p.id, p.name, *p.details.values()]
        if company == "consultancy":
            more = ["Status", "Skill", "Level", "Years"]
            status = "Left" if p.has_left else "Active"
            rows += [[*who, status, s, p.level[s], p.years[s]] for s in p.skills]
        elif company == "hospital":
            more = skills
            rows.append([*who, *(p.level.get(skill, "") for skill in skills)])
        else:
            more = ["Skills"]
            rows.append([*who, "; ".join(f"{s} ({p.level[s]})" for s in p.skills)])
    file = folder / f"{company}.csv"
    with file.open("w", newline="", encoding="utf-8") as out:
        csv.writer(out).writerows([header + more, *rows])
    return file
