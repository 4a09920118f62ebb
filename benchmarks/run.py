"""Measures Sennit against the baseline in examples/baseline, and prints Markdown tables."""

import argparse
import os
import platform
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

import footprint
import growth
import hop
import listing
import paths
import scale
from figures import Bench, Row
from people import WrongAnswerError
from plot import plot
from systems import StartError

# A section's docstring is its heading.
SECTIONS: dict[str, Callable[[Bench], Iterator[Row]]] = {
    "exact": paths.exact,
    "model": paths.model_path,
    "hop": hop.hop,
    "first": footprint.first_ask,
    "start": footprint.start,
    "idle": footprint.idle,
    "scale": scale.scale,
    "growth": growth.growth,
    "listing": listing.listing,
    "imports": footprint.imports,
}
_VERDICTS = {None: "", True: "met", False: "MISSED"}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", help=f"of {', '.join(SECTIONS)}; all by default")
    parser.add_argument("--quick", action="store_true", help="few repeats: a check, not figures")
    parser.add_argument("--plot", type=Path, metavar="FILE.svg", help="draw the comparisons too")
    parser.add_argument("--database", metavar="URL", help="PostgreSQL, for growth and listing")
    options = parser.parse_args()
    if unknown := [name for name in options.sections if name not in SECTIONS]:
        parser.error(f"no section is called {unknown[0]}; choose from {', '.join(SECTIONS)}")

    print(
        f"Python {platform.python_version()} on {platform.system()} {platform.machine()}, "
        f"{os.cpu_count()} cores, load {os.getloadavg()[0]:.1f} before the run."
    )
    if options.quick:
        print("Quick mode: too few repeats to quote.")
    compared: list[Row] = []
    with tempfile.TemporaryDirectory() as folder:
        for name in options.sections or SECTIONS:
            print(f"\n{name}: {SECTIONS[name].__doc__}\n", flush=True)
            try:
                rows = list(SECTIONS[name](Bench(Path(folder), options.quick, options.database)))
            except (WrongAnswerError, StartError) as error:
                print(f"error: {error}", file=sys.stderr)
                return 1
            print_table(rows)
            # There Sennit is compared with itself.
            compared += rows if name not in ("scale", "growth", "listing") else []
    if options.plot:
        options.plot.write_text(plot(compared))
    return 0


def print_table(rows: list[Row]) -> None:
    table = [("Measure", "Sennit", "Against", "Ratio", "Target", "Verdict")]
    table += [(r.measure, r.value, r.against, r.ratio, r.target, _VERDICTS[r.met]) for r in rows]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    lines = [" | ".join(map(str.ljust, cells, widths)) for cells in table]
    lines.insert(1, " | ".join("-" * width for width in widths))
    print("\n".join(f"| {line} |" for line in lines), flush=True)


if __name__ == "__main__":
    sys.exit(main())
