"""What it takes to start the services, to keep them running, and to run the command."""

import re
import subprocess
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager
from statistics import median

from clients import ask
from figures import Bench, Row, cost
from people import AI_QUESTION
from systems import SENNIT, System, baseline, scripted_model, sennit

_MEASURES = [
    ("Start until ready", "s", 1.25),
    # So that work which is put off until the first question still shows.
    ("Start until the first answer", "s", None),
    ("Resident memory after answering", "MB", 1.25),
]


def start(bench: Bench) -> Iterator[Row]:
    """The three services, started together. Sennit creates its keys and stores each time."""
    company = bench.company()
    with scripted_model() as model:
        # In turns, so that a slow spell of the machine falls on all three.
        rounds = [
            [
                _start_once(bench, launch)
                for launch in (sennit(company), sennit(company, model), baseline(company, model))
            ]
            for _ in range(bench.repeats(5, 1))
        ]
    exact, with_model, theirs = (
        [median(values) for values in zip(*runs, strict=True)] for runs in zip(*rounds, strict=True)
    )
    for setting, ours in (("no provider", exact), ("model path", with_model)):
        for (measure, unit, target), value, against in zip(_MEASURES, ours, theirs, strict=True):
            yield cost(f"{measure}, {setting}", unit, value, against, target)


def imports(bench: Bench) -> Iterator[Row]:
    """Which of Strands and DBOS the command imports."""
    company = bench.company()
    with sennit(company) as system:
        asking = ["ask", AI_QUESTION, "--url", f"http://127.0.0.1:{system.port}"]
        for measure, arguments in (("--help", ["--help"]), ("ask, to a running mesh", asking)):
            run = subprocess.run(
                [SENNIT, *arguments],
                env=system.env | {"PYTHONPROFILEIMPORTTIME": "1"},
                cwd=bench.folder,
                capture_output=True,
                text=True,
                check=True,
            )
            if arguments is asking:
                company.check(AI_QUESTION, run.stdout)
            imported = set(re.findall(r"^import time:.*\| +(\w+)", run.stderr, re.MULTILINE))
            assert "sennit" in imported, "Python did not report its imports."
            heavy = ", ".join(sorted(imported & {"strands", "dbos"}))
            yield Row(f"sennit {measure}", heavy or "neither", target="neither", met=not heavy)


def _start_once(bench: Bench, launch: AbstractContextManager[System]) -> list[float]:
    with launch as system:
        ask(system, 1)
        answered_s = time.perf_counter() - system.launched_at
        ask(system, bench.repeats(20, 2))
        return [system.start_s, answered_s, system.memory_mb()]
