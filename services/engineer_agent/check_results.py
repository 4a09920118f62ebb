"""The service's answer to a check of its settings."""

from pydantic import BaseModel


class CheckResult(BaseModel):
    subject: str
    ok: bool
    text: str


class Readiness(BaseModel):
    runtime: str
    # One for each choice that was asked about. A usable one's subject is its full name.
    models: list[CheckResult] = []
    tools: list[CheckResult] = []
