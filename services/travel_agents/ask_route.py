"""POST /ask at the gateway: a guide, with the stages that led to it."""

from pydantic import BaseModel, ValidationError

from sennit import Result, Route, SennitError


class Stages(BaseModel):
    raw_research_data: str
    structured_guide_content: str


class Guide(BaseModel):
    workflow_steps: Stages
    response: str


def _guide(result: Result) -> Guide:
    if result.state == "input-required":
        none_yet = Stages(raw_research_data="", structured_guide_content="")
        return Guide(workflow_steps=none_yet, response=result.text)
    try:
        return Guide(workflow_steps=Stages.model_validate(result.data), response=result.text)
    except ValidationError:
        raise SennitError(
            f"{result.agent} did not give {' and '.join(Stages.model_fields)} as text. "
            f"GET /tasks/{result.task_id} has its answer."
        ) from None


route = Route(
    path="/ask",
    description="A travel guide with its stages. If X-Task-State is input-required, a question "
    "back.",
    field="query",
    example="I want to go to Maldives, give me information about Maldives?",
    response=Guide,
    answer=_guide,
)
