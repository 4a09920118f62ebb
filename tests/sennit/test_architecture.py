"""The rules of docs/architecture.md that import-linter cannot hold."""

import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest

from sennit.registry import installed

ROOT = Path(__file__).parents[2]
RUNTIME = ROOT / "shared" / "sennit"
SOURCE = [
    p for p in (*RUNTIME.rglob("*.py"), *ROOT.glob("services/**/*.py")) if "suite" not in p.parts
]
MUTATORS = {"append", "extend", "insert", "pop", "remove", "clear", "update", "setdefault"}


def changes_to_a_record(code):
    """The runtime calls a task's record `record` wherever it has one."""
    for node in ast.walk(ast.parse(code)):
        stores = isinstance(getattr(node, "ctx", None), ast.Store | ast.Del)
        mutates = isinstance(node, ast.Attribute) and node.attr in MUTATORS
        if (stores or mutates) and re.search(r"^[\w.]*(\b|_)record\.", text := ast.unparse(node)):
            yield text


def test_only_the_transitions_change_a_record():
    found = {
        path.name for path in RUNTIME.rglob("*.py") if any(changes_to_a_record(path.read_text()))
    }
    assert found == {"transitions.py"}


@pytest.mark.parametrize(
    "code", ["self._record.text = ''", "turn.record.hop.retries += 1", "record.calls.pop(key)"]
)
def test_that_check_sees_each_kind_of_change(code):
    assert any(changes_to_a_record(code))


def test_the_runtime_names_no_service():
    own = [name for service in installed().values() for name in service.variables]
    names = re.compile("|".join(each.replace("-", "[-_]") for each in (*installed(), *own)), re.I)
    files = [path for path in RUNTIME.rglob("*.*") if path.suffix in (".py", ".js", ".css", ".txt")]
    found = {(path.name, name) for path in files for name in names.findall(path.read_text())}
    # The library of deep agents, which a service is named after.
    assert {each for each in found if each[1] != "deep_agent"} == set()


def test_every_package_that_the_source_imports_is_declared():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    declared = {re.match(r"[\w-]+", each)[0] for each in project["dependencies"]}
    pattern = re.compile(r"^\s*(?:from (\w+)[\w.]* import |import (\w+)[\w.]*(?: as \w+)?$)", re.M)
    imported = {"".join(found) for path in SOURCE for found in pattern.findall(path.read_text())}
    ours = {"sennit", *(path.name for path in ROOT.glob("services/*"))}
    # Pytest imports our plugin, and the rest are the `ocr` extra.
    optional = {"pytest", "PIL", "numpy", "onnxruntime", "rapidocr"}
    providers = packages_distributions()
    undeclared = {
        module
        for module in imported - ours - optional - sys.stdlib_module_names
        if not declared
        & {re.sub("[_.]", "-", each).lower() for each in (module, *providers[module])}
    }
    assert undeclared == set()
