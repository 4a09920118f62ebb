"""Commands that the CLI suggests. Each is safe to paste, whatever an agent put in it."""

import os
import shlex

from sennit.values.results import Request


def command(*words: str) -> str:
    """What `uv run` started is not on the path of the shell that this is pasted into."""
    runner = ["uv", "run"] if "UV_RUN_RECURSION_DEPTH" in os.environ else []
    return shlex.join([*runner, *words])


def ways_to_reply(task_id: str, request: Request, url: str | None) -> str:
    """A line for each choice, as a pasted `approve|deny` would approve."""
    pinned = ["--request", request.id] if request.kind == "approval" else []
    start = ["sennit", "reply", *_at(url), task_id, *pinned]
    return "\n".join(
        f"  {command(*start, *(['--'] if choice.startswith('-') else []), choice)}"
        for choice in request.choices or ["…"]
    )


def way_to_ask(question: str, url: str | None, context_id: str | None = None) -> str:
    context = ["--context", context_id] if context_id else []
    return command("sennit", "ask", *_at(url), *context, question)


def way_to_save(task_id: str, url: str | None) -> str:
    return command("sennit", "tasks", *_at(url), task_id, "--out", ".")


def _at(url: str | None) -> list[str]:
    return ["--url", url] if url else []
