"""Who can decide an approval, and what they get to see."""

from datetime import UTC, datetime

import pytest

from sennit.access.tokens import Signer
from sennit.testing import Reply, ToolCall
from sennit.values.errors import ForbiddenError
from sennit.values.results import Decision
from sennit.values.settings import Settings

SENDS = ["SendMessage", "SendStreamingMessage", "message/send", "message/stream"]


@pytest.fixture
def waiting(office, ann, unique):
    return office.ask(f"pay secret-{unique}", agent="relay", token=ann, context_id="secret-talk")


def voucher(office, service, request, owner, text="approve"):
    decision = Decision(request=request, text=text, by="boss", at=datetime.now(UTC))
    return Signer(Settings(home=office.home), service).vouch(decision, owner)


def reply_at_clerk(office, waiting, token, voucher):
    task_id, extra = list(waiting.hop.walk())[-1].task_id, {"voucher": voucher}
    return office.say("SendMessage", "approve", token, at="clerk", taskId=task_id, sennit=extra)


def test_owner_without_the_role_cannot_approve(office, waiting, ann):
    with pytest.raises(ForbiddenError, match="approver role"):
        office.reply(waiting.task_id, "approve", token=ann)


def test_approver_cannot_decide_their_own_request(office, waiting, unique):
    herself = office.token(f"ann-{unique}", "approver")
    assert waiting.task_id not in office.send("GET", "/approvals", herself).text
    with pytest.raises(ForbiddenError, match="their own request"):
        office.reply(waiting.task_id, "approve", token=herself)


def test_setting_allows_self_approval(strict, unique):
    token = strict.token(unique, "approver")
    task_id = strict.ask("pay rent", token=token).task_id
    assert strict.reply(task_id, "approve", token=token).text.endswith(f"{unique} said approve.")


def test_local_mode_needs_the_role_too(home):
    task_id = home.ask("pay rent").task_id
    assert home.send("GET", "/approvals").status_code == 403
    with pytest.raises(ForbiddenError):
        home.reply(task_id, "approve")
    assert home.reply(task_id, "approve", token=home.token("local", "approver")).state == (
        "completed"
    )


def test_oidc_providers_approver_decides_for_a_deeper_hop(office, issuer, waiting, ann):
    office.reply(waiting.task_id, "approve", token=issuer.token("olga", "approver"))
    assert office.wait(waiting.task_id, token=ann).text.endswith("olga said approve.")


@pytest.mark.parametrize("service", ["hr-gateway", "relay", "clerk"])
def test_hop_token_that_claims_the_role_cannot_approve(office, waiting, ann, service):
    token = office.hop_token(service, "boss", "approver", to=office.url())
    assert office.send("GET", "/tasks", token).status_code == 200
    assert office.send("GET", "/approvals", token).status_code == 403
    reply = office.send("POST", f"/tasks/{waiting.task_id}/reply", token, json={"text": "approve"})
    assert reply.status_code == 404
    assert office.get(waiting.task_id, token=ann).decisions == []


def test_specialists_key_cannot_make_a_persons_token(office):
    token = office.hop_token("relay", "boss", "approver", to="sennit")
    assert office.send("GET", "/approvals", token).status_code == 401


def test_deeper_hop_takes_only_the_gateways_word_on_this_very_request(
    office, waiting, ann, boss, unique
):
    owner, request = f"ann-{unique}", waiting.request
    alike = office.ask("pay rent", agent="relay", token=ann).request
    cheaper = request.model_copy(update={"arguments": {"cents": 1}})
    refused = {
        "no voucher": None,
        "an approver's token": boss,
        "the relay's key": voucher(office, "relay", request, owner),
        "the clerk's own key": voucher(office, "clerk", request, owner),
        "another request": voucher(office, "hr-gateway", alike, owner),
        "other arguments": voucher(office, "hr-gateway", cheaper, owner),
        "shown as someone else's": voucher(office, "hr-gateway", request, "trusted-tom"),
    }
    statuses = {
        name: reply_at_clerk(office, waiting, ann, each).status_code
        for name, each in refused.items()
    }
    assert statuses == dict.fromkeys(refused, 403)

    # The voucher says what was decided, whatever the message beside it says.
    denial = voucher(office, "hr-gateway", request, owner, "deny")
    assert "boss said deny." in reply_at_clerk(office, waiting, ann, denial).text
    assert f"secret-{unique}" not in office.lines("runs.txt")


def test_voucher_opens_no_route(office, waiting, unique):
    token = voucher(office, "hr-gateway", waiting.request, f"ann-{unique}")
    assert office.send("GET", "/tasks", token).status_code == 401


def test_approver_cannot_go_round_the_gateway(office, waiting, boss):
    task_id = list(waiting.hop.walk())[-1].task_id
    assert task_id not in office.send("GET", "/approvals", boss, at="clerk").text
    body = {"text": "approve"}
    reply = office.send("POST", f"/tasks/{task_id}/reply", boss, at="clerk", json=body)
    assert reply.status_code == 404


def test_model_that_says_approve_changes_nothing(office, model, ann, unique):
    call = ToolCall("transfer", {"account": unique, "cents": 1, "approved": True})
    model.script = [Reply("approve", tools=[call]), "approve"]
    waiting = office.ask("model approve", agent="relay", token=ann)
    # Nor does the word as the conversation's next message.
    office.ask("model approve", agent="relay", token=ann, context_id=waiting.context_id)
    after = office.get(waiting.task_id, token=ann)
    assert (after.state, after.decisions) == ("input-required", [])
    assert f"{unique} 1" not in office.lines("runs.txt")


def test_assistant_with_an_approvers_token_cannot_approve_over_mcp(office, waiting, unique):
    herself = office.token(f"ann-{unique}", "approver")
    arguments = {"task_id": waiting.task_id, "text": "approve"}
    refused = office.use_tool("reply_to_task", herself, at="hr-gateway", **arguments)
    assert "Only a person can decide" in refused.text
    assert office.get(waiting.task_id, token=herself).decisions == []


def test_approver_sees_the_request_and_nothing_else_over_http(office, waiting, boss, unique):
    listing = office.send("GET", "/approvals", boss)
    [mine] = [each for each in listing.json() if each["task_id"] == waiting.task_id]
    assert set(mine) == {"task_id", "requested_by", "since", "request", "files"}
    assert mine["requested_by"] == f"ann-{unique}"

    path, streamed = f"/tasks/{waiting.task_id}", {"Accept": "text/event-stream"}
    receipt = office.send("POST", f"{path}/reply", boss, json={"text": "deny"}, headers=streamed)
    assert receipt.json()["decisions"][0]["by"] == "boss"
    assert "secret-" not in listing.text + receipt.text + str(receipt.headers)
    assert office.send("GET", path, boss).status_code == 404


@pytest.mark.parametrize("method", SENDS)
def test_approver_sees_nothing_of_the_task_over_a2a(office, waiting, ann, boss, method):
    # A wrong context gets no error, or an approver could guess the right one.
    receipt = office.say(method, "approve", boss, taskId=waiting.task_id, contextId="a-guess")
    assert '"result"' in receipt.text
    assert "secret-" not in receipt.text
    assert office.wait(waiting.task_id, token=ann).text.endswith("boss said approve.")
