"""Sends many tasks through the HR mesh, and prints each service's resident memory as it goes."""

import argparse
import os
import platform
import sys
import tempfile
from collections.abc import Sequence
from contextlib import nullcontext
from pathlib import Path

from clients import ask
from people import Company, WrongAnswerError
from systems import StartError, System, scripted_model, sennit

# In the order in which `systems.sennit` starts them.
SERVICES = ("hr-gateway", "employee-agent", "employee-mcp")
CLIENTS = 8
READINGS = 20
# The first fifth of the tasks fills caches and pools.
WARM_UP_READINGS = 4
FLAT_PERCENT = 5


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tasks", type=int, default=10_000, help="10,000 by default")
    parser.add_argument("--model", action="store_true", help="take the path with a Strands agent")
    options = parser.parse_args()
    if options.tasks < READINGS:
        parser.error(f"--tasks must be at least {READINGS}")

    print(
        f"Python {platform.python_version()} on {platform.system()} {platform.machine()}, "
        f"{os.cpu_count()} cores. {options.tasks:,} tasks on the "
        f"{'model' if options.model else 'exact'} path, {CLIENTS} clients, SQLite.\n"
    )
    try:
        with (
            tempfile.TemporaryDirectory() as folder,
            scripted_model() if options.model else nullcontext() as model,
            sennit(Company(100, Path(folder)), model) as system,
        ):
            readings = soak(system, options.tasks)
    except (WrongAnswerError, StartError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 1
    print_growth(readings)
    return 0


def soak(system: System, tasks: int) -> list[list[float]]:
    """Each service's megabytes, after each twentieth of the tasks."""
    print_heading("Tasks", *SERVICES, "Tasks a second")
    readings, done = [], 0
    for number in range(1, READINGS + 1):
        run = ask(system, tasks * number // READINGS - done, CLIENTS)
        done += len(run.answers)
        readings.append([process.memory_info().rss / 1e6 for process in system.processes])
        print_row(f"{done:,}", *(f"{mb:.1f} MB" for mb in readings[-1]), f"{run.per_second:.0f}")
    return readings


def print_growth(readings: Sequence[Sequence[float]]) -> None:
    print()
    print_heading("Service", "After warm-up", "At the end", "Growth", "Target", "Verdict")
    for name, series in zip(SERVICES, zip(*readings, strict=True), strict=True):
        warm, last = series[WARM_UP_READINGS - 1], series[-1]
        percent = 100 * (last - warm) / warm
        verdict = "met" if percent <= FLAT_PERCENT else "MISSED"
        amounts = f"{warm:.1f} MB", f"{last:.1f} MB", f"{percent:+.1f}%"
        print_row(name, *amounts, f"≤ {FLAT_PERCENT}%", verdict)


def print_heading(*cells: str) -> None:
    print_row(*cells)
    print_row(*["-" * 14] * len(cells))


def print_row(*cells: str) -> None:
    print(f"| {' | '.join(cell.ljust(14) for cell in cells)} |", flush=True)


if __name__ == "__main__":
    sys.exit(main())
