"""The record of approvals outlives its tasks, and only its own setting removes it."""

from datetime import timedelta
from hashlib import sha256

import pytest

from sennit import File, Service
from sennit.testing import Harness


async def handle(task):
    if task.text == "ask":
        return await task.ask("Which?")
    await task.attach(File("bill.txt", b"12.50"))
    return (await task.approval("Pay?", tool="pay", arguments={"cents": 2**53 + 1})).text


class Till(Harness):
    def decide(self, reply, by="boss", **fields):
        ann = self.token("ann")
        waiting = self.ask("pay", agent="till", token=ann, **fields)
        self.reply(waiting.task_id, reply, token=self.token(by, "approver"))
        return self.wait(waiting.task_id, token=ann)

    def record(self, subject="ops", role="operator", at=None, **params):
        headers = self.headers(self.token(subject, role))
        return self.http.get(f"{self.url(at)}/decisions", headers=headers, params=params)

    def restart(self, **env):
        self.kill()
        for member in self.members.values():
            member.env.update(env)
        self.start()


@pytest.fixture(scope="module")
def shared_till(database):
    service = Service("till", description="Pays", handler=handle)
    with Till("hr-gateway", service, env={"SENNIT_AUTH": "token", **database()}) as mesh:
        yield mesh


@pytest.fixture
def till(shared_till):
    return shared_till


def test_a_decision_is_on_record_at_every_hop_after_its_requester_erases_the_task(till):
    done = till.decide("deny: too much", context_id="gone")

    erased = till.http.delete("/contexts/gone", headers=till.headers(till.token("ann")))

    assert erased.status_code == 204
    assert f"ann erased a conversation, with the tasks {done.task_id}" in till.log("hr-gateway")
    for hop in done.hop.walk():
        kept = till.record(at=hop.agent).json()[0]
        assert (kept["task_id"], kept["requested_by"]) == (hop.task_id, "ann")
        assert (kept["by"], kept["text"], kept["reason"]) == ("boss", "deny", "too much")
        assert kept["request"]["arguments"] == {"cents": 2**53 + 1}
        assert kept["files"] == {"bill.txt": sha256(b"12.50").hexdigest()}
        assert kept["asked_at"][:19] <= kept["at"][:19]


def test_an_approver_reads_their_own_and_an_operator_all_a_page_at_a_time(till):
    tasks = [till.decide("approve", by).task_id for by in ("eve", "ida", "eve")]

    def listed(*who, **params):
        return [each["task_id"] for each in till.record(*who, **params).json()]

    assert listed("eve", "approver") == [tasks[2], tasks[0]]
    assert listed(limit=2) == [tasks[2], tasks[1]]
    idas = till.record(limit=2).json()[-1]["id"]
    assert listed(limit=1, before=idas) == [tasks[0]]
    assert till.record("eve", "approver", before=idas).status_code == 400
    assert till.record("ann", "hr").status_code == 403


def test_an_answer_to_a_question_is_not_kept_there(till):
    ann, before = till.token("ann"), till.record().json()
    till.reply(till.ask("ask", agent="till", token=ann).task_id, "Private", token=ann)
    assert till.record().json() == before


def test_each_kind_of_record_is_pruned_by_its_own_setting_and_that_is_logged(till, until):
    task_id = till.decide("approve").task_id
    [decision] = till.record(limit=1).json()

    till.advance(timedelta(days=2))
    till.restart(SENNIT_KEEP_DAYS="1")
    until(lambda: task_id in till.log("hr-gateway").partition("Removed tasks")[2])
    assert till.http.get("/tasks", headers=till.headers(till.token("ann"))).json() == []
    assert till.record(limit=1).json() == [decision]

    till.restart(SENNIT_KEEP_DAYS="", SENNIT_KEEP_DECISIONS_DAYS="1")
    until(lambda: decision["id"] in till.log("hr-gateway").partition("Removed decisions")[2])
    assert till.record().json() == []
    till.restart(SENNIT_KEEP_DECISIONS_DAYS="")
