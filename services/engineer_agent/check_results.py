"""The service's answer to a check of its settings."""

from pydantic import BaseModel


class CheckResult(BaseModel):
    """The result of checking one model, sample or setting."""

    subject: str
    ok: bool
    text: str


class Readiness(BaseModel):
    """The results of all the checks, as `doctor` shows them."""

    runtime: str
    # One for each choice that was asked about. A usable one's subject is its full name.
    models: list[CheckResult] = []
    tools: list[CheckResult] = []
