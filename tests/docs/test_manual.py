"""The manual says what the code does."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from sennit.testing.client import clean_environment
from sennit.values.settings import Settings

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted(ROOT.glob("docs/*.md"))]


def page(name):
    return (ROOT / "docs" / name).read_text()


def anchors(path):
    headings = re.findall(r"^#+ (.*)", path.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.slow
def test_the_files_on_the_pages_about_services_pass_their_tests(tmp_path):
    blocks = re.findall(r"```python\n(.*?)```", page("services.md") + page("testing.md"), re.DOTALL)
    for block in blocks:
        (tmp_path / block.splitlines()[0].removeprefix("# ")).write_text(block)

    command = [sys.executable, "-m", "pytest", "-q"]
    run = subprocess.run(command, cwd=tmp_path, env=clean_environment(), capture_output=True)

    assert b"3 passed" in run.stdout, run.stdout.decode()


def test_each_promise_points_at_a_test_that_exists():
    source = "".join(path.read_text() for path in ROOT.glob("tests/**/test_*.py"))
    named = set(re.findall(r"`(test_\w+)`", page("guarantees.md")))
    assert named and named - set(re.findall(r"def (test_\w+)", source)) == set()


@pytest.mark.parametrize("name", Settings.model_fields)
def test_each_setting_is_documented_with_its_default(name):
    rows = [row.split("|") for row in page("configuration.md").splitlines() if row[:1] == "|"]
    [default] = [row[2] for row in rows if f"`SENNIT_{name.upper()}`" in row[1]]
    if isinstance(value := Settings.model_fields[name].default, int | float | str):
        assert default.strip(" `").lower() == str(value).lower()


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_each_link_leads_somewhere(path):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", path.read_text()):
        target = path.parent / file if file else path
        assert target.exists(), file
        assert not anchor or anchor in anchors(target), f"{file}#{anchor}"


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text()
    assert [path.name for path in PAGES[2:] if f"(docs/{path.name})" not in readme] == []
