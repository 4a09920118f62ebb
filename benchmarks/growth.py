"""Sennit against itself, on a task of ten times the size."""

import asyncio
import gc
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, nullcontext
from statistics import mean
from typing import NamedTuple

import psutil
import psycopg
from figures import Bench, Row, cost
from strands import Agent, tool
from strands.agent.conversation_manager import NullConversationManager

from sennit import File, Service, Task
from sennit.drill.scratch import scratch_database
from sennit.testing import Harness, Reply, ScriptedModel, ToolCall

# Ten times the work should cost ten times as much. The rest is room for noise and deeper indexes.
LINEAR = 13
LINE = "A line of the answer, of about the length that a report gives to each of its items.\n"
ENV = {
    "SENNIT_LOG_LEVEL": "ERROR",
    "SENNIT_RATE_LIMIT": "1000000",
    "SENNIT_TIMEOUT_S": "3600",
    "SENNIT_MAX_TOKENS": "100000000",
}


class Spent(NamedTuple):
    cpu_ms: float
    written_kb: float


async def nothing(number: int) -> int:
    return number


async def plain_step(task: Task, number: int) -> None:
    await task.step("item", nothing, number)


async def step_with_text(task: Task, number: int) -> None:
    await task.say(LINE)
    await plain_step(task, number)


async def step_with_note(task: Task, number: int) -> None:
    await task.progress(f"At item {number}")
    await plain_step(task, number)


async def peer_call(task: Task, number: int) -> None:
    await task.call("peer", str(number))


async def attachment(task: Task, number: int) -> None:
    await task.attach(File(f"{number}.txt", LINE.encode()))


# Each with the smaller of its two sizes. A task returns at most 100 files.
KINDS: dict[str, tuple[Callable[[Task, int], Awaitable[None]], int]] = {
    "Plain steps": (plain_step, 200),
    "Steps with text": (step_with_text, 200),
    "Steps with progress notes": (step_with_note, 200),
    "Calls to a peer that uses a model": (peer_call, 30),
    "Attached files": (attachment, 10),
}


@tool
async def look_up(number: int) -> str:
    """Look an item up."""
    return LINE


def looping_agent(rounds: int) -> Agent:
    """It keeps all its messages, so that each round is longer than the last."""
    replies = [Reply(tools=[ToolCall("look_up", {"number": each})]) for each in range(rounds)]
    return Agent(
        model=ScriptedModel([*replies, "Done."]),
        tools=[look_up],
        conversation_manager=NullConversationManager(),
        callback_handler=None,
    )


async def grow(task: Task) -> None:
    if task.text not in KINDS:
        await task.run(looping_agent(task.input["size"]))
        return
    for number in range(task.input["size"]):
        await KINDS[task.text][0](task, number)
    await task.say("Done.")


async def answer(task: Task) -> None:
    await task.run(Agent(model=ScriptedModel(["Done."]), callback_handler=None))


@contextmanager
def harness(bench: Bench, *services: Service) -> Iterator[Harness]:
    with scratch_database(bench.database) if bench.database else nullcontext("") as url:
        url = url.replace("+psycopg", "", 1)
        with Harness(*services, env=ENV | {"SENNIT_DATABASE_URL": url}) as mesh:
            mesh.http.timeout = None
            yield mesh


def growth(bench: Bench) -> Iterator[Row]:
    """One task against another of a tenth of its size: CPU, and bytes written."""
    grower = Service("grower", description="Grows", handler=grow, needs=["peer"])
    with harness(bench, grower, Service("peer", description="Answers", handler=answer)) as mesh:
        sizes = {kind: size for kind, (_, size) in KINDS.items()} | {"Tool rounds": 15}
        for kind, full in sizes.items():
            size = bench.repeats(full, 5)
            _spend(mesh, kind, 2)  # Warms up.
            # As much work at each size, so that both meet as much noise.
            small, large = _spend(mesh, kind, size, times=10), _spend(mesh, kind, 10 * size)
            name = f"{kind}, {10 * size:,} against {size}"
            # An agent's model reads every earlier message in each round.
            target = LINEAR if kind in KINDS else None
            yield cost(f"{name}: CPU", "ms", large.cpu_ms, small.cpu_ms, target)
            yield cost(f"{name}: written", "kB", large.written_kb, small.written_kb, LINEAR)
    small_ms, large_ms = mean(_stock_ms(size) for _ in range(10)), _stock_ms(10 * size)
    yield cost("The same rounds in stock Strands: CPU", "ms", large_ms, small_ms, None)


def _spend(mesh: Harness, kind: str, size: int, times: int = 1) -> Spent:
    """The mean of so many tasks."""
    gc.collect()
    written, began = _written(mesh), time.process_time()
    for _ in range(times):
        if (result := mesh.ask(kind, data={"size": size})).state != "completed":
            raise SystemExit(f"{kind} ended as {result.state}: {result.text[-200:]}")
    cpu_ms = (time.process_time() - began) * 1000
    return Spent(cpu_ms / times, (_written(mesh) - written) / 1000 / times)


def _written(mesh: Harness) -> int:
    """PostgreSQL's write-ahead log so far, or all that this process has written to files."""
    if not (url := mesh.env["SENNIT_DATABASE_URL"]):
        return psutil.Process().io_counters().write_chars
    with psycopg.connect(url) as database:
        return int(database.execute("SELECT pg_current_wal_lsn() - '0/0'").fetchone()[0])


def _stock_ms(rounds: int) -> float:
    """Outside a task, Sennit's wrappers do nothing."""
    began = time.process_time()
    asyncio.run(looping_agent(rounds).invoke_async("Go"))
    return (time.process_time() - began) * 1000
