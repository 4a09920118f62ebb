"""Runs where strands-agents[a2a] and a2a-sdk 0.3 are installed. Prints what it saw, as JSON."""

import asyncio
import json
import sys
from pathlib import Path

import httpx
from a2a.client import ClientConfig, ClientFactory, create_text_message_object
from a2a.types import TaskIdParams, TaskQueryParams
from strands.agent.a2a_agent import A2AAgent
from strands.vended_tools.a2a_client import make_a2a_client

URL, GATES = sys.argv[1], Path(sys.argv[2])


def text_of(task):
    parts = [part.root for artifact in task.artifacts or [] for part in artifact.parts]
    return "".join(part.text for part in parts if part.kind == "text")


async def through_strands():
    agent, gate = A2AAgent(URL), GATES / "strands"
    async for event in agent.stream_async(f"hold {gate}"):
        if "result" not in event and text_of(event["event"][0]):
            gate.touch()
    tool = make_a2a_client(allowed_endpoints=[URL])
    return {
        "card": (await agent.get_agent_card()).name,
        "send": str(await agent.invoke_async("repeat after me")).strip(),
        "stream": str(event["result"]).strip(),
        "tool": await tool(operation="send_message", endpoint=URL, message="repeat after you"),
    }


async def through_the_sdk(http):
    """What Strands does not offer."""
    polling = await ClientFactory.connect(
        URL, ClientConfig(httpx_client=http, streaming=False, polling=True)
    )
    streaming = await ClientFactory.connect(URL, ClientConfig(httpx_client=http))

    async def start(gate):
        message = create_text_message_object(content=f"hold {gate}")
        [(task, _)] = [each async for each in polling.send_message(message)]
        return task.id

    task_id = await start(GATES / "subscribe")
    async for task, _ in streaming.resubscribe(TaskIdParams(id=task_id)):
        if text_of(task):
            (GATES / "subscribe").touch()
    canceled = await polling.cancel_task(TaskIdParams(id=await start(GATES / "never")))
    return {
        "subscribe": text_of(task),
        "get": text_of(await polling.get_task(TaskQueryParams(id=task_id))),
        "cancel": canceled.status.state.value,
    }


async def main():
    async with httpx.AsyncClient(timeout=60) as http:
        print(json.dumps(await through_strands() | await through_the_sdk(http)))


asyncio.run(main())
