"""Replicas in processes that freeze, lose their link to the database, or share a backlog."""

import re
import signal
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path
from types import SimpleNamespace

import httpx2
import psycopg
import pytest

from sennit.drill.links import DatabaseLink
from sennit.launch.ports import free_ports
from sennit.testing import Mesh

from ...pgbouncer import pgbouncer
from ...waiting import until

pytestmark = pytest.mark.real

TAKEOVER_S = 4


@pytest.fixture(scope="module", params=["postgres", "transaction"])
def pair(request, postgres, tmp_path_factory):
    """The first replica reaches the database through a link that the test can break."""
    marks = tmp_path_factory.mktemp("marks")
    env = {"MARKS": str(marks), "SENNIT_TAKEOVER_S": str(TAKEOVER_S), "SENNIT_METRICS_PORT": "0"}
    with ExitStack() as stack:
        new_database = postgres.new_database
        if request.param != "postgres":
            new_database = stack.enter_context(pgbouncer(postgres, request.param))
        url = new_database()
        link = stack.enter_context(DatabaseLink(free_ports(1)[0], url))
        first, second = (
            stack.enter_context(
                Mesh(
                    Path(__file__).with_name("marking.py"),
                    env=env | {"SENNIT_DATABASE_URL": each, "SENNIT_MAX_TASKS": "3"},
                )
            )
            for each in (link.url("first"), url)
        )
        yield SimpleNamespace(first=first, second=second, link=link, marks=marks, url=url)


class Case:
    def __init__(self, pair, name):
        self.name, self._folder = name, pair.marks
        self._names = {
            str(getattr(pair, each).processes["worker"].pid): each for each in ("first", "second")
        }

    def began(self, step):
        """The replicas at which it did, in order."""
        path = self._folder / self.name
        lines = path.read_text().split("\n")[:-1] if path.exists() else []
        return [self._names[pid] for name, pid in map(str.split, lines) if name == step]

    def open(self, *gates):
        for gate in gates:
            (self._folder / f"{self.name}.{gate}").touch()


@pytest.fixture
def case(pair, request):
    for replica in (pair.first, pair.second):
        until(lambda replica=replica: replica.http.get("/ready").is_success)
    return Case(pair, re.sub(r"\W", "", request.node.name))


@contextmanager
def frozen(pair):
    pair.first.processes["worker"].send_signal(signal.SIGSTOP)
    try:
        yield
    finally:
        pair.first.processes["worker"].send_signal(signal.SIGCONT)


@contextmanager
def stalled(pair):
    pair.link.stall()
    try:
        yield
    finally:
        pair.link.restore()


@pytest.mark.parametrize("fault", [frozen, stalled])
def test_a_replica_out_of_touch_is_taken_over_and_begins_no_further_step(pair, case, fault):
    case.open("first")
    task_id = pair.first.submit(case.name)
    until(lambda: case.began("between"))

    with fault(pair):
        until(lambda: case.began("between") == ["first", "second"])
        # Nothing but its lapsed claim now keeps the first replica from the next step.
        case.open("between")
        result = pair.second.wait(task_id)
    until(lambda: pair.first.http.get("/ready").is_success)

    assert (result.text, result.hop.recoveries) == ("done", 1)
    assert pair.first.ask(case.name).text == "done"
    # The second of each is the question that was just asked.
    assert (case.began("first"), case.began("second")) == (["first"] * 2, ["second", "first"])


def test_a_calling_agent_hears_that_its_peers_replica_is_cut_off(pair, case):
    metadata = {"sennit": '{"budget": {"depth": 1}}'}
    message = {"messageId": case.name, "role": "ROLE_USER", "parts": [{"text": case.name}]}
    params = {"message": message | {"metadata": metadata}}
    body = {"jsonrpc": "2.0", "id": 1, "method": "SendStreamingMessage", "params": params}
    send = {"url": "/", "json": body, "headers": {"A2A-Version": "1.0"}}

    with pair.first.http.stream("POST", **send) as stream:
        until(lambda: case.began("first"))
        with stalled(pair):
            assert "is not available" in stream.read().decode()
            assert pair.first.http.post(**send).status_code == 503
            assert pair.first.http.get("/tasks", timeout=30).status_code == 503
            case.open("first", "between")
            assert "TASK_STATE_COMPLETED" in pair.second.http.post(**send).text


def test_dropped_connections_cause_no_takeover(pair, case):
    task_id = pair.first.submit(case.name)
    until(lambda: case.began("first"))

    pair.link.cut()
    pair.link.restore()
    time.sleep(TAKEOVER_S)
    case.open("first", "between")

    assert pair.second.wait(task_id).hop.recoveries == 0
    assert case.began("first") == case.began("second") == ["first"]


def test_a_handler_that_blocks_its_loop_is_not_taken_for_dead(pair, case):
    blocking = Case(pair, f"block{case.name}")
    assert pair.first.ask(blocking.name).hop.recoveries == 0
    assert blocking.began("block") == ["first"]


def test_a_backlog_is_shared_and_measured_and_leaves_no_job_behind(pair, case):
    def gauge(name):
        port = re.findall(r"Metrics are at port (\d+)", pair.second.log("worker"))[-1]
        page = httpx2.get(f"http://127.0.0.1:{port}/metrics", trust_env=False).text
        return float(re.search(f"^sennit_queue_{name} (.*)", page, re.MULTILINE)[1])

    ids = [pair.first.submit(case.name) for _ in range(10)]

    until(lambda: len(case.began("first")) == 6 and gauge("depth") == 4)
    assert sorted(case.began("first")) == ["first"] * 3 + ["second"] * 3
    assert gauge("age_seconds") > 0
    case.open("first", "between")
    assert {pair.second.wait(each).text for each in ids} == {"done"}
    assert len(case.began("second")) == 10
    with psycopg.connect(pair.url, autocommit=True, prepare_threshold=None) as database:
        jobs = "SELECT FROM sennit_worker.procrastinate_jobs"
        until(lambda: database.execute(jobs).rowcount == 0)
