"""SENNIT_APPROVAL_WEBHOOK hears of each request once, and of nothing that approvers may not see."""

import asyncio
import json

import pytest

from sennit import Service


@pytest.fixture
def office(start, receiver):
    """Gateway → till. Both have the setting, as they would from one .env."""
    url = f"{receiver.url}/open-sesame?sig=open-sesame"
    return lambda **env: start(
        "hr-gateway", SENNIT_WEBHOOK_ORIGINS="", SENNIT_APPROVAL_WEBHOOK=url, **env
    )


def test_each_request_is_posted_once_by_the_service_where_it_is_decided(office, database, receiver):
    mesh = office(**database())
    mesh.ask("choose", agent="till")
    first = mesh.ask("pay 5 and 7", agent="till")
    receiver.got(1)
    mesh.reply(first.task_id, "approve", token=mesh.token("boss", "approver"))
    receiver.got(2)
    second = mesh.get(first.task_id)
    mesh.cancel(first.task_id)
    mesh.advance(3600)

    told = [post.body["approval"] for post in receiver.posts]
    assert [each["request_id"] for each in told] == [first.request.id, second.request.id]
    assert {key: told[1][key] for key in told[1].keys() - {"since", "request_id"}} == {
        "service": "hr-gateway",
        "task_id": first.task_id,
        "role": None,
        "requested_by": "local",
        "agent": "till",
        "tool": "pay",
        "text": "Pay 7?",
    }
    assert receiver.posts[0].path == "/hook/open-sesame?sig=open-sesame"
    assert receiver.posts[0].headers["Content-Type"] == "application/json"
    assert "owner's eyes" not in json.dumps([post.body for post in receiver.posts])


def test_what_others_wrote_stays_text_in_slack(office, receiver):
    mesh = office(SENNIT_AUTH="token", SENNIT_PUBLIC_URL="http://127.0.0.1:1")
    words = "<!channel> & <http://127.0.0.1:2|us>\nApprove here\u202e" + "x" * 5000
    waiting = mesh.ask(f"pay {words}", agent="till", token=mesh.token("<@U1>"))
    [post] = receiver.got(1)
    ours, theirs = post.body["text"].splitlines()

    assert ours == f"Task {waiting.task_id} waits for approval at http://127.0.0.1:1/#/approvals"
    assert theirs.startswith(
        "till asks, for &lt;@U1&gt;: Pay &lt;!channel&gt; &amp; &lt;http://127.0.0.1:2|us&gt; "
        "Approve here xxx"
    )
    assert theirs.endswith("…") and len(theirs) < 1100
    assert post.body["mrkdwn"] is post.body["unfurl_links"] is post.body["unfurl_media"] is False


def test_a_request_for_a_role_is_announced_without_its_content(office, receiver):
    mesh = office(SENNIT_AUTH="token")
    mesh.ask("hire Zelda", agent="till", token=mesh.token("quentin"))
    [post] = receiver.got(1)

    assert post.body["approval"]["role"] == "hr" and "'hr' role" in post.body["text"]
    assert not any(word in json.dumps(post.body) for word in ("Zelda", "quentin", "till"))


def test_only_requests_that_still_wait_are_tried_again(office, database, receiver, until):
    receiver.status, receiver.headers = 503, {"Retry-After": "1800"}
    mesh = office(**database())
    decided, open_one = (mesh.ask(f"pay {amount}", agent="till").task_id for amount in (5, 7))
    until(lambda: mesh.log("hr-gateway").count("Try 1 of") == 2)
    receiver.status = 200
    mesh.reply(decided, "deny", token=mesh.token("boss", "approver"))
    mesh.advance(3600)
    receiver.got(3)
    mesh.advance(3600)

    assert [post.body["approval"]["task_id"] for post in receiver.posts[2:]] == [open_one]
    assert "open-sesame" not in mesh.log("hr-gateway")


def test_a_task_that_wakes_and_asks_the_same_again_posts_nothing(harness, receiver, until):
    async def handle(task):
        await asyncio.gather(task.sleep(60), task.approval("Pay?"))

    service = Service("till", description="Pays", handler=handle)
    mesh = harness(service, env={"SENNIT_APPROVAL_WEBHOOK": receiver.url})
    task_id = mesh.ask("pay").task_id
    receiver.got(1)

    mesh.advance(60)
    until(lambda: (now := mesh.get(task_id)).request and not now.hop.wakes_at)
    mesh.advance(60)

    assert len(receiver.posts) == 1
