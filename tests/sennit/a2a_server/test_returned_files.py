"""The files that a task returns, read through the gateway."""

import json
import sqlite3
import uuid
from base64 import b64decode
from contextlib import closing
from pathlib import Path

import pytest

from sennit.testing import Harness

SERVICES = Path(__file__).parent / "services"
PAGE = "out/résumé 1.html"


@pytest.fixture(scope="module")
def shop():
    services = (SERVICES / "printer.py", SERVICES / "binder.py")
    with Harness("hr-gateway", *services, env={"SENNIT_AUTH": "token"}) as mesh:
        yield mesh


@pytest.fixture
def ann(shop):
    return shop.token(f"ann-{uuid.uuid4().hex}")


@pytest.fixture
def boss(shop):
    return shop.token("boss", "approver")


def get(shop, path, token):
    return shop.http.get(path, headers=shop.headers(token))


def rpc(shop, token, method, **params):
    headers = shop.headers(token) | {"A2A-Version": "0.3" if "/" in method else "1.0"}
    body = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
    return shop.http.post("/", json=body, headers=headers)


def test_a_file_is_stored_once_through_a_kill_and_the_last_of_a_name_stays(shop, ann, boss):
    waiting = shop.ask("drafts", agent="printer", token=ann)
    stamp, page = waiting.files
    assert (page.name, page.content) == (PAGE, b"<p>proof")

    shop.kill("printer")
    shop.start()
    shop.reply(waiting.task_id, "approve", token=boss)
    done = shop.wait(waiting.task_id, token=ann)

    assert [file.content for file in done.files] == [stamp.content, b"<p>final"]
    assert get(shop, f"/tasks/{done.task_id}", ann).json()["files"] == [
        {"name": "stamp.bin", "media_type": "application/octet-stream", "size": 16},
        {"name": PAGE, "media_type": "text/html", "size": 8},
    ]
    log = get(shop, f"/tasks/{done.task_id}/events", ann).text
    assert log.count('"file":{"name":"stamp.bin"') == 1


def test_a_download_is_an_attachment_for_the_owner_and_the_awaited_approver(shop, ann, boss):
    waiting = shop.ask("drafts", agent="printer", token=ann)
    path = waiting.files[1].path(waiting.task_id)

    headers = get(shop, path, ann).headers
    assert (
        headers["content-disposition"] == "attachment; filename*=UTF-8''r%C3%A9sum%C3%A9%201.html"
    )
    assert (headers["content-type"], headers["x-content-type-options"]) == ("text/html", "nosniff")
    assert get(shop, path, boss).content == b"<p>proof"
    assert get(shop, path, shop.token("eve")).status_code == 404
    assert get(shop, f"/tasks/{waiting.task_id}/files/other", ann).status_code == 404

    shop.reply(waiting.task_id, "approve", token=boss)
    assert get(shop, path, boss).status_code == 404


def test_an_approver_sees_the_names_of_the_files(shop, ann, boss):
    waiting = shop.ask("drafts", agent="printer", token=ann)
    listed = shop.http.get("/approvals", headers=shop.headers(boss)).json()
    [files] = [each["files"] for each in listed if each["task_id"] == waiting.task_id]
    assert [file["name"] for file in files] == ["stamp.bin", "out/résumé 1.html"]


def test_a_file_alone_is_an_answer(shop, ann):
    result = shop.ask("silently", agent="printer", token=ann)
    assert (result.state, [file.name for file in result.files]) == ("completed", ["alone.txt"])


def test_a_call_gives_the_peers_files_also_on_a_replay(shop, ann):
    waiting = shop.ask("Bind", agent="binder", token=ann)
    assert shop.reply(waiting.task_id, "no", token=ann).files == []
    done = shop.reply(waiting.task_id, "yes", token=ann)
    assert done.text == "copy-a.bin=00feff"
    assert [(file.name, file.content) for file in done.files] == [("copy-a.bin", b"\x00\xfe\xff")]


def test_a2a_readers_get_artifacts_and_a_returned_file_is_no_input(shop, ann):
    sent = {"raw": "AP7/", "filename": "a.bin", "mediaType": "image/png"}
    message = {"messageId": "1", "role": "ROLE_USER", "parts": [{"text": "copy"}, sent]}
    message["metadata"] = {"sennit": '{"agent": "printer"}'}
    lines = rpc(shop, ann, "SendStreamingMessage", message=message).text.splitlines()
    updates = [json.loads(line[5:])["result"] for line in lines if line.startswith("data:")]
    [chunk] = [each["artifactUpdate"] for each in updates if "artifactUpdate" in each]
    assert chunk["artifact"]["parts"] == [sent | {"filename": "copy-a.bin"}]

    task_id = chunk["taskId"]
    assert rpc(shop, ann, "GetTask", id=task_id).json()["result"]["artifacts"] == [
        chunk["artifact"]
    ]
    [old] = rpc(shop, ann, "tasks/get", id=task_id).json()["result"]["artifacts"]
    assert b64decode(old["parts"][0]["file"]["bytes"]) == b"\x00\xfe\xff"
    assert shop.reply(task_id, "no", token=ann).text == "Sent ['a.bin']"


def test_plain_text_says_where_the_files_are(shop, ann):
    headers = shop.headers(ann) | {"Accept": "text/plain"}
    question = {"question": "named a b.txt", "agent": "printer"}
    response = shop.http.post("/inquire", json=question, headers=headers)
    path = f"/tasks/{response.headers['x-task-id']}/files/a%20b.txt"
    assert response.text == f"Printed.\nfile: {path}\n"


@pytest.mark.parametrize(
    "question", ["named ../x", "named /etc/x", "named a\\b", "named a\nb", "typed a/b\r\nX: y"]
)
def test_an_unsafe_name_or_type_is_refused(shop, ann, question):
    result = shop.ask(question, agent="printer", token=ann)
    assert (result.state, result.error.code, result.files) == ("failed", "bad-input", [])


@pytest.mark.parametrize(
    ("sizes", "kept", "said"),
    [("10 10.001", 1, "larger than 10 MB"), ("0 " * 101, 100, "at most 100 files")],
    ids=["size", "number"],
)
def test_a_file_past_a_limit_is_refused_and_the_others_stay(shop, ann, sizes, kept, said):
    result = shop.ask(f"sizes {sizes}", agent="printer", token=ann)
    assert said in result.text
    assert [len(file.content) for file in result.files] == [file.size for file in result.files]
    assert len(result.files) == kept


def test_erasing_removes_the_files_at_every_hop(shop, ann):
    def stored(name):
        count = 0
        for path in shop.home.rglob("tasks.sqlite"):
            with closing(sqlite3.connect(path)) as database:
                query = "select count(*) from files where instr(document, ?)"
                count += database.execute(query, [name]).fetchone()[0]
        return count

    result = shop.ask("named private.txt", agent="printer", token=ann)
    assert stored("private.txt") == 2
    shop.http.delete(f"/contexts/{result.context_id}", headers=shop.headers(ann))
    assert stored("private.txt") == 0


@pytest.mark.real
def test_postgresql_keeps_and_replaces_files_too(postgres):
    env = {"SENNIT_DATABASE_URL": postgres.new_database()}
    with Harness(SERVICES / "printer.py", env=env) as printer:
        waiting = printer.ask("drafts")
        done = printer.reply(waiting.task_id, "approve", token=printer.token("boss", "approver"))
        files = printer.wait(done.task_id).files
    assert [file.content for file in files] == [waiting.files[0].content, b"<p>final"]
