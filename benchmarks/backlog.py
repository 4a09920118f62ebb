"""What a queued task costs in a short backlog and in a long one, and how replicas share it.

    uv run python benchmarks/backlog.py [--tasks 10000] [--database postgresql://…]

With a PostgreSQL server there are two replicas, and every task is sent to the first.
"""

import argparse
import asyncio
import os
import time
import uuid
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from sennit import Service, Task
from sennit.drill.scratch import scratch_database
from sennit.testing import Mesh

CLIENTS = 4


async def handle(task: Task) -> str:
    # The first tasks take all the room, so that the whole backlog builds up.
    while not Path(task.text, "go").exists():
        await asyncio.sleep(1)

    def mark() -> None:
        with Path(task.text, "done").open("a") as done:
            done.write(f"{task.id} {os.getpid()}\n")

    await task.step("mark", mark)
    return "done"


service = Service("backlog", description="Marks that it ran", handler=handle)


def cpu_s(replicas: list[Mesh]) -> float:
    return sum(sum(psutil.Process(r.processes["backlog"].pid).cpu_times()[:2]) for r in replicas)


def work_off(replicas: list[Mesh], count: int, folder: str) -> float:
    """Prints a row, and gives the replicas' CPU time for each task."""

    def send(_: int) -> str:
        message = {"messageId": uuid.uuid4().hex, "role": "ROLE_USER", "parts": [{"text": folder}]}
        params = {"message": message, "configuration": {"returnImmediately": True}}
        body = {"jsonrpc": "2.0", "id": 1, "method": "SendMessage", "params": params}
        sent = replicas[0].http.post("/", json=body, headers={"A2A-Version": "1.0"})
        return sent.raise_for_status().json()["result"]["task"]["id"]

    before = cpu_s(replicas)
    with ThreadPoolExecutor(CLIENTS) as clients:
        ids = list(clients.map(send, range(count)))
    Path(folder, "go").touch()
    start = time.monotonic()
    while replicas[0].http.get("/tasks?state=working&limit=1").json():
        time.sleep(0.2)
    seconds, each_s = time.monotonic() - start, (cpu_s(replicas) - before) / count
    ran = [line.split() for line in Path(folder, "done").read_text().splitlines()]
    if sorted(task_id for task_id, _ in ran) != sorted(ids):
        raise SystemExit("A task was lost or ran twice.")
    shares = ", ".join(f"{each:,}" for each in Counter(pid for _, pid in ran).values())
    print(f"| {count:,} | {shares} | {count / seconds:.0f} | {each_s * 1000:.1f} ms |", flush=True)
    return each_s


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--tasks", type=int, default=10_000)
    parser.add_argument("--database", metavar="URL", help="a PostgreSQL server; SQLite without it")
    options = parser.parse_args()

    with ExitStack() as stack:
        url = stack.enter_context(scratch_database(options.database)) if options.database else ""
        env = {"SENNIT_DATABASE_URL": url, "SENNIT_RATE_LIMIT": "1000000"}
        replicas = [stack.enter_context(Mesh(__file__, env=env)) for _ in range(2 if url else 1)]
        print("| Tasks | Run by each replica | Worked off a second | CPU for each |")
        print("|---|---|---|---|")
        short, long = (
            work_off(replicas, count, stack.enter_context(TemporaryDirectory()))
            for count in (options.tasks // 10, options.tasks)
        )
    print(f"\nA task of the long backlog takes {long / short:.2f}× the CPU.")


if __name__ == "__main__":
    main()
