"""Puts questions to several agents at once. Their answers arrive whole, one after another."""

import asyncio
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

from sennit import SennitError, Task


@dataclass(frozen=True)
class SubQuestion:
    """One agent's part of the user's message."""

    agent: str
    question: str


async def ask_all(task: Task, sub_questions: Sequence[SubQuestion]) -> None:
    # The runtime holds each step's text back until the steps before it end, so answers do not mix.
    # Stored tasks find their results by the step's name, so it must stay "errand".
    answers = await asyncio.gather(
        *(
            task.step("errand", _run, task, sub_question, sub_question is sub_questions[0])
            for sub_question in sub_questions
        )
    )
    task.data = {"answers": answers}
    task.memory = {
        "agents": list(dict.fromkeys(sub_question.agent for sub_question in sub_questions))
    }
    if all(answer["error"] for answer in answers):
        raise SennitError("None of the agents could answer.")


async def _run(task: Task, sub_question: SubQuestion, first: bool) -> dict[str, Any]:
    answer: dict[str, Any] = asdict(sub_question) | {"data": {}, "error": None}
    await task.say(("" if first else "\n\n") + f"# {sub_question.agent}\n\n")
    try:
        result = await task.call(
            sub_question.agent, sub_question.question, data=task.input, files=task.files, say=True
        )
    except SennitError as error:
        # One agent's failure must not cost the user the others' answers.
        await task.say(f"\n{sub_question.agent} could not answer: {error}")
        return answer | {"error": str(error)}
    return answer | {"data": result.data}
