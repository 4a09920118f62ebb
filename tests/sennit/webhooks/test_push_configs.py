"""Setting A2A push notification configs with the official client, and what receivers then get."""

import pytest
from a2a.compat.v0_3 import types as legacy
from a2a.types import a2a_pb2 as pb
from a2a.utils import errors as rpc
from google.protobuf.json_format import ParseDict

from sennit import InputError
from sennit.store.webhooks import MAX_WEBHOOKS
from sennit.values.origins import origin_of

BEARER = {"scheme": "Bearer", "credentials": "open-sesame"}


@pytest.mark.parametrize("stream", [False, True], ids=["send", "stream"])
async def test_a_receiver_gets_the_task_as_its_version_defines(
    mesh, connect, receiver, version, stream
):
    owner = await connect(mesh, version)
    config = {"url": f"{receiver.url}?a=1", "token": "mine", "authentication": BEARER}
    task = await owner.send("repeat hello", config, stream=stream)
    [post] = receiver.got(1)

    assert owner.card.capabilities.push_notifications
    assert (post.path, post.state) == ("/hook?a=1", "completed")
    assert post.headers["X-A2A-Notification-Token"] == "mine"
    assert post.headers["Authorization"] == "Bearer open-sesame"
    if version == "1.0":
        assert post.headers["Content-Type"] == "application/a2a+json"
        sent = ParseDict(post.body, pb.StreamResponse()).task
        assert sent == await owner.sdk.get_task(pb.GetTaskRequest(id=task.id))
    else:
        assert (post.headers["Content-Type"], post.body["kind"]) == ("application/json", "task")
        sent = legacy.Task.model_validate(post.body)
        assert (sent.id, sent.artifacts[0].parts[0].root.text) == (task.id, "hello")


async def test_configs_are_created_read_listed_and_deleted(mesh, connect, receiver, version):
    owner = await connect(mesh, version)
    task = await owner.send("choose")
    named = await owner.create(task.id, id="a", url=receiver.url, authentication=BEARER)
    unnamed = await owner.create(task.id, url=f"{receiver.url}/other", token="mine")
    receiver.got(2)

    assert unnamed.id and await owner.get(task.id, unnamed.id) == unnamed
    assert await owner.configs(task.id) == sorted([named, unnamed], key=lambda each: each.id)
    for _ in range(2):
        await owner.delete(task.id, "a")
    with pytest.raises(rpc.TaskNotFoundError):
        await owner.get(task.id, "a")
    mesh.reply(task.id, "red")
    receiver.got(3)
    mesh.advance(60)
    assert [(post.path, post.state) for post in receiver.posts[2:]] == [
        ("/hook/other", "completed")
    ]


async def test_a_repeated_message_or_reply_adds_nothing(mesh, connect, receiver, version):
    owner = await connect(mesh, version)
    for _ in range(2):
        task = await owner.send("choose", {"url": receiver.url}, message_id="first")
        receiver.got(1)
    for _ in range(2):
        await owner.send("red", {"url": receiver.url}, message_id="second", task_id=task.id)
        receiver.got(2)
    mesh.advance(60)

    assert receiver.states() == ["input-required", "completed"]
    assert len(await owner.configs(task.id)) == 1


async def test_a_config_with_a_reply_hears_only_what_follows(mesh, connect, receiver, version):
    owner = await connect(mesh, version)
    task = await owner.send("choose")
    await owner.send("red", {"url": receiver.url}, task_id=task.id, stream=True)
    receiver.got(1)
    mesh.advance(60)
    assert receiver.states() == ["completed"]


async def test_a_task_that_ended_before_its_config_is_still_announced(mesh, connect, receiver):
    task_id = mesh.ask("fail").task_id
    await (await connect(mesh)).create(task_id, url=receiver.url)
    [post] = receiver.got(1)
    assert (post.task["id"], post.state) == (task_id, "failed")
    assert not {"Authorization", "X-A2A-Notification-Token"} & {*post.headers}


async def test_a_task_has_a_limited_number_of_configs(start, connect, receiver):
    owner = await connect(mesh := start())
    task = await owner.send("choose")
    for number in [*range(MAX_WEBHOOKS), 0]:
        await owner.create(task.id, id=str(number), url=receiver.url)

    with pytest.raises(rpc.InvalidParamsError, match="can have 10"):
        await owner.create(task.id, id="more", url=receiver.url)
    with pytest.raises(rpc.InvalidParamsError, match="can have 10"):
        await owner.send("red", {"url": receiver.url}, task_id=task.id)
    assert mesh.get(task.id).state == "input-required"
    first = await owner.page(task.id, page_size=7)
    second = await owner.page(task.id, page_size=7, page_token=first.next_page_token)
    assert [each.id for each in (*first.configs, *second.configs)] == list("0123456789")
    assert not second.next_page_token


async def test_only_the_owner_touches_a_tasks_configs(start, connect, receiver, version):
    mesh = start(SENNIT_AUTH="token")
    owner = await connect(mesh, version, mesh.token("ann"))
    boss = await connect(mesh, version, mesh.token("boss", "approver", "operator"))
    task = await owner.send("pay 5", {"id": "a", "url": receiver.url})
    theirs = {"id": "a", "url": f"{receiver.url}/theirs"}
    receiver.got(1)

    for attempt in (
        boss.create(task.id, **theirs),
        boss.get(task.id, "a"),
        boss.configs(task.id),
        boss.delete(task.id, "a"),
        boss.send("approve", theirs, task_id=task.id),
    ):
        with pytest.raises(rpc.TaskNotFoundError):
            await attempt
    await boss.send("approve", task_id=task.id)

    assert [post.path for post in receiver.got(2)] == ["/hook", "/hook"]
    assert receiver.states() == ["input-required", "completed"]


async def test_a_bad_config_is_refused_and_its_message_starts_nothing(
    start, connect, receiver, version
):
    owner = await connect(mesh := start(), version)
    url, host = receiver.url, receiver.origin.removeprefix("http://")
    for config, why in [
        ({"url": "http://127.0.0.1:1/hook"}, "SENNIT_WEBHOOK_ORIGINS"),
        ({"url": f"https://{host}/hook"}, "SENNIT_WEBHOOK_ORIGINS"),
        ({"url": url.replace("127.0.0.1", "localhost")}, "SENNIT_WEBHOOK_ORIGINS"),
        ({"url": f"http://{host}@127.0.0.1:1/"}, "no user name"),
        ({"url": f"http://ann:pw@{host}/"}, "no user name"),
        ({"url": url, "token": "a\r\nX-More: b"}, "token must be"),
        ({"url": url, "token": "é"}, "token must be"),
        ({"url": url, "token": "x" * 5000}, "token must be"),
        ({"url": url, "authentication": BEARER | {"credentials": "a\nb"}}, "credentials must be"),
        ({"url": url, "authentication": BEARER | {"scheme": "A\nB"}}, "one word"),
        ({"url": url, "id": "a\0"}, "printable"),
    ]:
        with pytest.raises(rpc.InvalidParamsError, match=why):
            await owner.send("repeat hello", config)
    assert mesh.http.get("/tasks").json() == []


async def test_with_no_origins_there_are_no_push_notifications(start, connect, receiver, version):
    mesh = start(SENNIT_WEBHOOK_ORIGINS="", SENNIT_APPROVAL_WEBHOOK=receiver.url)
    owner = await connect(mesh, version)
    task = await owner.send("choose")

    assert not owner.card.capabilities.push_notifications
    for attempt in (
        owner.send("choose", {"url": receiver.url}),
        owner.create(task.id, url=receiver.url),
        owner.get(task.id, "a"),
        owner.configs(task.id),
        owner.delete(task.id, "a"),
    ):
        with pytest.raises(rpc.PushNotificationNotSupportedError):
            await attempt


def test_a_malformed_config_is_not_logged(start):
    mesh = start()
    params = {"taskId": "t", "pushNotificationConfig": {"token": "open-sesame"}}
    call = {"jsonrpc": "2.0", "id": 1, "method": "tasks/pushNotificationConfig/set"}
    assert mesh.http.post("/", json=call | {"params": params}).json()["error"]["code"] == -32602
    assert "open-sesame" not in mesh.log("till")


@pytest.mark.parametrize(
    ("url", "origin"),
    [
        ("HTTPS://Hooks.Example:443/A?b#c", "https://hooks.example"),
        ("http://hooks.example:80", "http://hooks.example"),
        ("http://hooks.example:443?to=a@b", "http://hooks.example:443"),
        ("http://[::1]:08080/", "http://[::1]:8080"),
    ],
)
def test_equal_origins_are_spelt_alike(url, origin):
    assert origin_of(url) == origin


@pytest.mark.parametrize(
    "url",
    [
        *("ftp://a.example", "//a.example", "http://", "http://a.example:0", "http://a:70000"),
        *("http://a.example\\@b.example", "http://a.example#@b.example", "http://a.example\n"),
        *("http://a%2eexample", "http://\N{KELVIN SIGN}.example", "http://*.example"),
    ],
)
def test_a_url_that_could_be_read_two_ways_has_no_origin(url):
    with pytest.raises(ValueError, match="must look like"):
        origin_of(url)


@pytest.mark.parametrize("variable", ["SENNIT_WEBHOOK_ORIGINS", "SENNIT_APPROVAL_WEBHOOK"])
def test_a_bad_setting_is_named_and_not_shown(start, variable):
    with pytest.raises(InputError, match=f"{variable} is not valid") as refused:
        start(**{variable: "127.0.0.1/open-sesame"})
    assert "open-sesame" not in str(refused.value)


def test_an_origin_with_a_path_is_refused(start, receiver):
    with pytest.raises(InputError, match="no path"):
        start(SENNIT_WEBHOOK_ORIGINS=receiver.url)
