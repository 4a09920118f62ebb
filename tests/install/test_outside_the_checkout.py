"""Sennit as a user installs it: in a fresh environment, with none of the checkout's files."""

import subprocess
from pathlib import Path

import pytest

from sennit.testing.client import clean_environment

pytestmark = [pytest.mark.real, pytest.mark.timeout(600)]

ROOT = Path(__file__).parents[2]
LOAD_THE_CONSOLE = """
from sennit.testing import Mesh
with Mesh("hr-gateway") as mesh:
    for path in "", "console/vue.global.js", "console/chat/page.js", "console/styles/base.css":
        print(mesh.http.get(f"/{path}").status_code)
"""


def test_the_wheel_works_and_an_install_from_git_has_the_same_files(tmp_path):
    env = clean_environment() | {"SENNIT_HOME": str(tmp_path / "home")}

    def run(*command):
        done = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def files(folder):
        return {path.relative_to(folder) for path in folder.rglob("*") if path.is_file()}

    run("uv", "build", "--wheel", "--out-dir", tmp_path, ROOT)
    [wheel] = tmp_path.glob("*.whl")
    run("uv", "venv", "env")
    for target, package in ("wheel", wheel), ("git", f"git+{ROOT.as_uri()}"):
        run("uv", "pip", "install", "--python", "env", "--no-deps", "--target", target, package)
    ours = [
        {file for file in files(tmp_path / target) if ".dist-info" not in file.parts[0]}
        for target in ("wheel", "git")
    ]
    assert ours[0] == ours[1] and Path("sennit/service.py") in ours[0]
    run("uv", "pip", "install", "--python", "env", wheel)

    sennit = tmp_path / "env" / "bin" / "sennit"
    staff = run(sennit, "ask", "list employees that have skills related to AI programming")
    assert "AI programming → Machine Learning" in staff
    # The sample pages and the templates are data files, which a wheel could leave out.
    assert "Hanifaru Bay" in run(sennit, "ask", "I want to go to Maldives")
    assert "Wrote" in run(sennit, "new", "order-desk")
    assert run(sennit.with_name("python"), "-c", LOAD_THE_CONSOLE).split() == ["200"] * 4
