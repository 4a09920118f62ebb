"""Folds what a peer streams into one result."""

from typing import Any

from a2a.types import a2a_pb2 as pb
from google.protobuf.struct_pb2 import Struct

from sennit import a2a_codec as codec
from sennit.a2a_client import foreign
from sennit.a2a_client.peer_files import PeerFiles
from sennit.values.errors import SennitError
from sennit.values.results import Failure, Request, Result


class StreamReader:
    """Keeps the result of one peer's task up to date with each update."""

    def __init__(self, agent: str, message_id: str, *, ours: bool) -> None:
        self.result = Result(task_id="", context_id="", agent=agent, state="working")
        self._message_id = message_id
        self._draft = None if ours else foreign.StatusText()
        self._texts: dict[str, str] = {}
        self._data: dict[str, Any] = {}
        self._files = PeerFiles()

    def read(self, update: pb.StreamResponse) -> tuple[Result, str]:
        """The result so far, and the progress that this update reports, if any."""
        result, progress = self.result, ""
        if update.HasField("task"):
            task = update.task
            result.task_id, result.context_id = task.id, task.context_id
            self._texts, self._data, self._files = {}, {}, PeerFiles()
            for artifact in task.artifacts:
                self._artifact(artifact, append=False)
            progress = self._status(task.status, task.metadata)
            if self._draft:
                progress = foreign.progress_in(progress)
        elif update.HasField("artifact_update"):
            chunk = update.artifact_update
            result.task_id, result.context_id = chunk.task_id, chunk.context_id
            self._artifact(chunk.artifact, chunk.append)
        elif update.HasField("status_update"):
            change = update.status_update
            result.task_id, result.context_id = change.task_id, change.context_id
            progress = self._status(change.status, change.metadata)
            if self._draft and progress:
                progress = self._draft.add(progress)
        elif update.HasField("message"):
            result.task_id, result.context_id = self._message_id, update.message.context_id
            self._artifact(pb.Artifact(parts=update.message.parts), append=False)
            result.state = "completed"
        result.text = "\n\n".join(filter(None, self._texts.values()))
        if self._draft:
            result.text = self._draft.under(result.text)
        result.data = self._data
        # Ours send each file whole; another's may lack a chunk until the task ends or waits.
        if not self._draft or result.state != "working":
            result.files = self._files.all()
        return result, progress

    def _artifact(self, artifact: pb.Artifact, append: bool) -> None:
        earlier = self._texts.get(artifact.artifact_id, "") if append else ""
        self._texts[artifact.artifact_id] = earlier + codec.text_of(artifact.parts)
        self._files.add(artifact, append)
        # An address that a peer names is never fetched, but its reader may want it.
        for part in artifact.parts:
            if part.HasField("url"):
                self._texts[f"link:{part.url}"] = f"{part.filename or 'File'}: {part.url}"
        if data := codec.data_of(artifact.parts):
            self._data = data if artifact.artifact_id == codec.DATA else self._data | data

    def _status(self, status: pb.TaskStatus, metadata: Struct) -> str:
        result = self.result
        # Only Sennit agents are believed about usage, errors and approvals.
        report = codec.StatusReport() if self._draft else codec.report_in(metadata)
        said = codec.text_of(status.message.parts)
        refused = status.state == pb.TASK_STATE_AUTH_REQUIRED
        result.state = "failed" if refused else codec.OUR_STATES.get(status.state, "working")
        if report.hop:
            result.hop, result.usage = report.hop, report.hop.total()
        result.request = result.error = None
        if result.state == "working":
            return said
        if result.state == "input-required":
            result.request = report.request or Request(
                id=foreign.question_id(status, self._message_id),
                kind="question",
                agent=result.agent,
                text=said or f"{result.agent} waits for a reply.",
            )
        elif result.state != "completed":
            why = f"The task at {result.agent} ended as {result.state}. {said}".strip()
            result.error = report.error or Failure.of(SennitError(why))
        else:
            # Some agents give their results in the last status, not as artifacts.
            self._files.add(pb.Artifact(artifact_id="status:", parts=status.message.parts), False)
            if not any(self._texts.values()) and said:
                self._texts = {"": said}
        return ""
