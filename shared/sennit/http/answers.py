"""A task as an HTTP response, in the form that the client accepts."""

import re
from collections.abc import AsyncIterator
from contextlib import aclosing, suppress
from typing import Literal
from urllib.parse import quote

from sse_starlette import EventSourceResponse
from starlette.responses import Response, StreamingResponse

from sennit.engine.task_service import TaskService
from sennit.store.records import TaskRecord
from sennit.values.errors import SennitError
from sennit.values.plain_text import PlainText
from sennit.values.results import File

Form = Literal["text/plain", "text/event-stream", "application/json"]
FORMS: tuple[Form, ...] = ("text/plain", "text/event-stream", "application/json")


def preferred(accept: str, default: Form) -> Form:
    """The form that an Accept header names with the highest weight; the first among equals."""
    best, best_weight = default, 0.0
    for item in accept.lower().replace(" ", "").split(","):
        name, _, parameters = item.partition(";")
        found = re.search(r"(?:^|;)q=(\d(?:\.\d*)?)", parameters)
        weight = float(found[1]) if found else 1.0
        for form in FORMS:
            if name == form and weight > best_weight:
                best, best_weight = form, weight
    return best


async def respond(
    tasks: TaskService, ping_s: float, record: TaskRecord, form: Form, after: int = 0
) -> Response:
    headers = {"X-Task-Id": record.id, "X-Context-Id": record.context_id}
    if form == "application/json":
        result = (await tasks.settled(record)).result()
        return Response(result.model_dump_json(), headers=headers, media_type=form)
    if form == "text/event-stream":
        return EventSourceResponse(_events(tasks, record, after), headers=headers, ping=ping_s)
    headers |= {
        "Cache-Control": "no-store",
        "X-Accel-Buffering": "no",
        "X-Content-Type-Options": "nosniff",
    }
    return StreamingResponse(_text(tasks, record, after), headers=headers, media_type=form)


def download_of(file: File) -> Response:
    saved_as = quote(file.name.rpartition("/")[2], safe="")
    # A model may have written the file, so no browser may run it as a page of this origin.
    headers = {
        "Content-Type": file.media_type,
        "Content-Disposition": f"attachment; filename*=UTF-8''{saved_as}",
        "Content-Security-Policy": "sandbox; default-src 'none'",
        "X-Content-Type-Options": "nosniff",
        "Cache-Control": "no-store",
    }
    return Response(file.content, headers=headers)


async def _events(
    tasks: TaskService, record: TaskRecord, after: int
) -> AsyncIterator[dict[str, str]]:
    # A stream that ends without a result tells its reader to reconnect, which gets the status.
    with suppress(SennitError):
        async with aclosing(tasks.follow(record, after)) as events:
            async for event in events:
                yield {"id": str(event.id), "event": event.type, "data": event.to_json("at")}


async def _text(tasks: TaskService, record: TaskRecord, after: int) -> AsyncIterator[str]:
    plain, result = PlainText(), record.result()
    try:
        async with aclosing(tasks.follow(record, after)) as events:
            async for event in events:
                result = event.result or result
                if piece := plain.piece(event):
                    yield piece
    except SennitError as error:
        yield plain.failure(str(error))
    else:
        yield plain.ending(result)
