"""`sennit drill`: runs a trial, prints the verdict, and cleans up however it ends."""

import math
import shutil
import signal
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from typer import Exit, Option

from sennit.cli.options import Json
from sennit.cli.terminal import note, print_json, write
from sennit.drill.faults import LABELS, SERVICES, other_kinds, schedule
from sennit.drill.scratch import scratch_database
from sennit.drill.server import throwaway_server
from sennit.drill.trial import run_trial
from sennit.drill.verdict import Hits, Verdict, judge
from sennit.values.settings import load_settings

FINDINGS_SHOWN = 20
KILLS_PER_OTHER_FAULT = 10
# Unless SENNIT_TAKEOVER_S is set. Most faults last this long, so the usual 10 s would be slow.
TAKEOVER_S = 4
_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
_NO_RESTART = (
    "Your server was not restarted: an outage cuts every link to it at once. "
    "With --postgres, the drill restarts a server of its own."
)

Others = Annotated[
    int | None,
    Option(min=0, max=1000, help="How many of each other fault.", show_default="1 per 10 kills"),
]
Only = Annotated[
    list[str] | None,
    Option(metavar="FAULT", help="Of the other faults, only this one, such as freeze. Repeatable."),
]
OwnServer = Annotated[
    bool, Option("--postgres", help="Run replicas on a throwaway PostgreSQL, and restart it too.")
]


def drill(
    kills: Annotated[int, Option(min=0, max=10_000, help="How many SIGKILLs.")] = 10,
    others: Others = None,
    only: Only = None,
    seed: Annotated[int, Option(help="Chooses the faults' order, victims and moments.")] = 1,
    postgres: OwnServer = False,
    as_json: Json = False,
) -> None:
    settings, started = load_settings(), time.monotonic()
    takeover_s = settings.takeover_s if "takeover_s" in settings.model_fields_set else TAKEOVER_S
    on_postgres = postgres or settings.database_url is not None
    database = "PostgreSQL" if on_postgres else "SQLite"
    if others is None:
        others = math.ceil(kills / KILLS_PER_OTHER_FAULT) or (1 if only else 0)
    kinds = other_kinds(on_postgres=on_postgres, own_server=postgres, only=only or ())
    plan = list(schedule(kills, kinds * others, seed))
    with _graceful_stop(), ExitStack() as stack:
        server = stack.enter_context(throwaway_server()) if postgres else None
        url = server.url if server else settings.database_url
        if url and not server:
            url = stack.enter_context(scratch_database(url))
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="sennit-drill-")))
        how_many = "two replicas each of " if on_postgres else ""
        note(f"Starting {how_many}{', '.join(SERVICES)} on a scratch {database} store")
        verdict = judge(
            run_trial(plan, folder, note, takeover_s=takeover_s, database_url=url, server=server)
        )
        if verdict.findings:
            kept = tempfile.mkdtemp(prefix="sennit-drill-")
            shutil.copytree(folder, kept, dirs_exist_ok=True)
            note(f"The ledger and the services' logs are kept in {kept}")
    seconds = round(time.monotonic() - started)
    if as_json:
        run = {"database": database, "seed": seed, "seconds": seconds, "takeover_s": takeover_s}
        print_json(run | asdict(verdict))
    else:
        report = _report(verdict, takeover_s if on_postgres else None)
        write(f"\n{database}, seed {seed}, {seconds} s\n{report}\n")
    raise Exit(1 if verdict.findings else 0)


def _report(verdict: Verdict, takeover_s: float | None) -> str:
    rows = [
        ("Kills", verdict.kills, f"{verdict.kills_with_work_in_flight} hit work in flight"),
        *((f"  {name}", hits.kills, _landed(hits)) for name, hits in verdict.by_service.items()),
        *(
            (f"{LABELS[kind]}s", each.count, f"{each.with_work_in_flight} hit work in flight")
            for kind, each in verdict.other_faults.items()
        ),
        ("Tasks completed", verdict.completed, f"of {verdict.tasks}"),
        ("Tasks lost", verdict.lost, ""),
        ("Tasks duplicated", verdict.duplicated, ""),
        ("Finished steps repeated", verdict.finished_steps_repeated, f"of {verdict.steps}"),
        ("Interrupted steps run again", verdict.interrupted_steps_run_again, "as expected"),
        ("Tasks resumed by new code", verdict.tasks_upgraded, ""),
    ]
    if takeover_s:
        longest = f"longest {verdict.longest_takeover_s} s, with SENNIT_TAKEOVER_S={takeover_s:g}"
        rows += [
            ("Takeovers", verdict.takeovers, longest),
            ("Late or missed takeovers", verdict.late_takeovers, ""),
            ("Needless takeovers", verdict.needless_takeovers, ""),
            ("Steps begun after a takeover", verdict.steps_begun_after_takeover, ""),
        ]
    lines = [f"{label:<28}{count:>6}  {remark}".rstrip() for label, count, remark in rows]
    if "outage" in verdict.other_faults:
        lines += ["", _NO_RESTART]
    found = [": ".join(filter(None, (f.kind, f.order, f.detail))) for f in verdict.findings]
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
