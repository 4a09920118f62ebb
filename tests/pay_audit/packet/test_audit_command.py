"""`sennit audit`, as typed."""

import json
import os
import shlex
import subprocess
import sys
from functools import partial
from unittest.mock import patch

import pytest

from sennit.cli.main import main
from sennit.testing import Harness
from sennit.testing.client import clean_environment


@pytest.fixture(scope="module")
def site():
    with Harness("hr-gateway", "pay-audit", env={"SENNIT_MAX_BODY_BYTES": "200000"}) as mesh:
        yield mesh


@pytest.fixture
def sennit(site, tmp_path, monkeypatch, capsys):
    """Runs the command in this process, against the harness."""
    # The command would take over the signals that end pytest.
    monkeypatch.setattr("signal.signal", lambda *_: None)
    monkeypatch.chdir(tmp_path)

    def run(line, status=0):
        monkeypatch.setattr(sys, "argv", ["sennit", *shlex.split(line), "--url", site.url()])
        with patch.dict(os.environ, site.env, clear=True), pytest.raises(SystemExit) as ended:
            main()
        printed = capsys.readouterr()
        assert ended.value.code == status and "Traceback" not in printed.err, printed.err
        return printed

    return run


@pytest.fixture
def shell(tmp_path):
    """Runs the command as a process, which finds the mesh of its home or else starts one."""

    def run(home, line, status=0):
        done = subprocess.run(
            [sys.executable, "-m", "sennit", *shlex.split(line)],
            cwd=tmp_path,
            env=clean_environment() | {"SENNIT_HOME": str(home)},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
        )
        assert done.returncode == status and "Traceback" not in done.stderr, done.stderr
        return done

    return run


@pytest.mark.slow
def test_the_example_needs_no_set_up(shell, tmp_path):
    shown = shell(tmp_path / "new", "audit --example").stdout
    assert shown.index("READY TO APPROVE") < shown.index("HOLD, AND ASK FOR A CORRECTION")


@pytest.mark.slow
def test_a_packet_is_audited_saved_listed_and_decided(shell, mesh, tmp_path):
    sennit = partial(shell, mesh("hr-gateway", "pay-audit").home)
    suggested = sennit("audit --templates .").stderr.removeprefix("Try: sennit").strip()
    result = json.loads(sennit(f"{suggested} --json --report r.html --letter l.txt").stdout)

    assert result["data"]["statutory_prompt_pay_clock"]["days_left"] == 4
    assert "Approval is locked" in (tmp_path / "r.html").read_text()
    assert "Please send" in (tmp_path / "l.txt").read_text()
    assert "Approval is locked" in sennit("approvals").stdout
    task = result["task_id"]
    assert "It needs an unconditional" in sennit(f"reply {task} APPROVE_RELEASE", 2).stderr
    assert "Reason: ask counsel" in sennit(f"reply {task} ESCALATE_LEGAL: ask counsel").stdout


def test_last_months_sheet_may_have_this_months_name(sennit, clean, tmp_path):
    for month, number in (("march", 2), ("april", 3)):
        (tmp_path / month).mkdir()
        sheet = "Item," + clean[f"application-{number}.csv"].partition("\nItem,")[2]
        (tmp_path / month / "g703.csv").write_text(sheet)

    card = json.loads(sennit("audit april/g703.csv --prior march/g703.csv --json").out)["data"]

    assert [each["name"] for each in card["documents"]] == ["april/g703.csv", "march/g703.csv"]
    assert card["net_recommended_release"] == "88020.00"


@pytest.mark.parametrize(
    ("line", "size", "says"),
    [
        ("audit", 1, "--example"),
        ("audit absent.csv", 1, "absent.csv cannot be read"),
        ("audit a.pdf", 9, "a.pdf"),
        ("audit a.pdf", 300_000, "its largest file is a.pdf"),
        ("audit a.pdf", 20_000_001, "a.pdf is larger than 20 MB"),
        ("audit a.pdf --letter a.pdf", 1, "a.pdf is part of the packet"),
    ],
)
def test_bad_input_is_named_and_exits_with_2(sennit, tmp_path, line, size, says):
    (tmp_path / "a.pdf").write_bytes(b"\0" * size)
    assert says in sennit(line, 2).err
