"""What a deep agent answers when its budget runs out. Code writes it, so it costs nothing."""

from strands.types.content import Messages

from sennit.deep.todos import Todo, checklist

OUT_OF_BUDGET = ("limit_turns", "limit_total_tokens", "limit_output_tokens")
MAX_FILES = 50
MAX_CHARACTERS = 2000


def lead_report(reason: str, todos: list[Todo], paths: list[str], messages: Messages) -> str:
    limit = "turns" if reason == "limit_turns" else "tokens"
    files = [f"- {path}" for path in paths[:MAX_FILES]]
    if len(paths) > MAX_FILES:
        files.append(f"- and {len(paths) - MAX_FILES} more")
    return _report(
        f"The budget of {limit} ran out before the job was done. Ask again to go on.",
        ("Plan", checklist(todos)),
        ("Files", "\n".join(files)),
        ("Latest results", _results(messages, todos)),
    )


def subagent_report(name: str, todos: list[Todo], messages: Messages) -> str:
    """Includes the sub-agent's last text, since its parent sees only this report."""
    said = [
        block["text"]
        for message in messages
        if message["role"] == "assistant"
        for block in message["content"]
        if block.get("text", "").strip()
    ]
    return _report(
        f"The sub-agent {name} did not finish: the budget ran out.",
        ("Its plan", checklist(todos)),
        ("Its last words", said[-1].strip() if said else ""),
        ("Its latest results", _results(messages, todos)),
    )


def _results(messages: Messages, todos: list[Todo]) -> str:
    results = [
        part["text"].strip()
        for message in messages[-1:]
        for block in message["content"]
        if "toolResult" in block and block["toolResult"]["status"] == "success"
        for part in block["toolResult"]["content"]
        if "text" in part
    ]
    return "\n\n".join(
        text if len(text) <= MAX_CHARACTERS else f"{text[:MAX_CHARACTERS]}…"
        for text in results
        if text != checklist(todos)
    )


def _report(opening: str, *sections: tuple[str, str]) -> str:
    return "\n\n".join([opening, *(f"{title}:\n{text}" for title, text in sections if text)])
