"""Questions and approvals: what is asked, and what a reply sets going."""

from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import pytest

from sennit.testing import Reply, ToolCall
from sennit.values.errors import ConflictError, InputError

from .services.vault import vault


@pytest.fixture(scope="module")
def office(open_office):
    return open_office(vault())


def transfers(*calls):
    return Reply(tools=[ToolCall("transfer", {"account": a, "cents": c}) for a, c in calls])


def runs(mesh, word):
    return [line for line in mesh.lines("runs.txt") if word in line]


def test_question_rises_two_hops_and_the_owners_reply_resumes_the_asker(office, ann):
    waiting = office.ask("question trips", agent="relay", token=ann)
    request = waiting.request
    assert (request.kind, request.agent, request.choices) == ("question", "clerk", ["IL", "MA"])
    assert waiting.text == "Thinking about trips.\n\nWhich Springfield?"

    done = office.reply(waiting.task_id, "MA", token=ann)
    assert (done.state, done.text) == ("completed", "Thinking about trips. You chose MA.")


def test_approval_shows_the_exact_arguments_and_those_are_what_runs(
    office, model, ann, boss, unique
):
    # No float holds this number, and a protobuf Struct has only floats.
    cents = 2**53 + 1
    model.script = [transfers((f"{unique}-é", cents)), "Done."]
    waiting = office.ask("model pay", agent="relay", token=ann)
    assert waiting.request.tool == "transfer"
    assert waiting.request.arguments == {"account": f"{unique}-é", "cents": cents}
    assert str(cents) in waiting.text
    assert runs(office, unique) == []

    office.reply(waiting.task_id, "Approve", token=boss)
    assert office.wait(waiting.task_id, token=ann).state == "completed"
    assert runs(office, unique) == [f"{unique}-é {cents}"]


def test_two_tools_in_one_model_turn_are_decided_one_by_one(office, model, ann, boss, unique):
    model.script = [transfers((unique, 1), (unique, 2)), "Done."]
    task_id = office.ask("model pay twice", agent="relay", token=ann).task_id
    asked = []
    while (result := office.wait(task_id, token=ann)).request:
        asked.append(cents := result.request.arguments["cents"])
        office.reply(task_id, {1: "approve", 2: "deny"}[cents], token=boss)
    assert (result.state, sorted(asked)) == ("completed", [1, 2])
    assert runs(office, unique) == [f"{unique} 1"]


def test_one_approval_does_not_cover_the_same_call_made_again(office, model, ann, boss, unique):
    model.script = [transfers((unique, 1)), transfers((unique, 1))]
    first = office.ask("model pay", agent="clerk", token=ann)
    office.reply(first.task_id, "approve", token=boss)
    second = office.wait(first.task_id, token=ann)
    assert second.request.id != first.request.id
    assert runs(office, unique) == [f"{unique} 1"]


@pytest.mark.parametrize("names_the_request", [True, False])
def test_late_approver_does_not_approve_the_next_request_unseen(
    office, model, ann, boss, unique, names_the_request
):
    model.script = [transfers((unique, 1)), transfers((unique, 1_000_000)), "Done."]
    seen = office.ask("model pay", agent="clerk", token=ann)
    office.reply(seen.task_id, "approve", token=boss)
    unseen = office.wait(seen.task_id, token=ann).request
    path, late = f"/tasks/{seen.task_id}/reply", office.token("late", "approver")

    body = {"text": "approve", "request_id": seen.request.id if names_the_request else None}
    assert office.send("POST", path, late, json=body).status_code == 409
    assert office.get(seen.task_id, token=ann).request == unseen
    body = {"text": "deny", "request_id": unseen.id}
    assert office.send("POST", path, late, json=body).status_code == 200
    assert office.wait(seen.task_id, token=ann).state == "completed"


def test_strands_tools_own_interrupt_is_a_question_for_the_owner(office, model, ann):
    model.script = lambda request: "".join(request.tool_results) or Reply(tools=[ToolCall("pick")])
    waiting = office.ask("model paint", agent="relay", token=ann)
    assert (waiting.request.kind, waiting.request.text) == ("question", "Which colour?")
    assert office.reply(waiting.task_id, "teal", token=ann).text == "picked teal"


def test_racing_replies_have_one_outcome(office, ann, unique):
    task_id = office.ask(f"pay {unique}", agent="relay", token=ann).task_id
    votes = {f"boss-{n}": ("approve", "deny")[n % 2] for n in range(8)}

    def vote(name):
        token, body = office.token(name, "approver"), {"text": votes[name]}
        return office.send("POST", f"/tasks/{task_id}/reply", token, json=body).status_code

    with ThreadPoolExecutor(len(votes)) as pool:
        statuses = dict(zip(votes, pool.map(vote, votes), strict=True))
    assert sorted(statuses.values()) == [200] + [409] * 7
    winner = min(statuses, key=statuses.get)
    assert office.wait(task_id, token=ann).text.endswith(f"{winner} said {votes[winner]}.")
    assert len(runs(office, unique)) == (votes[winner] == "approve")


def test_repeated_reply_is_one_decision(office, ann, boss, unique):
    task_id = office.ask(f"pay {unique}", agent="clerk", token=ann).task_id

    def reply(text):
        path, key = f"/tasks/{task_id}/reply", {"Idempotency-Key": "again"}
        return office.send("POST", path, boss, json={"text": text}, headers=key).status_code

    assert [reply("approve"), reply("approve"), reply("deny")] == [200, 200, 409]
    assert len(office.wait(task_id, token=ann).decisions) == 1
    assert runs(office, unique) == [unique]


def test_every_hop_records_who_decided_what_and_when(office, ann, boss):
    waiting = office.ask("pay rent", agent="relay", token=ann)
    before = datetime.now(UTC).replace(microsecond=0)
    office.reply(waiting.task_id, "approve", token=boss)
    done = office.wait(waiting.task_id, token=ann)

    hops = list(done.hop.walk())
    assert len(hops) == 3
    for hop in hops:
        [decision] = office.send("GET", f"/tasks/{hop.task_id}", ann, at=hop.agent).json()[
            "decisions"
        ]
        assert (decision["by"], decision["text"]) == ("boss", "approve")
        assert decision["request"] == waiting.request.model_dump()
        assert before <= datetime.fromisoformat(decision["at"]) <= datetime.now(UTC)


def test_reply_that_is_no_choice_leaves_the_task_waiting(office, ann, boss):
    waiting = office.ask("pay rent", agent="clerk", token=ann)
    with pytest.raises(InputError, match="approve, deny"):
        office.reply(waiting.task_id, "do not approve", token=boss)
    assert office.get(waiting.task_id, token=ann).request == waiting.request


def test_cancelled_task_can_no_longer_be_approved(office, ann, boss, unique):
    task_id = office.ask(f"pay {unique}", agent="relay", token=ann).task_id
    office.cancel(task_id, token=ann)
    assert task_id not in office.send("GET", "/approvals", boss).text
    reply = office.send("POST", f"/tasks/{task_id}/reply", boss, json={"text": "approve"})
    assert reply.status_code == 404


def test_reply_resumes_upgraded_code_and_changed_arguments_are_asked_anew(office, boss):
    token = office.token("tess", "treasurer")
    same, changing = (office.ask(text, agent="vault", token=token) for text in ("same", "changing"))
    office.upgrade(vault(version="two", changing=90_000))

    for waiting in (same, changing):
        office.reply(waiting.task_id, "approve", token=boss)
    assert office.wait(same.task_id, token=token).text == "Version two: approve 100"
    again = office.wait(changing.task_id, token=token)
    assert (again.state, again.request.arguments) == ("input-required", {"cents": 90_000})


def test_deadline_pauses_at_every_hop_while_a_task_waits(open_office):
    # Of its own, as its clock moves.
    office = open_office()
    ann = office.token("ann")
    waiting = office.ask("question trips", agent="relay", token=ann, timeout_s=100)
    office.advance(200)
    assert office.reply(waiting.task_id, "IL", token=ann).state == "completed"


def test_wait_expires_and_then_takes_no_reply(strict, unique, until):
    token = strict.token(unique, "approver")
    task_id = strict.ask(f"pay {unique}", token=token).task_id
    strict.advance(timedelta(hours=47))
    assert strict.get(task_id, token=token).state == "input-required"
    strict.advance(timedelta(hours=2))
    until(lambda: strict.get(task_id, token=token).state != "input-required")
    result = strict.get(task_id, token=token)
    assert result.state == "failed"
    assert "No one replied" in result.error.message
    with pytest.raises(ConflictError):
        strict.reply(task_id, "approve", token=token)
