"""A stored notification reaches a receiver that is slow or down, in order, and no one else."""

from pathlib import Path

import pytest

from sennit.testing import Mesh
from sennit.webhooks.sender import MAX_TRIES, TIMEOUT_S

from .receiver import Receiver

HOUR_S = 3600
PARROT = Path(__file__).parents[1] / "http" / "services" / "mimic.py"


@pytest.fixture
def notified(connect, receiver):
    """Starts a task with a webhook, and returns once the first try has arrived."""

    async def send(mesh, text):
        config = {"id": "a", "url": f"{receiver.url}/open-sesame", "token": "open-sesame"}
        task = await (await connect(mesh)).send(text, config)
        receiver.got(1)
        return task

    return send


@pytest.fixture
def failed(until):
    """Returns once the service has logged that this try failed, and has stored the next."""

    def wait(mesh, number):
        until(lambda: f"Try {number} of" in mesh.log("till"))
        mesh.advance(0)

    return wait


async def test_a_refused_notification_is_repeated_until_it_is_taken(
    mesh, receiver, notified, failed
):
    receiver.status = 503
    await notified(mesh, "repeat hello")
    failed(mesh, 1)
    receiver.status = 204
    mesh.advance(HOUR_S)
    first, second = receiver.got(2)
    mesh.advance(HOUR_S)

    assert len(receiver.posts) == 2 and first.body == second.body
    assert first.headers["Idempotency-Key"] == second.headers["Idempotency-Key"]
    assert "it answered 503" in mesh.log("till") and "open-sesame" not in mesh.log("till")


async def test_the_waits_double_and_the_tries_end(start, receiver, notified, failed):
    receiver.status = 500
    await notified(mesh := start(), "repeat hello")
    for number in range(1, MAX_TRIES + 1):
        failed(mesh, number)
        mesh.advance(HOUR_S)

    log = mesh.log("till")
    waits = [int(rest.split()[0]) for rest in log.split("The next is in ")[1:]]
    assert waits == [min(5 * 2**n, HOUR_S) for n in range(MAX_TRIES - 1)]
    assert len(receiver.posts) == MAX_TRIES and "is dropped" in log


async def test_a_receiver_may_ask_for_a_longer_wait(start, receiver, notified, failed):
    receiver.status, receiver.headers = 429, {"Retry-After": "1800"}
    await notified(mesh := start(), "repeat hello")
    failed(mesh, 1)
    mesh.advance(900)
    assert len(receiver.posts) == 1
    mesh.advance(900)
    receiver.got(2)


async def test_a_silent_receiver_is_given_up_on(start, receiver, notified, failed):
    receiver.answering.clear()
    await notified(mesh := start(), "repeat hello")
    mesh.advance(TIMEOUT_S)
    failed(mesh, 1)
    assert "no answer within 10 s" in mesh.log("till")


async def test_the_body_of_an_answer_is_not_read(start, receiver, notified):
    # To read it would fail, as none of these bytes comes.
    receiver.headers = {"Content-Length": str(10**12)}
    await notified(mesh := start(), "repeat hello")
    mesh.advance(HOUR_S)
    assert len(receiver.posts) == 1 and "Try 1" not in mesh.log("till")


async def test_no_redirect_or_cookie_is_heeded(start, receiver, notified, failed):
    with Receiver() as other:
        receiver.status, receiver.headers = 307, {"Location": other.url, "Set-Cookie": "a=b"}
        mesh = start(SENNIT_WEBHOOK_ORIGINS=f"{receiver.origin},{other.origin}")
        await notified(mesh, "repeat hello")
        failed(mesh, 1)
        mesh.advance(60)

        assert "Cookie" not in receiver.got(2)[1].headers
        assert other.posts == [] and "redirects are not followed" in mesh.log("till")


async def test_a_notification_that_a_kill_cut_off_is_sent_again(mesh, receiver, notified, until):
    receiver.answering.clear()
    await notified(mesh, "repeat hello")
    mesh.kill()
    receiver.answering.set()
    mesh.start()

    until(lambda: mesh.advance(10) or len(receiver.posts) > 1)
    assert len({post.headers["Idempotency-Key"] for post in receiver.posts}) == 1


@pytest.mark.slow
async def test_a_real_process_uses_no_proxy_and_sends_again_after_a_sigkill(
    database, receiver, notified
):
    with Receiver() as proxy:
        env = dict.fromkeys(["http_proxy", "HTTP_PROXY", "ALL_PROXY"], proxy.origin)
        env |= {"no_proxy": "", "NO_PROXY": "", "SENNIT_WEBHOOK_ORIGINS": receiver.origin}
        with Mesh(PARROT, env=env | database()) as mesh:
            receiver.answering.clear()
            await notified(mesh, "repeat hello")
            mesh.kill()
            receiver.answering.set()
            mesh.start()
            first, second = receiver.got(2)
    assert first.body == second.body and proxy.posts == []


async def test_a_webhook_outlives_a_kill_while_its_task_waits(mesh, receiver, notified):
    task = await notified(mesh, "choose")
    mesh.advance(0)
    mesh.kill()
    mesh.start()
    mesh.cancel(task.id)
    assert receiver.got(2)[1].state == "canceled"


async def test_a_late_try_never_says_waiting_after_the_end(mesh, receiver, notified, failed):
    receiver.status, receiver.headers = 503, {"Retry-After": "1800"}
    task = await notified(mesh, "choose")
    failed(mesh, 1)
    receiver.status = 200
    mesh.reply(task.id, "red")
    waits, ended = receiver.got(2)
    mesh.advance(HOUR_S)

    assert receiver.states() == ["input-required", "completed"]
    assert waits.headers["Idempotency-Key"] != ended.headers["Idempotency-Key"]


async def test_the_end_does_not_overtake_a_request_under_way(mesh, receiver, notified):
    receiver.answering.clear()
    task = await notified(mesh, "choose")
    mesh.reply(task.id, "red")
    mesh.advance(0)
    assert receiver.states() == ["input-required"]

    receiver.answering.set()
    assert receiver.got(2)[1].state == "completed"


async def test_a_retried_task_is_announced_when_it_ends_again(mesh, receiver, notified):
    task = await notified(mesh, "fail")
    mesh.retry(task.id)
    first, second = receiver.got(2)

    assert receiver.states() == ["failed", "failed"]
    assert first.headers["Idempotency-Key"] != second.headers["Idempotency-Key"]


@pytest.mark.parametrize("undo", ["erase", "delete"])
async def test_erasing_a_task_or_deleting_its_config_stops_the_tries(
    mesh, connect, receiver, notified, failed, undo
):
    receiver.status, receiver.headers = 503, {"Retry-After": "1800"}
    task = await notified(mesh, "repeat hello")
    failed(mesh, 1)
    if undo == "erase":
        mesh.http.delete(f"/contexts/{task.context_id}").raise_for_status()
    else:
        await (await connect(mesh)).delete(task.id, "a")
    mesh.advance(HOUR_S)

    assert len(receiver.posts) == 1
    if undo == "erase":
        stored = b"".join(path.read_bytes() for path in mesh.home.glob("stores/till/*"))
        assert b"open-sesame" not in stored


async def test_the_origin_is_checked_again_before_each_try(
    start, receiver, notified, failed, until
):
    receiver.status, receiver.headers = 503, {"Retry-After": "1800"}
    await notified(mesh := start(), "repeat hello")
    failed(mesh, 1)
    mesh.kill()
    mesh.members["till"].env["SENNIT_WEBHOOK_ORIGINS"] = "http://127.0.0.1:1"
    mesh.start()
    mesh.advance(HOUR_S)

    until(lambda: "has left SENNIT_WEBHOOK_ORIGINS" in mesh.log("till"))
    assert len(receiver.posts) == 1
