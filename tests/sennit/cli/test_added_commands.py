"""Another package's service and command join as ours do."""

import base64
import json

import pytest

from sennit.testing import Harness

SERVICE = """
from sennit import File, Service

async def handle(task):
    if not task.files:
        return await task.attach(File("tickets/last.txt", task.text.encode()))
    await task.progress("Weighing")
    task.data = {"unit": task.input["unit"], "sizes": {f.name: len(f.content) for f in task.files}}
    return task.files[0].content.hex()

service = Service("scales", description="Weighs files", handler=handle)
"""
COMMANDS = '''
from pathlib import Path
import typer
from sennit import File, connect

def weigh(path: Path, unit: str = "bytes", url: str | None = None):
    """Weigh a file."""
    with connect("scales", url) as scales:
        files = [File(name=path.name, content=path.read_bytes())]
        print(scales.ask("Weigh", data={"unit": unit}, files=files, progress=print).text)
        scales.converse("Weigh", data={"unit": unit}, files=files, as_json=True)

kitchen = typer.Typer(help="Kitchen things.")

@kitchen.command()
def tare():
    print("zero")
'''
# Its base64 has the characters in which the two alphabets differ.
AWKWARD = bytes([0xFB, 0xFF, 0xFE, 0x00])


@pytest.fixture(scope="module")
def shell(module_shell):
    shell = module_shell
    site = shell.folder / "site"
    (about := site / "scales-1.dist-info").mkdir(parents=True)
    (about / "METADATA").write_text("Metadata-Version: 2.1\nName: scales\nVersion: 1\n")
    (about / "entry_points.txt").write_text(
        "[sennit.services]\nscales = scales:service\n"
        "[sennit.commands]\nweigh = scales_cli:weigh\nkitchen = scales_cli:kitchen\n"
    )
    (site / "scales.py").write_text(SERVICE)
    (site / "scales_cli.py").write_text(COMMANDS)
    shell.env["PYTHONPATH"] = str(site)
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(site)
        yield shell


@pytest.fixture(scope="module")
def scales(shell):
    """By itself. The test that starts it on demand goes through the gateway."""
    with Harness(shell.folder / "site" / "scales.py") as mesh:
        yield mesh.url()


def test_added_commands_are_listed_run_and_suggested(shell):
    assert "Weigh a file." in shell.call("--help").stdout
    assert shell.call("kitchen", "tare").stdout == "zero\n"
    assert "Did you mean 'weigh'" in shell.call("wiegh", status=2).stderr


@pytest.mark.parametrize("way", [pytest.param("on demand", marks=pytest.mark.slow), "by url"])
def test_an_added_command_sends_data_and_files(request, shell, way):
    at = ["--url", request.getfixturevalue("scales")] if way == "by url" else []
    run = shell.call if at else shell.sennit
    (shell.folder / "a b.bin").write_bytes(AWKWARD)
    assert base64.b64encode(AWKWARD) != base64.urlsafe_b64encode(AWKWARD)

    said = run("weigh", "a b.bin", "--unit", "g", *at).stdout

    note, text, result = said.split("\n", 2)
    assert (note, text) == ("Weighing", AWKWARD.hex())
    assert json.loads(result)["data"] == {"unit": "g", "sizes": {"a b.bin": 4}}


def test_ask_saves_returned_files_and_overwrites_none(shell, scales):
    (tickets := shell.folder / "out" / "tickets").mkdir(parents=True)
    (tickets / "last.txt").write_text("mine")

    said = shell.call("ask", "2 kg", "--url", scales, "--out", "out").stderr

    assert "Saved out/tickets/last-2.txt" in said
    assert {f.name: f.read_text() for f in tickets.iterdir()} == {
        "last.txt": "mine",
        "last-2.txt": "2 kg",
    }


def test_files_that_were_not_saved_at_once_are_saved_by_the_printed_command(shell, scales):
    done = shell.call("ask", "3 kg", "--url", scales)
    assert done.stdout == "" and "Files: tickets/last.txt" in done.stderr

    shell.call(*done.stderr.partition("To save them: sennit ")[2].split())

    assert (shell.folder / "tickets" / "last.txt").read_text() == "3 kg"
