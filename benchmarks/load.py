"""Holds many streams open through the gateway and an agent, then offers more than they can run.

uv run python benchmarks/load.py [--streams 500] [--database postgresql://…]
"""

import argparse
import asyncio
import json
import resource
import sys
import time
from collections import Counter
from collections.abc import Awaitable, Iterable
from contextlib import closing, nullcontext
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from urllib.parse import urlsplit

import psutil

from sennit.drill.scratch import scratch_database
from sennit.testing import Mesh, ModelServer
from sennit.values.settings import Settings

TALKER = Path(__file__).with_name("talker.py")
WORDS = 60
CALLERS = 50
MOST_MB = 400
OVERLOAD = 3


@dataclass
class Stream:
    asked_at: float
    status: int = 0
    whole: bool = False
    first_at: float = 0
    ended_at: float = 0


def answer_to(question: str) -> str:
    """Each stream has words of its own, so that one given to the wrong caller shows."""
    return " ".join(f"{question}-{number}" for number in range(WORDS))


async def listen(port: int, token: str, question: str, delay_s: float) -> Stream:
    """A bare socket, since a full client would take CPU from what it measures."""
    await asyncio.sleep(delay_s)
    stream = Stream(time.monotonic())
    body = json.dumps({"question": question, "agent": "talker"})
    try:
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        with closing(writer):
            writer.write(
                f"POST /inquire HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\nConnection: close\r\n"
                f"Authorization: Bearer {token}\r\nContent-Type: application/json\r\n"
                f"Content-Length: {len(body)}\r\n\r\n{body}".encode()
            )
            head = await reader.readuntil(b"\r\n\r\n")
            stream.status = int(head[9:12])
            text = b""
            while stream.status == 200 and (size := int(await reader.readline(), 16)):
                text += (await reader.readexactly(size + 2))[:-2]
                stream.first_at = stream.first_at or time.monotonic()
            stream.whole = text.decode().strip() == answer_to(question)
            if not stream.whole:
                print(question, (text or await reader.read())[-300:], file=sys.stderr)
    except (OSError, EOFError, ValueError) as error:
        print(question, repr(error), file=sys.stderr)
    stream.ended_at = time.monotonic()
    return stream


async def offer(mesh: Mesh, count: int, over_s: float) -> tuple[list[Stream], dict[str, float]]:
    """The streams, and each service's greatest resident memory in megabytes."""
    port = urlsplit(mesh.url()).port or 0
    tokens = [mesh.token(f"caller-{number}") for number in range(CALLERS)]
    return await watching_memory(
        mesh, (listen(port, tokens[n % CALLERS], f"q{n}", over_s * n / count) for n in range(count))
    )


async def watching_memory(
    mesh: Mesh, streams: Iterable[Awaitable[Stream]]
) -> tuple[list[Stream], dict[str, float]]:
    everything = asyncio.gather(*streams)
    peaks = dict.fromkeys(mesh.processes, 0.0)
    while not (await asyncio.wait([everything], timeout=0.25))[0]:
        for name, process in mesh.processes.items():
            peaks[name] = max(peaks[name], psutil.Process(process.pid).memory_info().rss / 1e6)
    return everything.result(), peaks


def most_at_once(streams: list[Stream]) -> int:
    """A stream counts as open from its first word to its last."""
    spans = [(each.first_at, each.ended_at) for each in streams if each.first_at]
    return max((sum(a <= start < b for a, b in spans) for start, _ in spans), default=0)


def report(title: str, streams: list[Stream], peaks: dict[str, float]) -> bool:
    taken = [each for each in streams if each.status == 200]
    dropped = len(streams) - sum(each.whole for each in taken)
    rows = {
        "Offered": len(streams),
        "Open at once": most_at_once(taken),
        "Whole answers": sum(each.whole for each in taken),
        "Refused, dropped, wrong or failed": dropped,
        "Statuses": dict(Counter(each.status for each in streams)),
        "First text, median and slowest": times(s.first_at - s.asked_at for s in taken if s.whole),
        "Whole answer": times(s.ended_at - s.asked_at for s in taken if s.whole),
        **{f"Peak memory of {name}": f"{mb:.0f} MB" for name, mb in peaks.items()},
    }
    print(f"\n| {title} | |\n|---|---|", *(f"| {k} | {v} |" for k, v in rows.items()), sep="\n")
    return not dropped and max(peaks.values()) < MOST_MB


def times(seconds: Iterable[float]) -> str:
    found = list(seconds)
    return f"{median(found):.2f} s, {max(found):.2f} s" if found else ""


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--streams", type=int, default=500)
    parser.add_argument("--database", metavar="URL", help="a PostgreSQL server; SQLite without it")
    options = parser.parse_args()
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 10_240), most_files))

    with (
        scratch_database(options.database) if options.database else nullcontext("") as url,
        ModelServer(lambda request: answer_to(request.question), tokens_per_s=1) as model,
        Mesh(
            "hr-gateway",
            TALKER,
            model=model,
            env={"SENNIT_DATABASE_URL": url, "SENNIT_AUTH": "token"},
        ) as mesh,
    ):
        streams, peaks = asyncio.run(offer(mesh, options.streams, over_s=WORDS / 2))
        held = report("Streams", streams, peaks) and most_at_once(streams) == options.streams
        too_many = OVERLOAD * Settings.model_fields["max_tasks"].default
        streams, peaks = asyncio.run(offer(mesh, too_many, over_s=WORDS / 2))
        queued = report("Overload", streams, peaks)
        model.tokens_per_s = None
        recovered = mesh.ask("after", agent="talker", token=mesh.token("late")).state == "completed"
    print(f"\nHeld: {held}. Queued the excess: {queued}. Answered afterwards: {recovered}.")
    return 0 if held and queued and recovered else 1


if __name__ == "__main__":
    sys.exit(main())
