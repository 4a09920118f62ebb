"""Keeps large tool results out of the context, by putting them in files."""

import hashlib
import json
import re

from strands.hooks import AfterToolCallEvent

from sennit.deep.workspace import Workspace
from sennit.values.errors import InputError

# More than a page of `read_file`, or reading a result would only make another.
LARGE_CHARACTERS = 20_000
PREVIEW_CHARACTERS = 1500
# Fits in a file even at four bytes each.
PART_CHARACTERS = 1_000_000


def offload(workspace: Workspace, event: AfterToolCallEvent) -> None:
    blocks = event.result["content"]
    text = "\n".join(
        block["text"] if "text" in block else _json(block["json"])
        for block in blocks
        if "text" in block or "json" in block
    )
    if len(text) <= LARGE_CHARACTERS:
        return
    try:
        paths = [
            save_once(workspace, "tool-results", event.tool_use["name"], part, "txt")
            for start in range(0, len(text), PART_CHARACTERS)
            if (part := text[start : start + PART_CHARACTERS])
        ]
        where = f"It is saved in {', '.join(paths)}: use grep or read_file."
    except InputError as error:
        where = f"It could not be saved: {error}"
    note = f"The result has {len(text):,} characters. {where} It begins:\n\n"
    others = [block for block in blocks if "text" not in block and "json" not in block]
    event.result = {
        **event.result,
        "content": [{"text": note + text[:PREVIEW_CHARACTERS]}, *others],
    }


def save_once(workspace: Workspace, folder: str, about: str, text: str, suffix: str) -> str:
    """Save a text under a name made from its hash, so that a replay does not write it again."""
    words = re.sub(r"[^a-z0-9]+", "-", about.lower())[:50].strip("-")
    mark = hashlib.sha256(text.encode(errors="replace")).hexdigest()[:8]
    path = f"{folder}/{words}-{mark}.{suffix}"
    try:
        workspace.text(path)
    except InputError:
        workspace.write(path, text)
    return path


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, indent=1, default=str)
