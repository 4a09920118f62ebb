"""Commands that the CLI suggests. Each is safe to paste, whatever an agent put in it."""

import shlex

from sennit.results import Request


def ways_to_reply(task_id: str, request: Request, url: str | None) -> str:
    """A line for each choice, as a pasted `approve|deny` would approve."""
    pinned = ["--request", request.id] if request.kind == "approval" else []
    start = ["sennit", "reply", *_at(url), task_id, *pinned]
    return "\n".join(
        f"  {shlex.join([*start, *(['--'] if choice.startswith('-') else []), choice])}"
        for choice in request.choices or ["…"]
    )


def follow_up(context_id: str, url: str | None) -> str:
    return shlex.join(["sennit", "ask", *_at(url), "--context", context_id, "…"])


def _at(url: str | None) -> list[str]:
    return ["--url", url] if url else []
