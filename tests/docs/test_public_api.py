"""docs/api.md and docs/cli.md name all that is public, and nothing that does not exist."""

import inspect
import re
import tomllib
from importlib import import_module
from pathlib import Path

import pytest
import typer

from sennit import Connection, Service, Task
from sennit.cli.main import app
from sennit.testing import Harness, Mesh

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs" / "api.md").read_text()
# How our own services fit together. Another package has no use for these.
PRIVATE = {Service: {"port_offset", "shortlist"}}


def listed(heading):
    """The names in the first column of that table, each with the parameters that it shows."""
    table = PAGE.partition(f"| {heading} |")[2].partition("\n\n")[0]
    cells = " ".join(re.findall(r"^\| (.*?) \|", table, re.MULTILINE))
    names = re.findall(r"`([\w.]+)(?:\((.*?)\))?`", cells)
    return {name: re.findall(r"\w+", parameters) for name, parameters in names}


def members(kind):
    attributes = re.findall(r"self\.(\w+)(?:: .*)? = ", inspect.getsource(kind))
    names = {*dir(kind), *inspect.get_annotations(kind), *attributes}
    return {name for name in names if not name.startswith("_")} - PRIVATE.get(kind, set())


@pytest.mark.parametrize("name", ["sennit", "sennit.deep", "sennit.delimited", "sennit.testing"])
def test_a_module_exports_what_the_page_lists(name):
    module = import_module(name)
    assert listed(f"From `{name}`").keys() == set(module.__all__)
    assert [getattr(module, each).__name__ for each in module.__all__] == module.__all__


@pytest.mark.parametrize("kind", [Service, Task, Connection, Mesh, Harness])
def test_a_class_has_the_members_and_parameters_that_the_page_lists(kind):
    documented = listed(f"Member of `{kind.__name__}`")
    assert documented and documented.keys() <= members(kind)
    # These two also have members for our own tests and the drill, which are private.
    assert kind in (Mesh, Harness) or documented.keys() == members(kind)
    for name, parameters in documented.items():
        if parameters:
            real = inspect.signature(getattr(kind, name)).parameters
            assert [each for each in real if each in parameters] == parameters, name


def test_the_entry_points_are_those_that_our_own_services_use():
    groups = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["entry-points"]
    assert listed("Group").keys() == groups.keys() - {"pytest11"}


@pytest.mark.parametrize(
    "command", typer.main.get_group(app).commands.values(), ids=lambda c: c.name
)
def test_each_command_and_its_flags_are_in_the_manual(command):
    table, _, rest = (ROOT / "docs" / "cli.md").read_text().partition("|\n\n")
    [row] = re.findall(rf"^\| `sennit {command.name}\b.*", table, re.MULTILINE)
    options = command.get_params(typer.Context(command))
    flags = {flag for each in options for flag in each.opts if flag.startswith("--")} - {"--help"}
    shared = re.findall(rf"^\| `(--[a-z]+).*`{command.name}`", rest, re.MULTILINE)
    assert flags == {*re.findall(r"`(--[a-z-]+)", row), *shared}
