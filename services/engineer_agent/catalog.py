"""The built-in tasks, and the sample projects that they are about."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import yaml

from engineer_agent.result import Issue
from engineer_agent.snapshot import Snapshot, read_folder
from sennit import InputError

# Hidden tests and reference patches are in here, so no sandbox may see it.
SUITE = Path(__file__).parent / "suite"


@dataclass(frozen=True)
class Project:
    """A sample repository, and how to run it and its tests."""

    name: str
    stack: str
    program: str
    test_command: str
    driver: str

    def files(self) -> Snapshot:
        return read_folder(SUITE / self.name / "project")


PROJECTS = {
    project.name: project
    for project in (
        Project("stockroom", "FastAPI", "python", "python -m unittest", "driver.py"),
        Project("shortlinks", "Node", "node", "node --test", "driver.mjs"),
    )
}


@dataclass(frozen=True)
class BuiltInTask:
    """An issue that ships with Sennit, and the sample project that it is about."""

    issue: Issue
    project: Project

    @property
    def folder(self) -> Path:
        return SUITE / "tasks" / self.issue.id


@cache
def built_in_tasks() -> dict[str, BuiltInTask]:
    """The tasks by id, from easy to hard."""
    tasks = []
    for path in sorted(SUITE.glob("tasks/*/task.yaml")):
        fields = yaml.safe_load(path.read_bytes())
        tasks.append(BuiltInTask(Issue(id=path.parent.name, **fields), PROJECTS[fields["project"]]))
    tasks.sort(key=lambda task: ["easy", "medium", "hard"].index(str(task.issue.difficulty)))
    return {task.issue.id: task for task in tasks}


def built_in_task(name: str) -> BuiltInTask:
    if task := built_in_tasks().get(name.strip().lower()):
        return task
    raise InputError(f"There is no task {name!r}. Choose one of: {', '.join(built_in_tasks())}.")
