"""What an agent is told: the task's message, and as much of the conversation as fits."""

import json
import re
from pathlib import PurePath
from typing import Any, cast, get_args

from strands import Agent
from strands.types.content import ContentBlock, Messages
from strands.types.media import DocumentFormat, ImageFormat
from strands.types.session import decode_bytes_values, encode_bytes_values

from sennit.agents.archive import offloaded_from
from sennit.store.records import AgentMemory, TaskRecord
from sennit.values.messages import Content
from sennit.values.results import File

CHARACTERS_PER_TOKEN = 4


def prompt_of(message: Content) -> str | list[ContentBlock]:
    """Plain text stays a string, which is what a subclass or a graph's condition expects."""
    if not (message.data or message.files):
        return message.text
    texts = [message.text, json.dumps(message.data, ensure_ascii=False) if message.data else ""]
    blocks: list[ContentBlock] = [{"text": text} for text in texts if text.strip()]
    return blocks + [_block(file) for file in message.files]


def exchange(prompt: Any, answer: str) -> list[Any]:
    """A question and its answer as messages, which every node of a later task is given."""
    asked = prompt if isinstance(prompt, list) else [{"text": prompt}]
    said = [{"text": answer or "(no text)"}]
    messages = [{"role": "user", "content": asked}, {"role": "assistant", "content": said}]
    return list(encode_bytes_values(messages))


def recall(
    agent: Agent, names: list[str] | None, earlier: list[TaskRecord], most_tokens: int
) -> dict[str, Any]:
    """Give the agent whole earlier exchanges, so that no tool call loses its result.

    They are those of the first of `names` that took part, or with no names, of the last agent.
    Returns what was offloaded from them.
    """
    known = []
    for task in earlier:
        wanted = names or [agent.name, *reversed(task.remembered)]
        known += [task.remembered[name] for name in wanted if name in task.remembered][:1]
    if not known:
        return {}
    if window := agent.model.context_window_limit:
        most_tokens = min(most_tokens, window // 2)
    room = most_tokens * CHARACTERS_PER_TOKEN
    messages: list[Any] = []
    for exchange in reversed(known):
        fitting = next(
            (
                version
                for version in (exchange.messages, _shortened(exchange.messages))
                if len(json.dumps(version, ensure_ascii=False)) <= room
            ),
            None,
        )
        if fitting is None:
            break
        room -= len(json.dumps(fitting, ensure_ascii=False))
        messages[:0] = fitting
    agent.messages.extend(decode_bytes_values(messages))
    for key, value in known[-1].state.items():
        agent.state.set(key, value)
    if agent.model.stateful:
        agent._model_state.update(known[-1].model_state)
    return {key: entry for exchange in known for key, entry in exchange.offloaded.items()}


async def added(agent: Agent, before: Messages) -> AgentMemory:
    old = {id(message) for message in before}
    new = [
        {"role": message["role"], "content": message["content"]}
        for message in agent.messages
        if id(message) not in old
    ]
    return AgentMemory(
        messages=(messages := encode_bytes_values(new)),
        state=agent.state.get(),
        model_state=agent._model_state if agent.model.stateful else {},
        offloaded=await offloaded_from(agent, messages),
    )


def _shortened(messages: list[Any]) -> list[Any]:
    """An exchange without its files and tool calls: the question and the last answer."""
    return [
        {
            "role": message["role"],
            "content": [block for block in message["content"] if "text" in block]
            or [{"text": "(no text)"}],
        }
        for message in messages[:1] + messages[1:][-1:]
    ]


def _block(file: File) -> ContentBlock:
    path = PurePath(file.name)
    kind = (path.suffix[1:] or file.media_type.partition("/")[2]).lower().replace("jpg", "jpeg")
    if kind in get_args(ImageFormat):
        return {"image": {"format": cast(ImageFormat, kind), "source": {"bytes": file.content}}}
    if kind in get_args(DocumentFormat):
        # Bedrock allows little else in a document's name.
        name = re.sub(r"[^A-Za-z0-9]+", " ", path.stem).strip() or "document"
        document = cast(DocumentFormat, kind)
        return {"document": {"format": document, "name": name, "source": {"bytes": file.content}}}
    return {"text": f"(A file named {file.name!r} is attached; only your tools can read it.)"}
