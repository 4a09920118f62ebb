"""The agent that the A2A kit tests. The start of a message's id names what to do.

It needs SENNIT_PUBLIC_URL to be its own address.
"""

import asyncio
import os

import httpx2

from sennit import File, InputError, Service

ANSWERS = {
    "tck-artifact-text": "Generated text content",
    "tck-message-response": "Direct message response",
    "tck-stream-artifact-text": "Streamed text content",
}


async def message_ids(task):
    """A handler is not told them, so it reads its own task's history over A2A."""
    call = {"jsonrpc": "2.0", "id": 1, "method": "GetTask", "params": {"id": task.id}}
    async with httpx2.AsyncClient(headers={"A2A-Version": "1.0"}, trust_env=False) as http:
        response = await http.post(os.environ["SENNIT_PUBLIC_URL"], json=call)
    history = response.json()["result"]["history"]
    return [message["messageId"] for message in history if message["role"] == "ROLE_USER"]


async def handle(task):
    scenario = (await message_ids(task))[0]
    if "input-required" in scenario:
        while "history message" in await task.ask("What next?"):
            pass
    elif "artifact-file" in scenario:
        await task.attach(File("output.txt", b"Some lines\n", "text/plain"))
        task.data = {"files": 1}
        return None
    elif "artifact-data" in scenario:
        task.data = {"key": "value", "count": 42}
        return None
    elif "reject-task" in scenario:
        raise InputError("rejected")
    elif "artifact-chunked" in scenario:
        await task.say("chunk-1 ")
        await asyncio.sleep(0.2)
        return "chunk-2"
    elif "resubscribe" in scenario:
        await asyncio.sleep(4)
    return next((text for name, text in ANSWERS.items() if name in scenario), "Hello from TCK")


service = Service("scenarios", description="Plays what the A2A kit asks for", handler=handle)
