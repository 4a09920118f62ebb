"""How soon a cancel closes the model's stream, and a replica takes over from another.

    uv run python benchmarks/recovery.py [--rounds 10] [--database postgresql://…]

Takeover needs a PostgreSQL server, on which it makes a scratch database.
"""

import argparse
import random
import signal
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median

from sennit.drill.scratch import scratch_database
from sennit.testing import Mesh, ModelServer, Reply, ToolCall
from sennit.testing.script import ModelRequest
from sennit.values.settings import Settings

EXAMPLES = Path(__file__).resolve().parent.parent / "examples"
ENDLESS = Reply("word " * 10_000, word_s=0.05)
TAKEOVER_S = Settings.model_fields["takeover_s"].default


def wait_for(condition: Callable[[], object]) -> None:
    give_up_at = time.monotonic() + 60
    while not condition():
        if time.monotonic() > give_up_at:
            raise SystemExit("The mesh did not react within a minute.")
        time.sleep(0.005)


def cancels(rounds: int) -> Iterator[float]:
    """From the request at the gateway until the stream of the agent two hops down is closed."""

    def script(request: ModelRequest) -> Reply:
        passes_on = "ask_refunds" in request.tools
        return Reply(tools=[ToolCall("ask_refunds", {"request": "A-1"})]) if passes_on else ENDLESS

    services = "hr-gateway", EXAMPLES / "support.py", EXAMPLES / "refunds.py"
    with ModelServer(script) as model, Mesh(*services, model=model) as mesh:
        for _ in range(rounds):
            model.requests.clear()
            task_id = mesh.submit("Refund order A-1", agent="support")
            wait_for(lambda: len(model.requests) == 2 and model.open_streams)
            start = time.monotonic()
            mesh.cancel(task_id)
            wait_for(lambda: not model.open_streams)
            yield time.monotonic() - start


def takeovers(rounds: int, server_url: str, stop: signal.Signals) -> Iterator[float]:
    """From that signal in mid-answer until the other replica has completed the task."""
    moments = random.Random(1)
    with scratch_database(server_url) as url, ModelServer() as model:
        env = {"SENNIT_DATABASE_URL": url}
        first, second = (Mesh(EXAMPLES / "refunds.py", model=model, env=env) for _ in range(2))
        with first, second:
            for _ in range(rounds):
                first.start()
                model.script = lambda _: ENDLESS
                task_id = first.submit("Where is order A-1?")
                wait_for(lambda: model.open_streams)
                # Signals should fall anywhere between two heartbeats.
                time.sleep(moments.uniform(0, 2))
                model.script = lambda _: "It has shipped."
                start = time.monotonic()
                first.processes["refunds"].send_signal(stop)
                if (result := second.wait(task_id)).text != "It has shipped.":
                    raise SystemExit(f"The task ended as {result.state}: {result.text!r}")
                yield time.monotonic() - start
                first.kill()
                wait_for(lambda: not model.open_streams)


def print_row(measure: str, seconds: list[float], target_s: float) -> None:
    verdict = "met" if max(seconds) <= target_s else "MISSED"
    print(
        f"| {measure} | {median(seconds):.2f} s | {max(seconds):.2f} s | {target_s} s | {verdict} |"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, default=10, choices=range(1, 1000), metavar="N")
    parser.add_argument("--database", metavar="URL", help="a PostgreSQL server, for takeover")
    options = parser.parse_args()

    print("| Measure | Median | Slowest | Target | Verdict |\n|---|---|---|---|---|")
    print_row("Cancel", list(cancels(options.rounds)), 2)
    if options.database:
        for stop in (signal.SIGKILL, signal.SIGSTOP):
            seconds = list(takeovers(options.rounds, options.database, stop))
            print_row(f"Takeover after {stop.name}", seconds, TAKEOVER_S)


if __name__ == "__main__":
    main()
