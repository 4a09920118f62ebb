"""An approval that names a role is seen and decided only by an approver who has it."""

from datetime import UTC, datetime

import pytest

from sennit import File, Service
from sennit.access.tokens import Signer
from sennit.cli.discovery import approver_token
from sennit.engine import task_service
from sennit.values.errors import ConflictError, ForbiddenError, NotFoundError
from sennit.values.results import Decision
from sennit.values.settings import Settings

MODES = ["local", "token"]


def till(role=None):
    async def handle(task):
        await task.attach(File("bill.txt", b"12.50"))
        named = role or (None if task.text == "pay" else task.text)
        decision = await task.approval("Pay?", role=named)
        return f"{decision.by} said {decision.text}."

    return Service("till", description="Pays", handler=handle)


async def relay(task):
    return (await task.call("till", task.text)).text


RELAY = Service("relay", description="Passes on", handler=relay, needs=["till"])


def get(shop, path, token):
    return shop.http.get(shop.url() + path, headers=shop.headers(token))


def listed(shop, token, query=""):
    return [each["task_id"] for each in get(shop, f"/approvals{query}", token).json()]


@pytest.mark.parametrize("auth", MODES)
def test_only_an_approver_with_the_role_decides_however_deep_the_request(harness, auth):
    shop = harness("hr-gateway", RELAY, till(), env={"SENNIT_AUTH": auth})
    ann = shop.token("ann")
    waiting = shop.ask("finance", agent="relay", token=ann)
    assert waiting.request.role == "finance"

    for token in shop.token("boss", "approver"), shop.token("local", "approver", "operator"), ann:
        with pytest.raises(ForbiddenError, match="--role approver --role finance"):
            shop.reply(waiting.task_id, "approve", token=token)
    with pytest.raises(NotFoundError):
        shop.reply(waiting.task_id, "approve", token=shop.token("clerk", "finance"))
    assert shop.get(waiting.task_id, token=ann).request == waiting.request

    shop.reply(waiting.task_id, "approve", token=shop.token("fay", "approver", "finance"))
    done = shop.wait(waiting.task_id, token=ann)
    assert (done.text, done.decisions[0].request.role) == ("fay said approve.", "finance")


def test_an_approver_without_the_role_sees_what_a_stranger_sees(harness):
    shop = harness(till())
    boss, fay = shop.token("boss", "approver"), shop.token("fay", "approver", "finance")
    task_id = shop.ask("finance").task_id
    bill = f"/tasks/{task_id}/files/bill.txt"

    assert (listed(shop, boss), listed(shop, fay)) == ([], [task_id])
    assert get(shop, bill, fay).content == b"12.50"
    hidden = get(shop, bill, boss)
    assert (hidden.status_code, hidden.text) == (404, get(shop, bill, shop.token("sam")).text)

    shop.reply(task_id, "approve", token=fay)
    with pytest.raises(NotFoundError):
        shop.reply(task_id, "deny", token=boss)
    with pytest.raises(ConflictError):
        shop.reply(task_id, "deny", token=shop.token("flo", "approver", "finance"))


def test_requests_for_another_role_do_not_use_up_the_limit(harness, monkeypatch):
    monkeypatch.setattr(task_service, "APPROVALS_PAGE", 2)
    shop = harness(till())
    tasks = [shop.ask(text).task_id for text in ("pay", "pay", "pay", *["finance"] * 3)]

    assert listed(shop, shop.token("boss", "approver"), "?limit=2") == [tasks[2], tasks[1]]


@pytest.mark.parametrize("auth", MODES)
def test_the_local_users_own_token_has_every_role_in_local_mode_only(harness, auth):
    shop = harness("hr-gateway", till(), env={"SENNIT_AUTH": auth})
    ann, me = shop.token("ann"), approver_token(Settings(home=shop.home), shop.url())
    task_id = shop.ask("finance", agent="till", token=ann).task_id

    if auth == "local":
        assert listed(shop, me) == [task_id]
        shop.reply(task_id, "approve", token=me)
        assert shop.wait(task_id, token=ann).text == "local said approve."
    else:
        assert listed(shop, me) == []
        with pytest.raises(ForbiddenError, match="'finance' role"):
            shop.reply(task_id, "approve", token=me)


def test_a_voucher_for_the_request_without_its_role_is_refused(harness):
    shop = harness("hr-gateway", till())
    waiting = shop.ask("finance", agent="till")

    def reply_at_till(shown):
        decision = Decision(request=shown, text="approve", by="boss", at=datetime.now(UTC))
        voucher = Signer(Settings(home=shop.home), "hr-gateway").vouch(decision, "local")
        message = {
            "messageId": f"for-{shown.role}",
            "taskId": waiting.hop.calls[0].task_id,
            "role": "ROLE_USER",
            "parts": [{"text": "approve"}],
            "metadata": {"sennit": f'{{"voucher": "{voucher}"}}'},
        }
        body = {"jsonrpc": "2.0", "id": 1, "method": "SendMessage", "params": {"message": message}}
        return shop.http.post(shop.url("till"), json=body, headers={"A2A-Version": "1.0"})

    assert reply_at_till(waiting.request.model_copy(update={"role": None})).status_code == 403
    assert "boss said approve." in reply_at_till(waiting.request).text


def test_a_request_that_waits_through_an_upgrade_keeps_its_id_and_its_role(harness):
    shop = harness(till("finance"))
    task_id = shop.ask("pay").task_id

    shop.upgrade(till("legal"))

    done = shop.reply(task_id, "approve", token=shop.token("local", "approver", "finance"))
    assert done.text == "local said approve."


def test_an_empty_role_fails_the_task_rather_than_let_any_approver_decide(harness):
    async def handle(task):
        await task.approval("Pay?", role="")

    failed = harness(Service("till", description="Pays", handler=handle)).ask("pay")

    assert failed.state == "failed" and "names no role" in failed.error.message
