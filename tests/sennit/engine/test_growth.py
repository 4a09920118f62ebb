"""A task writes in step with its work, and every reader still sees the whole of a large one."""

import asyncio
import threading
from contextlib import ExitStack, contextmanager

import pytest
import sqlalchemy as sa

from sennit import File, Service, Task
from sennit.store import parts
from sennit.testing import Harness

LINE = "." * 999 + "\n"
LINES = 40
ran, gate = [], threading.Event()


async def item(number):
    ran.append(number)


async def grow(task: Task):
    for number in range(task.input["size"]):
        if "text" in task.text:
            await task.say(LINE)
        if "calls" in task.text and number % task.input.get("every", 1) == 0:
            await task.call("peer", str(number))
        if "files" in task.text:
            await task.attach(File(f"{number}.txt", b"."))
        await task.step("item", item, number)
    while "hang" in task.text and not gate.is_set():
        await asyncio.sleep(0.01)
    await task.say("Done.")


async def answer(task: Task):
    await task.say("Yes.")


@pytest.fixture(scope="module")
def start(database):
    grower = Service("grower", description="Grows", handler=grow, needs=["peer"])
    peer = Service("peer", description="Answers", handler=answer)
    with ExitStack() as started:
        env = database()
        yield lambda **more: started.enter_context(Harness(grower, peer, env=env | more))


@pytest.fixture(scope="module")
def mesh(start):
    return start()


@contextmanager
def writes():
    """Gives each statement that changes a store, with the size of its values."""
    seen = []

    def note(statement, parameters, **_):
        if statement.lstrip().startswith(("INSERT", "UPDATE", "DELETE")):
            seen.append((statement, len(str(parameters))))

    sa.event.listen(sa.Engine, "before_cursor_execute", note, named=True)
    yield seen
    sa.event.remove(sa.Engine, "before_cursor_execute", note)


def written(mesh, kind, **data):
    with writes() as seen:
        assert mesh.ask(kind, data=data).state == "completed"
    return sum(size for _, size in seen)


@pytest.fixture
def large(mesh, until):
    """A task that is stored in parts, and waits for the gate."""
    gate.clear()
    ran.clear()
    with writes() as seen:
        task_id = mesh.submit("text, calls, files, hang", data={"size": LINES, "every": 10})
        until(lambda: len(ran) == LINES and mesh.get(task_id).text == LINE * LINES)
    assert any("parts (" in statement for statement, _ in seen)
    yield task_id
    gate.set()
    mesh.wait(task_id)


def is_whole(result, ending=""):
    states = [hop.state for hop in result.hop.calls]
    found = result.question[-4:], result.text, states, len(result.files)
    return found == ("hang", LINE * LINES + ending, ["completed"] * 4, LINES)


@pytest.mark.parametrize(("kind", "size"), [("text", 30), ("calls", 15), ("files", 25)])
def test_four_times_the_work_writes_about_four_times_the_bytes(mesh, monkeypatch, kind, size):
    # Or the first writes, which are whole, would hide the growth of so short a task.
    monkeypatch.setattr(parts, "WHOLE_BYTES", 0)
    monkeypatch.setattr(parts, "SMALL_BYTES", 0)
    assert written(mesh, kind, size=4 * size) < 5 * written(mesh, kind, size=size)


def test_a_step_does_not_write_a_large_input_again(mesh):
    assert written(mesh, "steps", size=50, table="." * 200_000) < 6 * 200_000


def test_a_short_task_has_no_statement_for_parts_or_conversations(mesh):
    with writes() as seen:
        mesh.ask("text, calls, files", data={"size": 2})
    assert not [each for each, _ in seen if "parts " in each.replace("in_parts", "")]
    assert not [each for each, _ in seen if "conversations" in each]


def test_a_large_task_is_whole_in_every_list(mesh, large):
    [listed] = mesh.http.get("/tasks?state=working").json()
    [conversation] = mesh.http.get("/contexts?limit=1").json()

    assert is_whole(result := mesh.get(large))
    assert is_whole(type(result).model_validate(listed))
    assert conversation["title"] == result.question


def test_a_large_task_is_whole_when_it_is_cancelled(mesh, large):
    assert is_whole(mesh.cancel(large))
    assert is_whole(mesh.get(large))


@pytest.mark.parametrize("steps", [20, 25, 30])
def test_a_cancel_amid_its_steps_keeps_all_the_text_that_readers_got(
    mesh, until, events, applied, steps
):
    ran.clear()
    task_id = mesh.submit("text", data={"size": 100_000})
    until(lambda: len(ran) > steps)
    cancelled = mesh.cancel(task_id)

    assert cancelled.text.count(LINE.strip()) == applied(events(mesh, task_id)).count(LINE) >= steps
    until(lambda: not mesh.get(task_id).hop.stopping)


def test_a_large_task_resumes_after_a_kill_and_repeats_nothing(mesh, large, events, applied):
    mesh.kill("grower")
    gate.set()
    mesh.start("grower")

    assert is_whole(mesh.wait(large), "Done.")
    assert ran == [*range(LINES)]
    assert applied(events(mesh, large)) == LINE * LINES + "Done."


def test_another_replica_reads_and_cancels_a_large_task(mesh, start, large):
    if "SENNIT_DATABASE_URL" not in mesh.env:
        pytest.skip("SQLite has no replicas")
    other = start(SENNIT_HOME=str(mesh.home))

    assert is_whole(other.get(large))
    assert is_whole(other.cancel(large))
    gate.set()
    assert is_whole(mesh.wait(large))
    other.kill()
