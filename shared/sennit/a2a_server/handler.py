"""The SDK's RequestHandler over the task tables."""

import asyncio
import json
import logging
from collections.abc import AsyncGenerator, AsyncIterator, Iterator
from contextlib import aclosing, contextmanager
from itertools import accumulate
from typing import Any, NoReturn

from a2a.server.context import ServerCallContext
from a2a.server.events import Event as WireEvent
from a2a.server.request_handlers.request_handler import RequestHandler, validate_request_params
from a2a.types import a2a_pb2 as pb
from a2a.utils import errors as rpc
from a2a.utils.proto_utils import validate_proto_required_fields
from a2a.utils.task import apply_history_length, validate_history_length, validate_page_size
from google.protobuf.message import Message
from pydantic import TypeAdapter

from sennit import a2a_codec as codec
from sennit.a2a_server.push_configs import PushConfigs
from sennit.engine.task_service import TaskService
from sennit.store.filters import TaskFilter
from sennit.store.records import TaskRecord
from sennit.values.caller import current_caller
from sennit.values.errors import ConflictError, NotFoundError, SennitError
from sennit.values.files import MAX_TASK_BYTES
from sennit.values.redaction import redact
from sennit.values.results import ENDED

log = logging.getLogger(__name__)

DEFAULT_PAGE = 50
# How long a subscriber to a waiting task is kept for its next turn. A wait may last days.
SUBSCRIBER_WAITS_S = 30
_CURSOR = TypeAdapter(tuple[float, str])


class A2AHandler(RequestHandler):
    """Turns each A2A method into calls of the task service."""

    def __init__(self, tasks: TaskService, push: PushConfigs) -> None:
        self._tasks = tasks
        self._push = push

    @validate_request_params
    async def on_message_send(
        self, params: pb.SendMessageRequest, context: ServerCallContext
    ) -> pb.Task:
        with _translated(context):
            record = await self._accept(params, context)
            if record.caller.subject != current_caller().subject:
                return _receipt(record)
            if not params.configuration.return_immediately:
                record = await self._tasks.settled(record)
            return apply_history_length(await self._task(record), params.configuration)

    @validate_request_params
    async def on_message_send_stream(
        self, params: pb.SendMessageRequest, context: ServerCallContext
    ) -> AsyncGenerator[WireEvent]:
        with _translated(context):
            record = await self._accept(params, context)
            if record.caller.subject != current_caller().subject:
                yield _receipt(record)
                return
            yield apply_history_length(await self._task(record), params.configuration)
            if record.state == "working":
                async for update in self._updates(record, context):
                    yield update

    @validate_request_params
    async def on_subscribe_to_task(
        self, params: pb.SubscribeToTaskRequest, context: ServerCallContext
    ) -> AsyncGenerator[WireEvent]:
        with _translated(context):
            record = await self._tasks.get(current_caller(), params.id)
            if record.state in ENDED:
                raise rpc.UnsupportedOperationError("The task has ended. Get it instead.")
            yield await self._task(record)
            if record.state != "working":
                # In 0.3 a wait is final.
                if context.state.get("method") == "tasks/resubscribe":
                    return
                try:
                    async with asyncio.timeout(SUBSCRIBER_WAITS_S):
                        await self._tasks.next_turn(record)
                except TimeoutError:
                    return
            async for update in self._updates(record, context):
                yield update

    @validate_request_params
    async def on_get_task(self, params: pb.GetTaskRequest, context: ServerCallContext) -> pb.Task:
        validate_history_length(params)
        with _translated(context):
            record = await self._tasks.get(current_caller(), params.id)
            return apply_history_length(await self._task(record), params)

    @validate_request_params
    async def on_cancel_task(
        self, params: pb.CancelTaskRequest, context: ServerCallContext
    ) -> pb.Task:
        with _translated(context, conflict=rpc.TaskNotCancelableError):
            return await self._task(await self._tasks.cancel(current_caller(), params.id))

    @validate_request_params
    async def on_list_tasks(
        self, params: pb.ListTasksRequest, context: ServerCallContext
    ) -> pb.ListTasksResponse:
        validate_history_length(params)
        size = params.page_size if params.HasField("page_size") else DEFAULT_PAGE
        validate_page_size(size)
        if params.status and params.status not in codec.OUR_STATES:
            return pb.ListTasksResponse(page_size=size)
        query = _query(params)
        with _translated(context):
            records = await self._tasks.find(current_caller(), query, size + 1)
            total = await self._tasks.count(current_caller(), query)
            if params.include_artifacts:
                page = _light_enough(records[:size])
                tasks = [await self._task(each) for each in page]
            else:
                page = records[:size]
                tasks = [codec.to_task(each, artifacts=False) for each in page]
        more = len(records) > len(page)
        return pb.ListTasksResponse(
            tasks=[apply_history_length(task, params) for task in tasks],
            next_page_token=json.dumps([page[-1].updated_at, page[-1].id]) if more else "",
            page_size=size,
            total_size=total,
        )

    async def on_get_extended_agent_card(self, params: Any, context: ServerCallContext) -> NoReturn:
        raise rpc.UnsupportedOperationError("This agent has only its public card.")

    async def on_create_task_push_notification_config(
        self, params: pb.TaskPushNotificationConfig, context: ServerCallContext
    ) -> pb.TaskPushNotificationConfig:
        with self._push_call(params, context):
            return await self._push.create(params, params.task_id, context)

    async def on_get_task_push_notification_config(
        self, params: pb.GetTaskPushNotificationConfigRequest, context: ServerCallContext
    ) -> pb.TaskPushNotificationConfig:
        with self._push_call(params, context):
            return await self._push.get(params.task_id, params.id)

    async def on_list_task_push_notification_configs(
        self, params: pb.ListTaskPushNotificationConfigsRequest, context: ServerCallContext
    ) -> pb.ListTaskPushNotificationConfigsResponse:
        with self._push_call(params, context):
            return await self._push.page(params)

    async def on_delete_task_push_notification_config(
        self, params: pb.DeleteTaskPushNotificationConfigRequest, context: ServerCallContext
    ) -> None:
        with self._push_call(params, context):
            await self._push.delete(params.task_id, params.id)

    @contextmanager
    def _push_call(self, params: Message, context: ServerCallContext) -> Iterator[None]:
        # In this order, since A2A has an agent without them give one error, whatever is asked.
        self._push.check_supported()
        validate_proto_required_fields(params)
        with _translated(context):
            yield

    async def _task(self, record: TaskRecord) -> pb.Task:
        return codec.to_task(record, await self._tasks.files(record))

    async def _accept(
        self, params: pb.SendMessageRequest, context: ServerCallContext
    ) -> TaskRecord:
        validate_history_length(params.configuration)
        if not params.configuration.HasField("task_push_notification_config"):
            return await self._submit_or_reply(params.message)
        config = params.configuration.task_push_notification_config
        self._push.check_supported()
        await self._push.check(config, params.message.task_id, context)
        record = await self._submit_or_reply(params.message)
        # Only now, or a reply's webhook would be told of the wait that the reply ends.
        await self._push.create(config, record.id, context)
        return record

    async def _submit_or_reply(self, message: pb.Message) -> TaskRecord:
        content, envelope = codec.from_message(message)
        if envelope.task_id is None:
            return await self._tasks.submit(current_caller(), content, envelope)
        if content.files or content.data:
            raise rpc.ContentTypeNotSupportedError("A reply is text. Start a new task for files.")
        try:
            record, _ = await self._tasks.reply(current_caller(), content.text, envelope)
        except ConflictError as error:
            raise rpc.UnsupportedOperationError(str(error), {"code": error.code}) from None
        return record

    async def _updates(
        self, record: TaskRecord, context: ServerCallContext
    ) -> AsyncIterator[WireEvent]:
        def chunk(
            artifact: pb.Artifact, append: bool = False, last: bool = False
        ) -> pb.TaskArtifactUpdateEvent:
            return pb.TaskArtifactUpdateEvent(
                task_id=record.id,
                context_id=record.context_id,
                artifact=artifact,
                append=append,
                last_chunk=last,
            )

        chunks = int(bool(record.text))
        async with aclosing(self._tasks.follow(record, record.last_event)) as events:
            async for event in events:
                if event.type == "text":
                    yield chunk(codec.answer_artifact(event.text), event.append and chunks > 0)
                    chunks += 1
                elif event.file:
                    now = await self._tasks.get(record.caller, record.id)
                    for file in await self._tasks.files(now, event.file.name):
                        yield chunk(codec.file_artifact(file), last=True)
                elif event.type in ("working", "progress", "usage"):
                    yield codec.status_update(record, event, event.text)
                elif result := event.result:
                    if result.data:
                        yield chunk(codec.data_artifact(record, result.data))
                    # Strands' A2AAgent puts a line break between chunks, unless the last status
                    # has the whole answer.
                    legacy = context.state.get("method") == "message/stream"
                    whole = legacy and chunks > 1 and result.state == "completed"
                    yield codec.status_update(record, event, result.text if whole else "")
                    return


def _receipt(record: TaskRecord) -> pb.Task:
    """An approver learns that the decision was taken, and nothing of the task."""
    return pb.Task(id=record.id, context_id=record.id, status={"state": pb.TASK_STATE_WORKING})


def _light_enough(records: list[TaskRecord]) -> list[TaskRecord]:
    """A page holds no more bytes of files than one task may."""
    weights = accumulate(sum(file.size for file in record.files) for record in records)
    return records[: max(1, sum(weight <= MAX_TASK_BYTES for weight in weights))]


def _query(params: pb.ListTasksRequest) -> TaskFilter:
    try:
        after = _CURSOR.validate_json(params.page_token) if params.page_token else None
    except ValueError:
        raise rpc.InvalidParamsError("The pageToken is not one that this agent gave.") from None
    since = params.status_timestamp_after if params.HasField("status_timestamp_after") else None
    return TaskFilter(
        context_id=params.context_id or None,
        state=codec.OUR_STATES.get(params.status),
        submitted=params.status == pb.TASK_STATE_SUBMITTED if params.status else None,
        changed_since=since.ToMicroseconds() / 1e6 if since else None,
        after=after,
    )


@contextmanager
def _translated(
    context: ServerCallContext, conflict: type[rpc.A2AError] = rpc.InvalidParamsError
) -> Iterator[None]:
    try:
        yield
    except SennitError as error:
        message, data = redact(str(error)), {"code": error.code}
        if isinstance(error, NotFoundError):
            raise rpc.TaskNotFoundError(message, data) from None
        if error.status in (403, 429, 503):
            # These belong to HTTP, where proxies and clients know what to do about them.
            context.state["refusals"].append(error)
        kind = conflict if isinstance(error, ConflictError) else rpc.InvalidParamsError
        raise (rpc.InternalError if error.status == 503 else kind)(message, data) from None
    except rpc.A2AError:
        raise
    except Exception:
        # The SDK would send the exception's own words to the caller.
        log.exception("An A2A call failed")
        raise rpc.InternalError("The service failed. Its log has the cause.") from None
