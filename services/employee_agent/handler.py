"""One staffing question: the exact path, else the model, else a question back."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pydantic import TypeAdapter, ValidationError

from employee_agent import exact_path, render, settings
from employee_agent.directory import Directory, Snapshot
from employee_agent.findings import Outcome
from employee_agent.parser import parse
from employee_agent.query import Declined, Doubt, Earlier, People
from sennit import ModelError, SennitError

if TYPE_CHECKING:
    from sennit import Task

_EARLIER = TypeAdapter(Earlier)
_ATTEMPTS = 3
# No model could do better with these.
_FINAL_DOUBTS = (Doubt.NOTHING_EARLIER, Doubt.NOTHING_MORE)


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
        directory = Directory(task, chosen.vocabulary)
        outcome, snapshot = await _find(task, question, directory, earlier, chosen.always_model)
        if not isinstance(outcome, Declined):
            break
        reply = await task.ask(render.question_back(outcome, snapshot.catalog))
        by_number = {str(number): option for number, option in enumerate(outcome.options, 1)}
        question = by_number.get(reply.strip(" .)"), reply)
    answer = render.answer(outcome, snapshot)
    task.data = answer.data
    task.memory = _EARLIER.dump_python(answer.earlier, mode="json")
    return answer.text


async def _find(
    task: Task, question: str, directory: Directory, earlier: Earlier | None, always_model: bool
) -> tuple[Outcome | Declined, Snapshot]:
    for _ in range(_ATTEMPTS):
        snapshot = await directory.snapshot()
        request = parse(question, snapshot.catalog, earlier)
        outcome: Outcome | Declined
        # Turning a page is no question, so it never takes a model.
        if always_model and not isinstance(request, Declined) and not request.offset:
            outcome = Declined(Doubt.WORDS)
        elif isinstance(request, People):
            outcome = await exact_path.look_up(directory, request, earlier)
        else:
            outcome = request

        if isinstance(outcome, Declined) and task.has_model and outcome.doubt not in _FINAL_DOUBTS:
            # A skill that is new to the directory may be all that the parser lacked.
            if not always_model and not await directory.is_current(snapshot):
                continue
            from employee_agent.model_path import interpret  # Strands is slow to import.

            outcome = await interpret(task, question, directory, snapshot.catalog, earlier)
            if outcome == Declined(Doubt.BEYOND_THE_TOOLS) and not isinstance(request, People):
                # The model only wrote prose. The parser can still list skills, or name its doubt.
                outcome = request
        if await directory.is_current(snapshot):
            return outcome, snapshot
    raise SennitError("The employee directory keeps changing. Ask again in a moment.")


def _earlier(task: Task) -> Earlier | None:
    if not task.history:
        return None
    try:
        return _EARLIER.validate_python(task.history[-1].memory)
    except ValidationError:
        # Left by another release. A follow-up then gets a question back.
        return None
