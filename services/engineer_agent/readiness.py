"""What the service can do, in its own environment. No model is called to find out."""

import asyncio

from pydantic import BaseModel, ConfigDict, Field
from strands.models import Model

from engineer_agent.catalog import BuiltInTask, built_in_tasks
from engineer_agent.check_results import CheckResult, Readiness
from engineer_agent.hidden_tests import HiddenTests
from engineer_agent.request import Choice
from engineer_agent.sandboxing import describe_sandbox, runtime
from sennit import ModelError, SennitError, Task


class ReadinessRequest(BaseModel):
    """The data part of a message that asks the service to check its settings."""

    model_config = ConfigDict(extra="forbid")

    check: list[Choice] = Field(max_length=50)
    samples: bool = False


async def chosen_model(task: Task, choice: Choice) -> tuple[Choice, Model]:
    """The model, and its full name."""
    provider = choice.provider or task.provider
    if provider is None:
        raise ModelError(
            "engineer-agent needs a model, and none is set. Set DEFAULT_PROVIDER to anthropic, "
            "openai, ollama or bedrock and restart it, or name one: sennit engineer run -p ollama."
        )
    # The first use of a provider imports its SDK, which would hold up every other task.
    model = await asyncio.to_thread(task.model_for, provider, choice.model)
    return Choice(provider=provider.lower(), model=model.get_config()["model_id"]), model


async def readiness(task: Task, asked: ReadinessRequest) -> Readiness:
    models = [await _model(task, choice) for choice in asked.check]
    tools = [await _sandbox()]
    if asked.samples and tools[0].ok:
        one_each = {each.project: each for each in built_in_tasks().values()}
        tools += [await _sample(each) for each in one_each.values()]
    return Readiness(runtime=runtime(), models=models, tools=tools)


async def _model(task: Task, choice: Choice) -> CheckResult:
    try:
        named, _ = await chosen_model(task, choice)
    except SennitError as error:
        return CheckResult(subject=str(choice), ok=False, text=str(error))
    return CheckResult(
        subject=str(named), ok=True, text="No setting is missing. It was not called."
    )


async def _sandbox() -> CheckResult:
    try:
        return CheckResult(
            subject="Sandbox", ok=True, text=await asyncio.to_thread(describe_sandbox)
        )
    except SennitError as error:
        return CheckResult(subject="Sandbox", ok=False, text=str(error))


async def _sample(sample: BuiltInTask) -> CheckResult:
    subject = f"The {sample.project.stack} sample"
    try:
        await HiddenTests(sample).baseline()
    except SennitError as error:
        return CheckResult(subject=subject, ok=False, text=str(error))
    return CheckResult(subject=subject, ok=True, text="It runs.")
