"""`sennit drill`: runs a trial, prints the verdict, and cleans up however it ends."""

import shutil
import signal
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from typer import Exit, Option

from sennit.cli.options import Json
from sennit.cli.terminal import note, print_json, write
from sennit.drill.scratch import scratch_database
from sennit.drill.trial import SERVICES, run_trial, schedule
from sennit.drill.verdict import Hits, Verdict, judge
from sennit.values.settings import load_settings

FINDINGS_SHOWN = 20
_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


def drill(
    kills: Annotated[int, Option(min=0, max=10_000, help="How many SIGKILLs.")] = 10,
    seed: Annotated[int, Option(help="Chooses whom to kill, and when.")] = 1,
    as_json: Json = False,
) -> None:
    url = load_settings().database_url
    database, started = "PostgreSQL" if url else "SQLite", time.monotonic()
    with (
        _graceful_stop(),
        scratch_database(url) if url else nullcontext() as scratch_url,
        tempfile.TemporaryDirectory(prefix="sennit-drill-") as folder,
    ):
        note(f"Starting {', '.join(SERVICES)} on a scratch {database} store")
        verdict = judge(run_trial(list(schedule(kills, seed)), Path(folder), scratch_url, note))
        if verdict.findings:
            kept = tempfile.mkdtemp(prefix="sennit-drill-")
            shutil.copytree(folder, kept, dirs_exist_ok=True)
            note(f"The ledger and the services' logs are kept in {kept}")
    seconds = round(time.monotonic() - started)
    if as_json:
        print_json({"database": database, "seed": seed, "seconds": seconds, **asdict(verdict)})
    else:
        write(f"\n{database}, seed {seed}, {seconds} s\n{_report(verdict)}\n")
    raise Exit(1 if verdict.findings else 0)


def _report(verdict: Verdict) -> str:
    rows = [
        ("Kills", verdict.kills, f"{verdict.kills_with_work_in_flight} hit work in flight"),
        *((f"  {name}", hits.kills, _landed(hits)) for name, hits in verdict.by_service.items()),
        ("Tasks completed", verdict.completed, f"of {verdict.tasks}"),
        ("Tasks lost", verdict.lost, ""),
        ("Tasks duplicated", verdict.duplicated, ""),
        ("Finished steps repeated", verdict.finished_steps_repeated, f"of {verdict.steps}"),
        ("Interrupted steps run again", verdict.interrupted_steps_run_again, "as expected"),
    ]
    lines = [f"{label:<28}{count:>6}  {remark}".rstrip() for label, count, remark in rows]
    found = [f"{each.kind}: {each.order}: {each.detail}" for each in verdict.findings]
    if len(found) > FINDINGS_SHOWN:
        found[FINDINGS_SHOWN:] = [f"and {len(found) - FINDINGS_SHOWN} more, which --json lists"]
    return "\n".join([*lines, "", *(found or ["Nothing was lost, duplicated or repeated."])])


def _landed(hits: Hits) -> str:
    return f"{hits.with_work_in_flight} hit work in flight; steps run again: {hits.steps_run_again}"


@contextmanager
def _graceful_stop() -> Iterator[None]:
    """Each of these signals acts as Ctrl-C, and a second does not cut the clearing up short."""

    def stop(*_: object) -> None:
        for number in _STOP_SIGNALS:
            signal.signal(number, signal.SIG_IGN)
        raise KeyboardInterrupt

    before = {number: signal.getsignal(number) for number in _STOP_SIGNALS}
    for number, handler in before.items():
        # Under nohup, a hang-up stays ignored.
        if handler != signal.SIG_IGN:
            signal.signal(number, stop)
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
