"""Answers a staffing question by the parser, else by the model, else asks for clarification."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from pydantic import TypeAdapter, ValidationError

from employee_agent import exact_path, render, settings
from employee_agent.catalog import Catalog
from employee_agent.clarification import clarifying_question
from employee_agent.directory import DirectoryClient
from employee_agent.findings import Outcome
from employee_agent.parser import parse
from employee_agent.query import (
    Analysis,
    Declined,
    ExportRequest,
    LastAnswer,
    PeopleRequest,
    Reason,
    SkillsRequest,
)
from sennit import ModelError, SennitError, ToolError

if TYPE_CHECKING:
    from sennit import Task

EXPORT_ROWS = 5000

_EARLIER = TypeAdapter(LastAnswer)
_ATTEMPTS = 3
# No model could do better with these.
_FINAL_REASONS = (Reason.NOTHING_EARLIER, Reason.NOTHING_MORE, Reason.NO_COLUMN, Reason.NAMESAKES)


async def handle(task: Task) -> str:
    chosen = settings.read()
    if chosen.always_model and not task.has_model:
        raise ModelError(
            "SENNIT_EMPLOYEE_PATH=model sends every question to a model, and none is set. "
            "Set DEFAULT_PROVIDER, or unset SENNIT_EMPLOYEE_PATH."
        )
    earlier = _earlier(task)
    question = task.text
    while True:
        directory = DirectoryClient(task, chosen.vocabulary)
        answer, catalog = await _find(task, question, directory, earlier, chosen.always_model)
        if not isinstance(answer, Declined):
            break
        reply = await task.ask(clarifying_question(answer, catalog))
        by_number = {str(number): option for number, option in enumerate(answer.options, 1)}
        question = by_number.get(reply.strip(" .)"), reply)
    task.data = answer.data
    task.memory = _EARLIER.dump_python(answer.earlier, mode="json", exclude_defaults=True)
    return answer.text


async def _find(
    task: Task,
    question: str,
    directory: DirectoryClient,
    earlier: LastAnswer | None,
    always_model: bool,
) -> tuple[render.RenderedAnswer | Declined, Catalog]:
    for _ in range(_ATTEMPTS):
        snapshot = await directory.snapshot()
        catalog = snapshot.catalog
        request = parse(question, catalog, earlier)
        outcome: Outcome | Declined
        try:
            # Turning a page is no question, so it never takes a model.
            if isinstance(request, ExportRequest):
                outcome = await _export(request, directory, catalog, earlier)
            elif always_model and not isinstance(request, Declined) and not request.offset:
                outcome = Declined(Reason.WORDS)
            elif isinstance(request, PeopleRequest):
                outcome = await exact_path.look_up(directory, request, catalog, earlier)
            elif isinstance(request, Analysis):
                outcome = await exact_path.analyse(directory, request, catalog, earlier, question)
            else:
                outcome = request
        except ToolError:
            # The call may have named a place or a column that the directory no longer has.
            directory.about = None
            if await directory.is_current(snapshot):
                raise
            continue

        if (
            isinstance(outcome, Declined)
            and task.has_model
            and outcome.reason not in _FINAL_REASONS
        ):
            # A skill that is new to the directory may be all that the parser lacked.
            if not always_model and not await directory.is_current(snapshot):
                continue
            await task.load_model("employee_agent.model_path")
            from employee_agent.model_path import interpret

            outcome = await interpret(task, question, directory, catalog, earlier)
            prose = outcome == Declined(Reason.BEYOND_THE_TOOLS)
            if prose and isinstance(request, SkillsRequest | Declined):
                # The parser can still list skills, or say why it declined.
                outcome = request
        if not await directory.is_current(snapshot):
            continue
        about = directory.about or snapshot.about
        if isinstance(outcome, Declined):
            return outcome, catalog
        if isinstance(request, ExportRequest) and earlier:
            return render.rows(outcome, catalog, about, earlier, EXPORT_ROWS), catalog
        return render.answer(outcome, catalog, about), catalog
    raise SennitError("The employee directory keeps changing. Ask again in a moment.")


async def _export(
    request: ExportRequest, directory: DirectoryClient, catalog: Catalog, earlier: LastAnswer | None
) -> Outcome | Declined:
    if not earlier:
        return Declined(Reason.NOTHING_EARLIER)
    if earlier.analysis:
        again = replace(earlier.analysis, offset=request.offset)
        return await exact_path.analyse(directory, again, catalog, earlier, "", EXPORT_ROWS)
    if earlier.query:
        people = PeopleRequest(earlier.query, offset=request.offset)
        return await exact_path.look_up(directory, people, catalog, earlier, EXPORT_ROWS)
    return SkillsRequest(offset=request.offset)


def _earlier(task: Task) -> LastAnswer | None:
    if not task.history:
        return None
    try:
        return _EARLIER.validate_python(task.history[-1].memory)
    except ValidationError:
        # Another release stored this memory, so a follow-up is asked to clarify.
        return None
