"""What SQLite has on disk, when, and what happens once the disk is full."""

import re
import resource
import subprocess
import time

import psutil
import pytest

SERVICE = """
import os
from sennit import Service

async def handle(task):
    await task.step("first", lambda: "STEP-" + "RESULT")
    await task.step("second", os.access, "/NEXT-STEP", os.F_OK)
    await task.approval("Go on?")
    await task.step("third", os.access, "/APPROVED-STEP", os.F_OK)
    return "Done"

service = Service("careful", description="Takes steps", handler=handle)
"""


@pytest.fixture(scope="module")
def database():
    return dict


@pytest.mark.real
def test_a_task_a_step_and_a_reply_are_synced_before_use_and_off_the_event_loop(mesh, tmp_path):
    (tmp_path / "careful.py").write_text(SERVICE)
    careful, trace = mesh(tmp_path / "careful.py"), tmp_path / "trace"
    boss, pid = careful.token("boss", "approver"), careful.processes["careful"].pid
    calls = "pwrite64,fsync,fdatasync,write,writev,sendto,access,faccessat,faccessat2"
    command = ["strace", "-f", "-s", "5000", "-e", calls, "-o", trace, "-p", str(pid)]
    with subprocess.Popen(command, stderr=subprocess.PIPE) as strace:
        assert b"attached" in strace.stderr.readline()
        task_id = careful.wait(careful.submit("THE-QUESTION")).task_id
        careful.reply(task_id, "approve: THE-REASON", token=boss)
        careful.wait(task_id)
        strace.terminate()
    lines = trace.read_text().splitlines()

    def first(pattern, start=0):
        return next(n for n in range(start, len(lines)) if re.search(pattern, lines[n]))

    for stored, relies_on_it in [
        ("THE-QUESTION", "HTTP/1.1 200"),
        ("STEP-RESULT", "access.*NEXT-STEP"),
        ("THE-REASON", r" (writev?|sendto)\(.*THE-REASON"),
        ("THE-REASON", "access.*APPROVED-STEP"),
    ]:
        written = first(f"pwrite64.*{stored}")
        assert first(r"sync.*= 0$", written) < first(relies_on_it), stored
    assert [line for line in lines if re.match(rf"{pid} +f\w*sync", line)] == []


def test_erased_text_is_in_no_file_of_the_store(lone, case):
    mesh = lone()
    mesh.ask(f"recall {case}", context_id="c")

    def holding():
        files = (mesh.home / "stores").rglob("tasks.sqlite*")
        return [file.name for file in files if case.name.encode() in file.read_bytes()]

    assert holding()
    mesh.http.delete("/contexts/c").raise_for_status()
    assert holding() == []


@pytest.mark.slow
@pytest.mark.skipif(not hasattr(psutil.Process, "rlimit"), reason="It needs Linux's prlimit.")
def test_a_full_disk_fails_ready_is_logged_and_costs_no_task_its_work_or_its_time(
    mesh, services, probes, case, until
):
    tree = mesh("hr-gateway", services / "lone.py", env={"PROBES": str(probes)})
    task_id = tree.submit(f"steps {case}", agent="plain", timeout_s=2)
    case.reached("gate")
    plain, ready = psutil.Process(tree.processes["plain"].pid), f"{tree.url('plain')}/ready"
    unlimited = plain.rlimit(resource.RLIMIT_FSIZE)

    # The store's log is longer than this already, and the service's own is not.
    plain.rlimit(resource.RLIMIT_FSIZE, (20_000, unlimited[1]))
    case.open()
    until(lambda: tree.get(task_id).hop.paused)
    refused = tree.http.post("/inquire", json={"question": "recall x", "agent": "plain"})
    assert (refused.status_code, tree.http.get(ready).status_code) == (503, 503)
    assert tree.log("plain").count("ERROR The database of plain is not available") == 1
    time.sleep(2)
    plain.rlimit(resource.RLIMIT_FSIZE, unlimited)

    assert tree.wait(task_id).text == "one two three four"
    assert (tree.http.get(ready).status_code, len(case.marks("gate"))) == (200, 1)
