"""Messages, todos and files come back, under each of Strands' session managers."""

import uuid

import boto3
import pytest
from moto.server import ThreadedMotoServer
from strands.session import FileSessionManager, S3SessionManager, SnapshotSessionManager
from strands.storage import LocalFileStorage, S3Storage

from sennit.deep import Budget, create_deep_agent
from sennit.testing import Reply, ScriptedModel, ToolCall

pytestmark = pytest.mark.filterwarnings("ignore:.*SessionManager.*:DeprecationWarning")

PLAN = [{"content": "Pack", "status": "in_progress"}]


def use(name, **arguments):
    return Reply(tools=[ToolCall(name, arguments)])


@pytest.fixture(scope="module")
def s3_url():
    server = ThreadedMotoServer("127.0.0.1", 0, verbose=False)
    server.start()
    yield f"http://127.0.0.1:{server.get_host_and_port()[1]}"
    server.stop()


@pytest.fixture(params=["snapshot on disk", "snapshot on S3", "deprecated file", "deprecated S3"])
def session(request, tmp_path, monkeypatch):
    if request.param == "snapshot on disk":
        return lambda name: SnapshotSessionManager(name, storage=LocalFileStorage(str(tmp_path)))
    if request.param == "deprecated file":
        return lambda name: FileSessionManager(name, storage_dir=str(tmp_path))
    monkeypatch.setenv("AWS_ENDPOINT_URL", request.getfixturevalue("s3_url"))
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    aws, bucket = boto3.Session("made-up", "made-up", region_name="us-east-1"), uuid.uuid4().hex
    aws.client("s3").create_bucket(Bucket=bucket)
    if request.param == "deprecated S3":
        return lambda name: S3SessionManager(name, bucket, boto_session=aws)
    return lambda name: SnapshotSessionManager(name, storage=S3Storage(bucket, boto_session=aws))


def test_messages_todos_and_files_come_back_under_the_same_id(session):
    def resume(name, *script, turns=9):
        return create_deep_agent(
            model=ScriptedModel(script),
            session_manager=session(name),
            initial_state={"files": {"list.md": "boots"}},
            budget=Budget(turns=turns),
        )

    edit = use("edit_file", path="list.md", old="boots", new="boots, café")
    work = [use("todo_write", todos=PLAN), use("subagent", task="Add"), edit, "Added."]
    first = resume("trip", *work, turns=4)
    assert first("Pack").stop_reason == "limit_turns"

    second = resume("trip", use("edit_file", path="list.md", old="café", new="café, map"), "Ok.")
    assert [m["content"] for m in second.messages] == [m["content"] for m in first.messages]
    assert second.state.get() == {"todos": PLAN, "files": {"list.md": "boots, café"}}
    second("And a map")

    assert resume("trip").state.get("files") == {"list.md": "boots, café, map"}
    other = resume("other")
    assert (other.messages, other.state.get()) == ([], {"todos": [], "files": {"list.md": "boots"}})


def test_a_long_job_keeps_its_first_message():
    agent = create_deep_agent(model=ScriptedModel([*[use("ls")] * 30, "Done."]))
    agent("The job")
    assert agent.messages[0]["content"] == [{"text": "The job"}]
