"""Puts questions to several agents at once. Their answers arrive whole, one after another."""

import asyncio
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

from sennit import SennitError, Task


@dataclass(frozen=True)
class Errand:
    agent: str
    question: str


async def run_together(task: Task, errands: Sequence[Errand]) -> None:
    # Each step has its own passage of the answer, which is held back until those before it end.
    answers = await asyncio.gather(
        *(task.step("errand", _run, task, errand, errand is errands[0]) for errand in errands)
    )
    task.data = {"answers": answers}
    task.memory = {"agents": list(dict.fromkeys(errand.agent for errand in errands))}
    if all(answer["error"] for answer in answers):
        raise SennitError("None of the agents could answer.")


async def _run(task: Task, errand: Errand, first: bool) -> dict[str, Any]:
    answer: dict[str, Any] = asdict(errand) | {"data": {}, "error": None}
    await task.say(("" if first else "\n\n") + f"# {errand.agent}\n\n")
    try:
        result = await task.call(
            errand.agent, errand.question, data=task.input, files=task.files, say=True
        )
    except SennitError as error:
        # One agent's failure must not cost the user the others' answers.
        await task.say(f"\n{errand.agent} could not answer: {error}")
        return answer | {"error": str(error)}
    return answer | {"data": result.data}
